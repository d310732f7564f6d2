#include "tilingcalc/core/request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

Layout parse_layout(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, text.find(',') != std::string_view::npos ? ',' : 'x');
  Layout layout{};
  if (parts.size() != layout.size()) {
    throw InputError(fmt::format("{} is not a layout: write five sizes, as in 2x128x4x1x64", in_quotes(text)));
  }
  for (size_t i = 0; i < layout.size(); ++i) {
    layout[i] = static_cast<int32_t>(parse_integer(parts[i], 1, limits::kMaxSize));
  }
  return layout;
}

int64_t parse_size(std::string_view text) {
  if (text == "-1") throw InputError("-1 stands for a dynamic size; a tiling needs the actual one");
  return parse_integer(text, 1, limits::kMaxSize);
}

// Any of these may part the counts, and brackets may hold them.
std::vector<int32_t> parse_counts(std::string_view text) {
  constexpr std::string_view kBetween = "+,; \t[]()";
  std::vector<int32_t> counts;
  for (size_t start = text.find_first_not_of(kBetween); start != std::string_view::npos;) {
    expect_at_most(counts.size() + 1, limits::kGroups, "groups");
    const size_t end = std::min(text.find_first_of(kBetween, start), text.size());
    if (text[start] == '-') throw InputError(fmt::format("count {} is negative", counts.size() + 1));
    counts.push_back(static_cast<int32_t>(parse_integer(text.substr(start, end - start), 0, limits::kMaxSize)));
    start = text.find_first_not_of(kBetween, end);
    if (start != std::string_view::npos &&
        std::ranges::count_if(text.substr(end, start - end), [](char c) { return c != ' '; }) > 1)
      throw InputError(fmt::format("count {} is missing; an empty group has 0 rows", counts.size() + 1));
  }
  if (counts.empty()) throw InputError(fmt::format("{} holds no counts: write them as in 3+0+5", in_quotes(text)));
  return counts;
}

template <typename T>
void set_default(Request& request, Key key, T value) {
  if (!request.has(key)) request.set(key, value);
}

// Moves a shorthand's value into the keys that it stands for.
void spell_out(Request& request) {
  for (const auto& [shorthand, a, b] : kShorthands) {
    if (!request.has(shorthand)) continue;
    for (const Key key : {a, b}) set_default(request, key, request.get(shorthand));
    request.unset(shorthand);
  }
}

void default_groups(Request& request) {
  if (request.has(Key::group_rows)) {
    const std::vector<int32_t> rows = request.counts(Key::group_rows);
    const int64_t total = std::accumulate(rows.begin(), rows.end(), int64_t{0});
    set_default(request, Key::groups, rows.size());
    if (total > 0) set_default(request, Key::m, std::min(total, limits::kMaxSize));
    if (request.get(Key::groups) != std::ssize(rows)) {
      throw InputError("group_rows",
                       fmt::format("it has {} counts, but groups is {}", rows.size(), request.get(Key::groups)));
    }
    if (total > request.get(Key::m))
      throw InputError("group_rows", fmt::format("they add up to {}, which exceeds m {}", total, request.get(Key::m)));
  }
  expect_at_most(request.get(Key::groups), limits::kGroups, "groups", "groups");
}

void default_batches(Request& request) {
  bool has_layouts = request.has(Key::layout_c);
  bool has_batches = request.has(Key::batch_num);
  for (const SideKeys& keys : kSideKeys) {
    int64_t matrices = 1;
    if (request.has(keys.layout)) {
      const Layout layout = request.layout(keys.layout);
      for (const int32_t factor : {layout[0], layout[2], layout[3]}) {
        matrices *= factor;
        expect_at_most(matrices, limits::kMaxSize, "matrices", name_of(keys.layout));
      }
      if (request.get(keys.batch, matrices) != matrices) {
        throw InputError(name_of(keys.layout), fmt::format("it holds {} matrices (B x N x G), but {} is {}", matrices,
                                                           name_of(keys.batch), request.get(keys.batch)));
      }
      has_layouts = true;
    }
    set_default(request, keys.batch, matrices);
    has_batches = has_batches || request.get(keys.batch) > 1;
  }
  // "none" is also what an earlier result holds, whose batch the user may since have raised.
  if (request.get(Key::batch_layout, BatchLayout::none) == BatchLayout::none) {
    request.set(Key::batch_layout, has_layouts   ? BatchLayout::bsngd
                                   : has_batches ? BatchLayout::normal
                                                 : BatchLayout::none);
  }
  const bool batched = request.get<BatchLayout>(Key::batch_layout) != BatchLayout::none;
  set_default(request, Key::kernel_template, batched ? Template::norm : Template::mdl);
}

}  // namespace

Request& Request::unset(Key key) {
  // A key that has a text has the number 0.
  if (std::exchange(numbers_[key], kUnset) != 0) return *this;
  std::erase_if(texts_, [key](const auto& entry) { return entry.first == key; });
  return *this;
}

void Request::set_text(Key key, std::string text) {
  unset(key).set(key, 0);
  texts_.emplace(std::ranges::lower_bound(texts_, key, {}, &std::pair<Key, std::string>::first), key, std::move(text));
}

Layout Request::layout(Key key) const { return has(key) ? parse_layout(text(key)) : Layout{}; }

Request& Request::set_layout(Key key, const Layout& layout) {
  set_text(key, fmt::format("{}x{}x{}x{}x{}", layout[0], layout[1], layout[2], layout[3], layout[4]));
  return *this;
}

std::vector<int32_t> Request::counts(Key key) const {
  return has(key) ? parse_counts(text(key)) : std::vector<int32_t>();
}

Request& Request::set_counts(Key key, const std::vector<int32_t>& counts) {
  std::string text;
  for (const int32_t count : counts) text.append(text.empty() ? "" : "+").append(std::to_string(count));
  set_text(key, std::move(text));
  return *this;
}

std::string Request::text(Key key) const {
  if (!has(key)) return "";
  switch (const KeyInfo& info = info_of(key); info.kind) {
    case KeyKind::size:
    case KeyKind::bytes:
    case KeyKind::flag: return std::to_string(numbers_[key]);
    case KeyKind::dtype: return std::string(name_of(get<Dtype>(key)));
    case KeyKind::choice: return std::string(info.choices().values[get<size_t>(key)].name);
    default: return std::ranges::find(texts_, key, &std::pair<Key, std::string>::first)->second;
  }
}

Value Request::value(Key key) const {
  if (!has(key)) return {};
  switch (info_of(key).kind) {
    case KeyKind::size:
    case KeyKind::bytes: return get(key);
    case KeyKind::flag: return get<bool>(key);
    default: return text(key);
  }
}

Request& Request::parse(Key key, std::string_view text) {
  text = trim(text);
  // The vendor's operators write a group of 0 for none.
  if (text.empty() || (key == Key::antiquant_group && text == "0")) return unset(key);
  switch (const KeyInfo& info = info_of(key); info.kind) {
    case KeyKind::size: return set(key, parse_size(text));
    // A kernel can do without UB and the bias table, but not without L1 or L0C.
    case KeyKind::bytes:
      return set(key, parse_bytes(text, key == Key::ub_size || key == Key::bt_size ? 0 : 1, limits::kMaxSize));
    case KeyKind::flag: return set(key, parse_switch(text));
    case KeyKind::dtype: return set(key, parse_dtype(text));
    case KeyKind::choice: return set(key, parse_choice(info.choices(), text));
    case KeyKind::layout: return set_layout(key, parse_layout(text));
    case KeyKind::counts: return set_counts(key, parse_counts(text));
    default: set_text(key, std::string(text)); return *this;
  }
}

Request& Request::take(Key key, const Value& value) {
  const KeyKind kind = info_of(key).kind;
  // The vendor's tables have a batch of 0 for none.
  if ((key == Key::batch || key == Key::batch_a || key == Key::batch_b) && value.as_text() == "0") return unset(key);
  if (value.is_object() && kind == KeyKind::path) return parse(key, to_json(value));
  if (!value.is_list() || (kind != KeyKind::layout && kind != KeyKind::counts)) return parse(key, value.as_text());
  return parse(key, join(texts_of(value.items(), &Value::as_text), ","));
}

Request& Request::fill_from(const Request& defaults) {
  spell_out(*this);
  for (const auto& [key, text] : defaults.texts_) {
    if (!has(key)) set_text(key, text);
  }
  for (const Key key : kKeys) numbers_[key] = has(key) ? numbers_[key] : defaults.numbers_[key];
  spell_out(*this);
  return *this;
}

Request with_defaults(Request request) {
  spell_out(request);
  default_groups(request);
  for (const AxisKeys& keys : kAxisKeys) {
    if (!request.has(keys.size))
      throw InputError(fmt::format("{} is missing: give {}", name_of(keys.size), flag_of(keys.size)));
  }
  // Four-bit floats are only ever multiplied with their scales.
  const Dtype input = request.get(Key::dtype_a, Dtype::float16);
  if (input == Dtype::float4_e2m1 || input == Dtype::float4_e1m2) set_default(request, Key::mx, true);
  for (const Side side : kSides) {
    const SideKeys& keys = kSideKeys[side];
    set_default(request, keys.org, request.get(kAxisKeys[axis_of(side)].size));
    set_default(request, keys.org_k, request.get(Key::k));
    set_default(request, keys.dtype, Dtype::float16);
    if (!request.get<bool>(Key::mx)) continue;
    set_default(request, keys.scale_position, Position::gm);
    set_default(request, keys.scale_format, Format::nd);
    set_default(request, keys.scale_transposed, side == Side::b);
  }
  const Dtype accumulator = is_integer(request.get<Dtype>(Key::dtype_a)) ? Dtype::int32 : Dtype::float32;
  if (request.get<bool>(Key::per_token) && request.get(Key::dequant, Dequant::none) == Dequant::none)
    request.set(Key::dequant, Dequant::vector);
  set_default(request, Key::dtype_c,
              request.get<Dequant>(Key::dequant) == Dequant::vector ? Dtype::float16 : accumulator);
  set_default(request, Key::dtype_bias, accumulator);
  default_batches(request);
  set_default(request, Key::l2, usual_l2(request.has(Key::groups) ? 1 : request.get(Key::batch_b)));
  // The vendor's cyclic kernel converts, and its static samples do not.
  set_default(request, Key::nd2nz, request.get(Key::distribution, Distribution::fixed) == Distribution::cyclic);
  if (request.has(Key::groups)) set_default(request, Key::distribution, Distribution::cyclic);

  // Off, or the first of the choices.
  for (const Key key : {Key::format_a,     Key::format_b, Key::format_c,      Key::pos_a,   Key::pos_b,    Key::pos_c,
                        Key::pos_bias,     Key::trans_a,  Key::trans_b,       Key::bias,    Key::hf32,     Key::mx,
                        Key::sparse,       Key::split_k,  Key::deterministic, Key::dequant, Key::traverse, Key::mode,
                        Key::distribution, Key::schedule, Key::per_token}) {
    set_default(request, key, 0);
  }
  return request;
}

Request parse_request(std::string_view settings) {
  Request request;
  for (const std::string_view setting : split(settings, ' ')) {
    if (setting.empty()) continue;
    const size_t equals = setting.find('=');
    const std::string_view name = setting.substr(0, equals);
    const std::optional<Key> key = find_key(name);
    if (!key) throw InputError(unknown_name("request key", name, key_names()));
    at_place(name,
             [&] { request.parse(*key, equals == std::string_view::npos ? "true" : setting.substr(equals + 1)); });
  }
  return request;
}

}  // namespace tilingcalc

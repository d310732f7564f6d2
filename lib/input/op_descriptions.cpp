#include "tilingcalc/input/op_descriptions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <sstream>
#include <utility>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/side.hpp"
#include "tilingcalc/core/spellings.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/models/model_config.hpp"
#include "tilingcalc/input/rows/row.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"
#include "tilingcalc/op/nz_shape.hpp"

namespace tilingcalc {
namespace {

using Names = std::initializer_list<std::string_view>;

// What a test case may list several of. It stands for every combination.
enum class Listed : uint8_t { shape, format, type };
using Counts = EnumArray<Listed, size_t, 3>;
constexpr size_t kMostCombinations = 1000;

// Finds the member with the first of these names, or with another spelling of it.
const Value* find_any(const Value& object, Names names) {
  for (const std::string_view name : names) {
    if (object.has(name)) return object.find(name);
    for (const auto& [key, value] : object.members()) {
      if (own_spelling(key) == name && !value.is_null()) return &value;
    }
  }
  return nullptr;
}

// Other tools' files carry keys of their own, so only a key that looks like a slip is refused.
void refuse_slips(const Value& object, const std::vector<std::string>& known) {
  for (const std::string& key : object.keys()) {
    if (!is_among(key, known) && own_spelling(key).empty()) refuse_misspelling(key, misspelt_names(key, known));
  }
}

// Reads a request key that stands beside the tensors, such as `soc`.
Request with_key(Request request, Key key, const Value& value) {
  if (is_shape(key) || (info_of(key).group == KeyGroup::operands && !name_of(key).starts_with("pos")))
    throw InputError("a description gives this in `input_desc`, `output_desc` or `attr`");
  if (contradicts(request, key, value))
    throw InputError(fmt::format("another key gives {} as {}; keep one", name_of(key), in_quotes(request.text(key))));
  if (request.take(key, value).has(Key::compiled_json) && !request.text(Key::compiled_json).starts_with('{'))
    throw InputError("expected an object");
  return request;
}

Dims dims_of(const Value& value) {
  expect_at_most(value.as_list().size(), limits::kRank, "dimensions");
  Dims dims;
  for (const Value& size : value.items()) dims.push_back(size.as_integer());
  return dims;
}

class Reader {
 public:
  std::vector<PlacedDescription> combinations(const Value& object, std::string_view source) try {
    line_ = object.line();
    const Request request = request_beside(object);
    // Reading the first one finds how many there are.
    std::vector<PlacedDescription> all{{op(object), place_in(source, object.line()), request}};
    const size_t formats = counts_[Listed::format], types = counts_[Listed::type];
    const size_t total = counts_[Listed::shape] * formats * types;
    expect_at_most(total, kMostCombinations, "combinations of shapes, formats and types");
    for (size_t i = 1; i < total; ++i) {
      chosen_ = {{i / types / formats, i / types % formats, i % types}};
      all.push_back({op(object), all.front().place, request});
    }
    return all;
  } catch (const InputError& error) {
    throw InputError(place_in(source, line_), InputError(path_, error.what()).what());
  }

 private:
  // An error leaves the line and the path at the innermost value that was being read.
  template <typename Read>
  auto within(const Value& value, std::string path, const Read& read) -> decltype(read()) {
    const int outer_line = std::exchange(line_, value.line());
    path_.swap(path);
    auto result = read();
    line_ = outer_line;
    path_.swap(path);
    return result;
  }

  Request request_beside(const Value& object) {
    Request request;
    for (size_t i = 0; i < object.keys().size(); ++i) {
      const std::optional<Key> key = key_meant_by(object.keys()[i]);
      const Value& value = object.items()[i];
      if (key && key != Key::deterministic && !value.is_null())
        request = within(value, printable(object.keys()[i]), [&] { return with_key(request, *key, value); });
    }
    return request;
  }

  OpDescription op(const Value& object) {
    if (!object.is_object()) throw InputError("expected an object with `op` and `input_desc`");
    std::vector<std::string> known = key_names();
    known.insert(known.end(), {"op", "op_type", "input_desc", "inputs", "output_desc", "outputs", "attr", "attrs"});
    refuse_slips(object, known);
    const Value* type = find_any(object, {"op_type", "op"});
    if (type == nullptr) throw InputError("`op` is missing: expected an object with `op` and `input_desc`");
    OpDescription described{type->as_text(), ports(object, "input_desc"), ports(object, "output_desc"),
                            attributes(object)};
    if (const Value* on = object.find("deterministic"))
      described.deterministic = within(*on, "deterministic", [&] { return on->as_bool(); });
    return described;
  }

  // Picks one of a test case's alternatives. Tensors that list several go in step, and a single one serves every time.
  const Value& pick(const Value& value, Listed listed) {
    const bool is_one = listed == Listed::shape && (value.items().empty() || !value.items().front().is_list());
    if (!value.is_list() || is_one) return value;
    const size_t count = value.items().size();
    if (count == 0) throw InputError("the list is empty");
    if (count == 1) return value.items().front();
    if (counts_[listed] != 1 && counts_[listed] != count) {
      throw InputError(fmt::format("{} are listed, but {} above", count, counts_[listed]));
    }
    counts_[listed] = count;
    return value.items()[chosen_[listed]];
  }

  std::vector<Port> ports(const Value& object, const std::string& key) {
    std::vector<Port> all;
    const Value* list = find_any(object, {key});
    if (list == nullptr) return all;
    for (const Value& item : within(*list, key, [&] { return std::span(list->as_list()); })) {
      const std::string path = fmt::format("{}[{}]", key, all.size());
      Port& port = all.emplace_back();
      for (const Value& given : item.one_or_many()) {
        if (auto described = within(given, path, [&] { return tensor(given); })) port.push_back(std::move(*described));
      }
    }
    return all;
  }

  // Gives nothing for an absent optional input: null, {}, or atc's format RESERVED or type UNDEFINED.
  std::optional<TensorDescription> tensor(const Value& object) {
    if (object.is_null() || (object.is_object() && object.keys().empty())) return std::nullopt;
    if (!object.is_object()) throw InputError("expected an object with `shape` and `type`");
    refuse_slips(object, {"name", "type", "dtype", "format", "shape", "ori_format", "ori_shape", "origin_format",
                          "origin_shape", "typical_shape", "const_value"});
    const auto member = [&](Names names, const auto& read) {
      std::optional<decltype(read(object))> found;
      std::string first;
      for (size_t i = 0; i < object.keys().size(); ++i) {
        const std::string& key = object.keys()[i];
        const Value& value = object.items()[i];
        if (value.is_null() || !(is_among(key, names) || is_among(own_spelling(key), names))) continue;
        auto one = within(value, path_ + "." + std::string(*names.begin()), [&] { return read(value); });
        if (found && *found != one) throw InputError(fmt::format("`{}` and `{}` disagree; keep one", first, key));
        found = std::move(one);
        first = key;
      }
      return found;
    };
    const auto format_name = [&](const Value& value) { return pick(value, Listed::format).as_text(); };
    const auto type_name = [&](const Value& value) { return pick(value, Listed::type).as_text(); };
    const auto format_of = [&](const Value& value) { return parse_tensor_format(format_name(value)); };
    const auto shape_of = [&](const Value& value) { return dims_of(pick(value, Listed::shape)); };

    auto shape = member({"shape"}, shape_of);
    if (shape && std::ranges::any_of(*shape, [](int64_t size) { return size < 0; })) {
      shape = member({"typical_shape"}, shape_of).value_or(*shape);
    }
    if (!shape && object.has("param_type"))
      throw InputError("this is a prototype, which has no shapes; add a `shape` to each tensor");
    const auto is_reserved = [&](const Value& value) { return fold(format_name(value)).ends_with("reserved"); };
    const auto is_undefined = [&](const Value& value) { return fold(type_name(value)).ends_with("undefined"); };
    if (member({"format", "layout"}, is_reserved) == true || member({"type", "dtype"}, is_undefined) == true)
      return std::nullopt;
    const auto dtype = member({"type", "dtype"}, [&](const Value& value) { return parse_dtype(type_name(value)); });
    if (!shape || !dtype) throw InputError(shape ? "`type` is missing" : "`shape` is missing");

    TensorDescription described =
        plain_tensor(member({"name"}, std::mem_fn(&Value::as_text)).value_or(""), *dtype, *shape);
    described.storage_format = member({"format", "layout"}, format_of).value_or(ge::FORMAT_ND);
    const bool is_nz = described.storage_format == ge::FORMAT_FRACTAL_NZ;
    described.origin_format =
        member({"ori_format"}, format_of).value_or(is_nz ? ge::FORMAT_ND : described.storage_format);
    const auto origin = member({"ori_shape"}, shape_of);
    described.origin_shape = origin.value_or(is_nz ? nz_origin_shape(*shape, *dtype).value_or(*shape) : *shape);
    // People also give an NZ tensor by its matrix alone.
    if (is_nz && described.origin_shape == *shape && shape->size() >= 2 && std::ranges::min(*shape) > 0) {
      if (!origin && shape->size() >= 4) {
        throw InputError(fmt::format("an NZ shape of {} ends in 16, {}; for a batch of matrices, give `ori_shape` too",
                                     name_of(*dtype), c0_of(*dtype)));
      }
      described.storage_shape = nz_storage_shape(*shape, c0_of(*dtype));
    }
    if (const Value* values = object.find("const_value")) described.const_value = *values;
    return described;
  }

  // A list of {name, type, value}, or a plain map.
  std::vector<Attribute> attributes(const Value& object) {
    std::vector<Attribute> all;
    const Value* given = find_any(object, {"attr"});
    if (given == nullptr) return all;
    if (!given->is_object()) within(*given, "attr", [&] { return given->as_list().size(); });
    for (const Value& item : given->items()) {
      all.push_back(within(item, fmt::format("attr[{}]", all.size()), [&] {
        Attribute read =
            given->is_object() ? Attribute{given->keys()[all.size()], parse_attribute("", item)} : attribute(item);
        if (std::ranges::count(all, read.name, &Attribute::name) != 0)
          throw InputError(in_quotes(read.name) + " is given twice");
        return read;
      }));
    }
    return all;
  }

  static Attribute attribute(const Value& object) {
    const Value *name = object.find("name"), *type = find_any(object, {"type", "dtype"}),
                *value = find_any(object, {"value", "default_value"});
    if (name == nullptr || value == nullptr) throw InputError("expected an object with `name` and `value`");
    return {name->as_text(), parse_attribute(type != nullptr ? type->as_text() : "", *value)};
  }

  int line_ = 0;
  std::string path_;
  Counts counts_{{1, 1, 1}}, chosen_{};
};

}  // namespace

bool is_description(const Value& object) {
  return object.has("input_desc") || (find_any(object, {"op_type", "op"}) != nullptr &&
                                      find_any(object, {"input_desc"}) != nullptr && !object.has("m"));
}

std::vector<PlacedDescription> descriptions_from(const Value& object, std::string_view source) {
  return Reader().combinations(object, source);
}

std::vector<PlacedDescription> read_descriptions(const std::string& text, std::string_view source) {
  std::vector<PlacedDescription> all;
  std::istringstream input(text);
  for_each_json(input, source, [&](const Value& object) {
    if (is_model_config(object) && !is_description(object)) throw InputError(source, kModelIsForSweep);
    std::ranges::move(descriptions_from(object, source), std::back_inserter(all));
  });
  if (all.empty()) throw InputError(source, "it describes no operator");
  return all;
}

}  // namespace tilingcalc

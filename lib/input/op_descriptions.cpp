#include "tilingcalc/input/op_descriptions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/nz_shape.hpp"

namespace tilingcalc {
namespace {

using Names = std::initializer_list<std::string_view>;

// An error that has its place already.
struct PlacedError : InputError {
  using InputError::InputError;
};

const Value* find_any(const Value& object, Names names) {
  for (const std::string_view name : names) {
    if (const Value* value = object.find(name)) return value;
  }
  return nullptr;
}

// Other tools' files carry keys of their own, so only a key that looks like a slip is refused.
void refuse_slips(const Value& object, const std::vector<std::string>& known) {
  for (const std::string& key : object.keys()) {
    const bool is_known = std::ranges::any_of(known, [&](const std::string& name) { return same_name(name, key); });
    if (!is_known && !nearest_names(key, known).empty()) throw InputError(unknown_name("key", key, known));
  }
}

// A test case lists the types and formats that it covers.
std::string single_name(const Value& value) {
  if (!value.is_list()) return value.as_text();
  if (value.items().size() != 1) throw InputError(fmt::format("{} are listed; give one", value.items().size()));
  return value.items().front().as_text();
}

Dims dims_of(const Value& value) {
  if (value.as_list().size() > limits::kRank) throw InputError(fmt::format("more than {} dimensions", limits::kRank));
  Dims dims;
  for (const Value& size : value.items()) dims.push_back(size.as_integer());
  return dims;
}

class Reader {
 public:
  explicit Reader(std::string_view source) : source_(source) {}

  OpDescription op(const Value& object) const {
    return within(object, "", [&] {
      if (!object.is_object()) throw InputError("expected an object with `op` and `input_desc`");
      refuse_slips(object, {"op", "input_desc", "output_desc", "attr", "attrs", "deterministic"});
      const Value* type = object.find("op");
      if (type == nullptr) throw InputError("`op` is missing: expected an object with `op` and `input_desc`");
      OpDescription described{type->as_text(), ports(object, "input_desc"), ports(object, "output_desc"),
                              attributes(object)};
      if (const Value* on = object.find("deterministic"))
        described.deterministic = within(*on, "deterministic", [&] { return on->as_bool(); });
      return described;
    });
  }

 private:
  template <typename Read>
  auto within(const Value& value, const std::string& path, const Read& read) const -> decltype(read()) {
    try {
      return read();
    } catch (const PlacedError&) {
      throw;
    } catch (const InputError& error) {
      throw PlacedError(place_in(source_, value.line()), (path.empty() ? "" : path + ": ") + error.what());
    }
  }

  std::vector<Port> ports(const Value& object, const std::string& key) const {
    std::vector<Port> all;
    const Value* list = object.find(key);
    if (list == nullptr) return all;
    for (const Value& item : within(*list, key, [&] { return std::span(list->as_list()); })) {
      const std::string path = fmt::format("{}[{}]", key, all.size());
      Port& port = all.emplace_back();
      for (const Value& given : item.is_list() ? std::span(item.items()) : std::span(&item, 1)) {
        if (auto described = within(given, path, [&] { return tensor(given, path); }))
          port.push_back(std::move(*described));
      }
    }
    return all;
  }

  // Nothing for an absent optional input: null, {}, or atc's format RESERVED or type UNDEFINED.
  std::optional<TensorDescription> tensor(const Value& object, const std::string& path) const {
    if (object.is_null() || (object.is_object() && object.keys().empty())) return std::nullopt;
    if (!object.is_object()) throw InputError("expected an object with `shape` and `type`");
    refuse_slips(object, {"name", "type", "dtype", "format", "shape", "ori_format", "ori_shape", "origin_format",
                          "origin_shape", "const_value"});
    const auto member = [&](Names names, const auto& read) -> std::optional<decltype(read(object))> {
      const Value* value = find_any(object, names);
      if (value == nullptr) return std::nullopt;
      return within(*value, path + "." + std::string(*names.begin()), [&] { return read(*value); });
    };
    const auto is_named = [&](Names keys, std::string_view name) {
      return fold(member(keys, single_name).value_or("")).ends_with(name);
    };
    const auto format_of = [](const Value& value) { return parse_tensor_format(single_name(value)); };

    const auto shape = member({"shape"}, dims_of);
    if (!shape && object.find("param_type") != nullptr)
      throw InputError("this is a prototype, which has no shapes; add a `shape` to each tensor");
    if (is_named({"format"}, "reserved") || is_named({"type", "dtype"}, "undefined")) return std::nullopt;
    const auto dtype = member({"type", "dtype"}, [](const Value& value) { return parse_dtype(single_name(value)); });
    if (!shape || !dtype) throw InputError(shape ? "`type` is missing" : "`shape` is missing");

    TensorDescription described = plain_tensor(member({"name"}, single_name).value_or(""), *dtype, *shape);
    described.storage_format = member({"format"}, format_of).value_or(ge::FORMAT_ND);
    const bool is_nz = described.storage_format == ge::FORMAT_FRACTAL_NZ;
    described.origin_format =
        member({"ori_format", "origin_format"}, format_of).value_or(is_nz ? ge::FORMAT_ND : described.storage_format);
    const auto origin = member({"ori_shape", "origin_shape"}, dims_of);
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
  std::vector<Attribute> attributes(const Value& object) const {
    std::vector<Attribute> all;
    const Value* given = find_any(object, {"attr", "attrs"});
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

  std::string_view source_;
};

}  // namespace

OpDescription description_from(const Value& object, std::string_view source) { return Reader(source).op(object); }

std::vector<PlacedDescription> read_descriptions(const std::string& text, std::string_view source) {
  std::vector<PlacedDescription> all;
  std::istringstream input(text);
  for_each_json(input, source, [&](const Value& object) {
    all.push_back({description_from(object, source), place_in(source, object.line())});
  });
  if (all.empty()) throw InputError(source, "it describes no operator");
  return all;
}

}  // namespace tilingcalc

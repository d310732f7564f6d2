#include "tilingcalc/op/bind.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/signature.hpp"

namespace tilingcalc {
namespace {

using Specs = std::vector<ops::ParamSpec>;

std::vector<std::string> names_of(const Specs& specs) { return texts_of(specs, &ops::ParamSpec::name); }

// specs.size() for a name that is not declared.
size_t index_named(const Specs& specs, const std::string& name) {
  const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  auto found = std::ranges::find(specs, name, &ops::ParamSpec::name);
  if (found == specs.end()) {
    found = std::ranges::find_if(specs, [&](const ops::ParamSpec& spec) {
      const bool is_numbered = spec.option == ops::DYNAMIC && (same_name(spec.name, stem) || spec.name + "0" == name);
      return !name.empty() && (same_name(spec.name, name) || is_numbered);
    });
  }
  return found - specs.begin();
}

// The declared port of each given one. A flat list that is too long has the surplus in its only dynamic port.
std::vector<size_t> places_of(const std::vector<Port>& given, const Specs& specs, std::string_view noun) {
  const auto named = [&](const Port& port) { return port.empty() ? 0 : index_named(specs, port.front().name); };
  std::vector<size_t> places;
  if (std::ranges::all_of(given, [&](const Port& port) { return named(port) < specs.size(); })) {
    std::ranges::transform(given, std::back_inserter(places), named);
    return places;
  }

  const size_t surplus = given.size() - std::min(given.size(), specs.size());
  if (surplus > 0 && std::ranges::count(specs, ops::DYNAMIC, &ops::ParamSpec::option) != 1) {
    throw InputError(fmt::format("{} {}s are given, but the operator has {}{}", given.size(), noun, specs.size(),
                                 specs.empty() ? "" : ": " + printable(join(names_of(specs)))));
  }
  for (size_t i = 0; i < specs.size(); ++i)
    places.insert(places.end(), specs[i].option == ops::DYNAMIC ? 1 + surplus : 1, i);
  for (size_t i = 0; i < given.size(); ++i) {
    if (given[i].empty() || named(given[i]) == specs.size() || named(given[i]) == places[i]) continue;
    throw InputError(fmt::format("{} {} stands where {} belongs; give all the {}s in order, or all by name: {}", noun,
                                 in_quotes(given[i].front().name), in_quotes(specs[places[i]].name), noun,
                                 printable(join(names_of(specs)))));
  }
  return places;
}

std::vector<Port> bind_ports(const std::vector<Port>& given, const Specs& specs, std::string_view noun) {
  const std::vector<size_t> places = places_of(given, specs, noun);
  std::vector<Port> ports(specs.size());
  for (size_t i = 0; i < given.size(); ++i) {
    for (const TensorDescription& tensor : given[i]) {
      const ops::ParamSpec& spec = specs[places[i]];
      if (!ports[places[i]].empty() && spec.option != ops::DYNAMIC) {
        throw InputError(fmt::format("{} {} takes one tensor, but is given more", noun, in_quotes(spec.name)));
      }
      ports[places[i]].emplace_back(tensor).name = spec.name;
    }
  }
  return ports;
}

AttributeValue converted(const Attribute& given, const ops::AttrSpec& spec) try {
  const std::string_view type = type_name_of(spec.value);
  if (given.value.index() == spec.value.index()) return given.value;
  // 1.10 or True, once read as a number or a switch, is no longer the text that was typed.
  if (type == "string" && !std::holds_alternative<int64_t>(given.value)) {
    throw InputError(fmt::format("a {} is given; for text, write NAME:string=VALUE", type_name_of(given.value)));
  }
  Value value = to_value(given.value);
  if (type.starts_with("list") && !value.is_list()) value = Value::list_of(std::array{value});
  return parse_attribute(type, value);
} catch (const InputError& error) {
  throw InputError(fmt::format("attribute {} has type {}", in_quotes(spec.name), type_name_of(spec.value)),
                   error.what());
}

std::vector<Attribute> bind_attributes(const std::vector<Attribute>& given, const ops::OpDef& definition) {
  const auto names = texts_of(definition.declared_attrs(), [](const auto& declared) { return declared.spec().name; });
  std::vector<const Attribute*> chosen(names.size());
  for (const Attribute& attribute : given) {
    auto name = std::ranges::find(names, attribute.name);
    if (name == names.end()) {
      name = std::ranges::find_if(names, [&](const std::string& known) { return same_name(known, attribute.name); });
    }
    if (names.empty()) throw InputError(in_quotes(attribute.name) + " is given, but the operator has no attributes");
    if (name == names.end()) throw InputError(unknown_name("attribute", attribute.name, names));
    chosen[name - names.begin()] = &attribute;
  }

  std::vector<Attribute> bound;
  for (const ops::OpAttrDef& declared : definition.declared_attrs()) {
    const ops::AttrSpec& spec = declared.spec();
    const Attribute* attribute = chosen[bound.size()];
    if (attribute == nullptr && spec.required && !spec.has_default) {
      throw InputError(fmt::format("attribute {} ({}) is required", in_quotes(spec.name), type_name_of(spec.value)));
    }
    bound.push_back({spec.name, attribute != nullptr ? converted(*attribute, spec) : spec.value});
  }
  return bound;
}

// On a device, a tiling function sees the values of declared inputs alone.
void settle_values(Port& port, ops::Option dependence, std::vector<std::string>& notes) {
  for (TensorDescription& tensor : port) {
    const std::string name = in_quotes(tensor.name);
    if (dependence == ops::IGNORE && !tensor.const_value.is_null()) {
      tensor.const_value = {};
      notes.push_back(name + " is not declared value-dependent, so the operator does not get its const_value");
    } else if (dependence == ops::REQUIRED && tensor.const_value.is_null()) {
      throw InputError(fmt::format("the operator reads the values of input {}: give its const_value", name));
    } else if (dependence != ops::IGNORE && tensor.const_value.is_null()) {
      notes.push_back(name + " is value-dependent but has no const_value, so its GetData() is null");
    }
  }
}

void expect_static_shapes(const std::vector<Port>& ports, std::string_view noun) {
  for (size_t i = 0; i < ports.size(); ++i) {
    for (const TensorDescription& tensor : ports[i]) {
      for (const Dims* dims : {&tensor.origin_shape, &tensor.storage_shape}) {
        const std::string name = tensor.name.empty() ? std::to_string(i) : in_quotes(tensor.name);
        int64_t count = 1;
        for (const int64_t dim : *dims) {
          if (dim < 0)
            throw InputError(fmt::format("{} {} has the dynamic size {}; give the actual one", noun, name, dim));
          if (__builtin_mul_overflow(count, dim, &count)) {
            throw InputError(fmt::format("{} {} has more elements than 64 bits can count", noun, name));
          }
        }
      }
    }
  }
}

}  // namespace

OpDescription bind(OpDescription op, const gert::OpImpl& impl, const Profile& chip, std::vector<std::string>& notes) {
  expect_static_shapes(op.inputs, "input");
  expect_static_shapes(op.outputs, "output");
  if (!impl.definition) {
    if (!op.attributes.empty()) {
      notes.emplace_back("the code has no OP_ADD definition, so attributes are passed in the order and types given");
    }
    return op;
  }

  const Signature signature = signature_of(*impl.definition, chip);
  op.inputs = bind_ports(op.inputs, signature.inputs, "input");
  op.outputs = bind_ports(op.outputs, signature.outputs, "output");
  op.attributes = bind_attributes(op.attributes, *impl.definition);
  for (size_t i = 0; i < op.inputs.size(); ++i) {
    const ops::ParamSpec& spec = signature.inputs[i];
    if (op.inputs[i].empty() && spec.option == ops::REQUIRED) {
      throw InputError(fmt::format("input {} is required; {} takes {}", in_quotes(spec.name), op.type,
                                   printable(join(names_of(signature.inputs)))));
    }
    const bool is_registered = std::ranges::count(impl.value_inputs, static_cast<int32_t>(i)) != 0;
    settle_values(op.inputs[i], spec.value_depend == ops::IGNORE && is_registered ? ops::OPTIONAL : spec.value_depend,
                  notes);
  }
  [[maybe_unused]] const Columns checked(signature, op);
  return op;
}

}  // namespace tilingcalc

#include "tilingcalc/input/tilings/runtime_kb.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc {
namespace {

constexpr std::array<std::pair<std::string_view, Key>, 13> kCallKeys{{{"m", Key::m},
                                                                      {"n", Key::n},
                                                                      {"k", Key::k},
                                                                      {"a_dtype", Key::dtype_a},
                                                                      {"b_dtype", Key::dtype_b},
                                                                      {"out_dtype", Key::dtype_c},
                                                                      {"bias_dtype", Key::dtype_bias},
                                                                      {"a_format", Key::format_a},
                                                                      {"b_format", Key::format_b},
                                                                      {"out_format", Key::format_c},
                                                                      {"trans_a_flag", Key::trans_a},
                                                                      {"trans_b_flag", Key::trans_b},
                                                                      {"bias_flag", Key::bias}}};
constexpr int kBatchAxes = 4;
// In ge::Format.
constexpr int64_t kNdNumber = 2, kNzNumber = 29;

void read_key(Request& request, Key key, const Value& value) {
  const KeyKind kind = info_of(key).kind;
  const bool is_number = value.as_text().find_first_of("-0123456789") == 0;
  if (is_number && kind == KeyKind::dtype) {
    const std::optional<Dtype> dtype = dtype_numbered(value.as_integer());
    if (!dtype) throw InputError(fmt::format("{} is not the number of a known dtype", value.as_text()));
    request.set(key, *dtype);
  } else if (is_number && kind == KeyKind::choice) {
    const int64_t number = value.as_integer();
    if (number != kNdNumber && number != kNzNumber) {
      throw InputError(fmt::format("format {} is neither ND ({}) nor NZ ({})", number, kNdNumber, kNzNumber));
    }
    request.set(key, number == kNdNumber ? Format::nd : Format::nz);
  } else {
    request.parse(key, value.as_text());
  }
}

}  // namespace

bool is_runtime_kb(const Value& line) { return line.find("info_dict") != nullptr; }

Request runtime_kb_request(const Value& line) {
  const Value* call = line.find("info_dict");
  if (call == nullptr || !call->is_object()) throw InputError("info_dict is not an object");
  const auto read = [&](std::string_view name, const auto& take) {
    try {
      if (const Value* value = call->find(name)) take(*value);
    } catch (const InputError& error) {
      throw InputError(fmt::format("info_dict.{}", name), error.what());
    }
  };

  Request request;
  for (const auto& entry : kCallKeys) {
    read(entry.first, [&](const Value& value) { read_key(request, entry.second, value); });
  }
  for (const AxisKeys& keys : kAxisKeys) {
    if (!request.has(keys.size)) throw InputError(fmt::format("info_dict has no {}", name_of(keys.size)));
  }
  for (const SideKeys& keys : kSideKeys) {
    int64_t matrices = 1;
    for (int axis = 1; axis <= kBatchAxes; ++axis) {
      read(fmt::format("{}{}", name_of(keys.batch), axis), [&](const Value& value) {
        matrices = product(matrices, value.as_integer(1, limits::kMaxSize));
        request.parse(keys.batch, std::to_string(matrices));
      });
    }
  }
  return request;
}

Request runtime_kb_chip(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  const size_t end = name.find("_AiCore_"), cut = name.substr(0, end).rfind('_');
  if (end == std::string_view::npos || cut == std::string_view::npos) return {};
  const ProfilePtr chip = find_profile(name.substr(0, cut));
  if (!chip) return {};
  Request request;
  request.parse(Key::soc, chip->name);
  for (int64_t cores = 1; cores < chip->cube_cores; ++cores) {
    if (name.substr(cut + 1, end - cut - 1) == std::to_string(cores)) request.set(Key::cores, cores);
  }
  return request;
}

}  // namespace tilingcalc

#include "tilingcalc/runner/hidden_faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <mutex>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/runner/crash_site.hpp"
#include "tilingcalc/runner/sources.hpp"

namespace tilingcalc {
namespace {

std::function<void(Fault, const std::string&)> end_faulty_call;

// What g++ and clang pass to a sanitizer's handler. Only an index and a shift have a second type.
struct CheckedType {
  uint16_t kind, info;
  char name[1];

  bool is_signed() const { return (info & 1) != 0; }
  unsigned bits() const { return 1U << (info >> 1); }
};

struct CheckedPlace {
  const char* file;
  uint32_t line, column;
  const CheckedType *type, *second_type;
};

// An operand that fits a pointer is passed in its place, and a wider one by its address.
int64_t operand(const CheckedType& type, uintptr_t passed) {
  const unsigned unused_bits = type.bits() < 64 && type.is_signed() ? 64 - type.bits() : 0;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return type.bits() > 64 ? *reinterpret_cast<const int64_t*>(passed)
                          : static_cast<int64_t>(passed << unused_bits) >> unused_bits;
}

[[noreturn]] void stop_at(const CheckedPlace& place, const std::string& deed) {
  stop_operator(Fault::op_undefined, deed, place.file, static_cast<int>(place.line));
}

[[noreturn]] void stop_at_overflow(const CheckedPlace& place, uintptr_t left, char sign, uintptr_t right) {
  const int64_t second = operand(*place.type, right);
  if (sign == '/' && second == 0) stop_at(place, "divided an integer by zero");
  stop_at(place, fmt::format("had a signed overflow: {} {} {} does not fit {} bits", operand(*place.type, left), sign,
                             second, place.type->bits()));
}

}  // namespace

std::vector<std::string> checking_flags(bool is_clang) {
  // g++ checks an array at the end of a struct only when it is told to be strict.
  return {fmt::format("-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift,return,{}",
                      is_clang ? "array-bounds" : "bounds-strict"),
          "-D_GLIBCXX_ASSERTIONS"};
}

// The calls are renamed, so that they reach the functions below even in a program that has a real sanitizer.
std::vector<std::string> checking_link_flags() {
  std::vector<std::string> flags{"-Wl,--wrap=_ZSt21__glibcxx_assert_failPKciS0_S0_"};
  for (const char* check : {"add_overflow", "sub_overflow", "mul_overflow", "divrem_overflow", "negate_overflow",
                            "shift_out_of_bounds", "out_of_bounds", "missing_return"}) {
    flags.push_back(fmt::format("-Wl,--wrap=__ubsan_handle_{}", check));
  }
  return flags;
}

void on_operator_fault(std::function<void(Fault fault, const std::string& message)> end_call) {
  end_faulty_call = std::move(end_call);
}

void stop_operator(Fault fault, const std::string& deed, const char* file, int line) {
  static std::mutex first_fault;
  const std::scoped_lock lock(first_fault);
  const std::string place = file != nullptr && is_own_code(file) ? place_in(shown_path(file), line) : calling_site();
  end_faulty_call(fault, place.empty() ? deed : deed + ", at " + place);
  std::abort();
}

extern "C" {

void __wrap___ubsan_handle_add_overflow(const CheckedPlace* at, uintptr_t a, uintptr_t b) {
  stop_at_overflow(*at, a, '+', b);
}
void __wrap___ubsan_handle_sub_overflow(const CheckedPlace* at, uintptr_t a, uintptr_t b) {
  stop_at_overflow(*at, a, '-', b);
}
void __wrap___ubsan_handle_mul_overflow(const CheckedPlace* at, uintptr_t a, uintptr_t b) {
  stop_at_overflow(*at, a, '*', b);
}
void __wrap___ubsan_handle_divrem_overflow(const CheckedPlace* at, uintptr_t a, uintptr_t b) {
  stop_at_overflow(*at, a, '/', b);
}

void __wrap___ubsan_handle_negate_overflow(const CheckedPlace* at, uintptr_t value) {
  stop_at(*at, fmt::format("had a signed overflow: -({}) does not fit {} bits", operand(*at->type, value),
                           at->type->bits()));
}

void __wrap___ubsan_handle_shift_out_of_bounds(const CheckedPlace* at, uintptr_t left, uintptr_t right) {
  const int64_t value = operand(*at->type, left), places = operand(*at->second_type, right), bits = at->type->bits();
  // A negative number, as in the mask -1 << 4, is shifted as expected while it loses no bits.
  if (value < 0 && places >= 0 && places < bits && value >> std::min<int64_t>(bits - 1 - places, 63) == -1) return;
  stop_at(*at, fmt::format("had an overflow: {} shifted by {} places does not fit {} bits", value, places, bits));
}

void __wrap___ubsan_handle_out_of_bounds(const CheckedPlace* at, uintptr_t index) {
  stop_at(*at, fmt::format("used index {} of an array of type {}, which is out of bounds",
                           operand(*at->second_type, index), printable(at->type->name)));
}

void __wrap___ubsan_handle_missing_return(const CheckedPlace* at) {
  stop_at(*at, "reached the end of a function without a return");
}

// This is what std::vector, std::array and their kin call since g++ 12. With an older one, they abort.
void __wrap__ZSt21__glibcxx_assert_failPKciS0_S0_(const char*, int, const char* function, const char* condition) {
  const bool is_index =
      std::string_view(function != nullptr ? function : "").find("operator[]") != std::string_view::npos;
  stop_operator(Fault::op_undefined, is_index ? "used an index that is out of the bounds of a standard container"
                                              : fmt::format("misused the standard library, which needs {}",
                                                            condition != nullptr ? condition : "otherwise"));
}

// The stand-ins of closed_library.cpp call this.
void tilingcalc_needs_closed_library(const char* function) {
  stop_operator(Fault::closed_library,
                fmt::format("leaves this call's tiling to {}, which only CANN's closed library has", function));
}

}  // extern "C"

}  // namespace tilingcalc

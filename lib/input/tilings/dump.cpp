#include "tilingcalc/input/tilings/dump.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>

#include "tilingcalc/core/hex.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::string_view kPunctuation = " \t\r\n,;()[]{}\"'";
constexpr std::string_view kHexDigits = "0123456789abcdefABCDEF";
// Fewer numbers or escapes than this may be anything.
constexpr std::ptrdiff_t kTelling = 8;
constexpr size_t kLongestNumber = 20;

bool has_hex_prefix(std::string_view word) { return word.starts_with("0x") || word.starts_with("0X"); }
bool is_hex(std::string_view word) { return word.find_first_not_of(kHexDigits) == std::string_view::npos; }

// Leaves out the words that Python wraps numbers in, as in np.int32(24) or array([24], dtype=int32). A field's setter
// is kept, so that C++ is not taken for a dump.
Words words_of(std::string_view text) {
  Words words;
  for (size_t start = 0, end = 0; (start = text.find_first_not_of(kPunctuation, end)) != std::string_view::npos;) {
    end = std::min(text.find_first_of(kPunctuation, start), text.size());
    const std::string_view word = text.substr(start, end - start);
    const bool is_call =
        text.substr(end).starts_with('(') && word.front() >= 'a' && word.find("set_") == std::string_view::npos;
    if (!is_call && !word.starts_with("dtype=")) words.push_back(word == "nil" ? "0" : word);
  }
  return words;
}

// A negative number is given in two's complement.
std::optional<uint64_t> number_of(std::string_view word) {
  const bool negative = word.starts_with('-');
  word.remove_prefix(negative ? 1 : 0);
  const bool hex = has_hex_prefix(word);
  word.remove_prefix(hex ? 2 : 0);
  if (word.ends_with(".0")) word.remove_suffix(2);
  // This may be octal, as od writes it by default.
  if (!hex && word.size() > 1 && word.starts_with('0')) return std::nullopt;
  uint64_t value = 0;
  if (!spells(word, value, hex ? 16 : 10)) return std::nullopt;
  return negative ? 0 - value : value;
}

bool fits(uint64_t value, int bytes) { return value >> (8 * bytes) == 0 || ~value >> (8 * bytes - 1) == 0; }

// A number too large for `width` is a 64-bit member among narrower ones.
std::string packed(const std::vector<uint64_t>& numbers, int width) {
  std::string bytes;
  for (const uint64_t number : numbers) {
    const int size = width < 8 && fits(number, width) ? width : 8;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
  }
  return bytes;
}

void add_number_readings(const Words& words, Dump& dump) {
  std::vector<uint64_t> numbers;
  std::string_view stray;
  for (const std::string_view word : words) {
    if (const std::optional<uint64_t> number = number_of(word)) {
      numbers.push_back(*number);
    } else if (stray.empty()) {
      stray = word;
    }
  }
  if (!stray.empty()) {
    if (std::ssize(numbers) >= kTelling && 4 * numbers.size() >= 3 * words.size()) {
      dump.fault = in_quotes(stray) + " is not a whole number of at most 64 bits, in plain decimal or with 0x";
    }
    return;
  }
  const auto wider_than = [&](int bytes) {
    return std::ranges::count_if(numbers, [&](uint64_t number) { return !fits(number, bytes); });
  };
  const bool are_bytes = wider_than(1) == 0;
  if (!(are_bytes && has_hex_prefix(words.front()))) {
    dump.readings = {packed(numbers, 4), packed(numbers, 8)};
    if (wider_than(4) >= kTelling) std::swap(dump.readings[0], dump.readings[1]);
  }
  if (are_bytes) dump.readings.push_back(packed(numbers, 1));
}

// Gives false when the words are better read as numbers.
bool add_hex_readings(Words words, Dump& dump) {
  if (words.front().size() > kLongestNumber && has_hex_prefix(words.front())) words.front().remove_prefix(2);
  if (!std::ranges::all_of(words, is_hex)) return false;
  const auto any = [&](const auto& test) { return std::ranges::any_of(words, test); };
  const bool is_run = words.front().size() > kLongestNumber;
  if (!is_run && any([](std::string_view word) { return word.size() % 2 != 0; })) return false;
  if (!is_run && !any([](std::string_view word) { return word.front() == '0' || !number_of(word); })) return false;

  std::string digits;
  for (const std::string_view word : words) digits += word;
  if (digits.size() % 2 != 0) {
    dump.fault = "the hex has an odd number of digits, so it is cut short or misses one";
    return true;
  }
  std::string bytes = from_hex(digits);
  dump.readings.push_back(bytes);
  // Groups of equal length may be words, printed with their high byte first.
  const size_t group = words.front().size() / 2;
  if (group > 1 && !is_run && !any([&](std::string_view word) { return word.size() != 2 * group; })) {
    for (size_t i = 0; i < bytes.size(); i += group) std::reverse(&bytes[i], &bytes[i] + group);
    dump.readings.push_back(bytes);
  }
  return true;
}

std::optional<std::string> unescaped(std::string_view text) {
  constexpr std::string_view kLetters = "abfnrtv\\'\"?", kMeanings = "\a\b\f\n\r\t\v\\'\"?";
  const size_t quote = text.find_first_of("'\"");
  if (quote < text.find('\\') && text.rfind(text[quote]) > quote) {
    text = text.substr(quote + 1, text.rfind(text[quote]) - quote - 1);
  }
  std::string bytes;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n') continue;
    if (text[i] != '\\') {
      bytes += text[i];
    } else if (++i == text.size()) {
      return std::nullopt;
    } else if (const size_t letter = kLetters.find(text[i]); letter != std::string_view::npos) {
      bytes += kMeanings[letter];
    } else {
      const bool hex = text[i] == 'x';
      const std::string_view digits = text.substr(i + (hex ? 1 : 0), hex ? 2 : 3);
      uint8_t byte = 0;
      const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), byte, hex ? 16 : 8);
      if (error != std::errc()) return std::nullopt;
      bytes += static_cast<char>(byte);
      i = end - text.data() - 1;
    }
  }
  return bytes;
}

}  // namespace

Dump decode_dump(std::string_view text) {
  Dump dump;
  if (std::ranges::count(text, '\\') >= kTelling) {
    if (std::optional<std::string> bytes = unescaped(trim(text))) return {{std::move(*bytes)}};
    return {{}, "the string has an escape that C does not know, or is cut short"};
  }
  const Words words = words_of(text);
  if (!words.empty() && !add_hex_readings(words, dump)) add_number_readings(words, dump);
  return dump;
}

}  // namespace tilingcalc

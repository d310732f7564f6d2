#include "tilingcalc/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tilingcalc {

std::string_view trim(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_case(c);
  return lower;
}

std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

std::string join_or(std::span<const std::string> parts) {
  return parts.size() < 2 ? join(parts) : join(parts.first(parts.size() - 1)) + " or " + parts.back();
}

std::string join_first(std::span<const std::string> parts, size_t most) {
  return parts.size() > most ? join(parts.first(most)) + ", ..." : join(parts);
}

std::string printable(std::string_view text) {
  std::string shown;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool c1_control = byte == 0xc2 && i + 1 < text.size() && (text[i + 1] & 0xe0) == 0x80;
    // These turn the direction of the text that follows them, and compilers warn of them.
    const std::string_view three = text.substr(i, 3);
    const bool turns_text =
        (three >= "\xe2\x80\xaa" && three <= "\xe2\x80\xae") ||  // NOLINT(misc-misleading-bidirectional)
        (three >= "\xe2\x81\xa6" && three <= "\xe2\x81\xa9");    // NOLINT(misc-misleading-bidirectional)
    if (turns_text && three.size() == 3) {
      shown += fmt::format("\\u{:04x}", 0x2000 | (text[i + 1] & 0x3f) << 6 | (text[i + 2] & 0x3f));
      i += 2;
    } else if (c1_control) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[++i]));
    } else if (byte < 0x20 || byte == 0x7f) {
      shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += text[i];
    }
  }
  return shown;
}

size_t display_width(std::string_view text) {
  // fmt pads by columns, so the padding tells how many the text has. Not formatted_size(): from clang++ that does not
  // link against a libfmt 9 built by g++.
  return 2 * text.size() - fmt::format("{:<{}}", text, text.size()).size();
}

std::string in_quotes(std::string_view text) {
  size_t kept = std::min<size_t>(text.size(), 60);
  while (kept > 0 && kept < text.size() && (text[kept] & 0xc0) == 0x80) --kept;
  return fmt::format("'{}{}'", printable(text.substr(0, kept)), kept < text.size() ? "..." : "");
}

}  // namespace tilingcalc

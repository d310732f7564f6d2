#include "tilingcalc/report/record_cpp.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/record_table.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

// CANN 8.1 has only the global name of the struct. It also has another name for the last field, which only MX needs,
// so that field is left out when it is 0.
constexpr std::string_view kType =
    "#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wmissing-field-initializers\"\nconstexpr "
    "TCubeTiling";

// The lines come from our table, and so hold no control characters. Each gets a full stop, since a backslash at its end
// would swallow the next line.
std::string comments_on(const Record& record, std::string_view indent) {
  const std::string name = name_in(record);
  const std::string lines = (name.empty() ? "" : printable(name) + "\n") + title_lines(record, {}) +
                            finding_lines(record, {}) + answer_lines(record);
  std::string text;
  for (const std::string_view line : split(lines, '\n')) {
    if (!line.empty()) text += fmt::format("{}// {}.\n", indent, trim(line));
  }
  return text;
}

// Without the closing brace.
std::string initialiser(const Tiling& tiling, std::string_view indent) {
  std::string text = "{\n";
  for (const Field field : kFields) {
    if (field == Field::mxTypePara && tiling.mxTypePara == 0) continue;
    text += fmt::format("{}    .{} = {},\n", indent, name_of(field), tiling[field]);
  }
  return text.append(indent);
}

bool is_whole(const Record& record) { return record.tiling && record.known == kAllFields; }

}  // namespace

std::string record_cpp(const Record& record, std::string_view name) {
  if (!is_whole(record)) throw InputError("-o cpp needs a tiling with all of its fields");
  return fmt::format("{}{} {} = {}{}", comments_on(record, ""), kType, name, initialiser(*record.tiling, ""), kCppEnd);
}

std::string cpp_array_start(std::string_view name) {
  return fmt::format("{}\n{} {}[] = {{\n", kCppInclude, kType, name);
}

std::string cpp_array_element(const Record& record) {
  constexpr std::string_view kIndent = "    ";
  const std::string comments = comments_on(record, kIndent);
  if (record.status != Status::ok || !is_whole(record))
    return comments + "#error \"the request above has no tiling\"\n";
  return fmt::format("{}{}{}}},\n", comments, kIndent, initialiser(*record.tiling, kIndent));
}

}  // namespace tilingcalc

#include "tilingcalc/report/record_cpp.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/record_table.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

// The header of CANN 8.1 uses int32_t without declaring it.
constexpr std::string_view kCppInclude = "#include <cstdint>\n\n#include \"kernel_tiling/kernel_tiling.h\"\n";
constexpr std::string_view kCppEnd = "};\n#pragma GCC diagnostic pop\n";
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

// The caller adds the closing brace.
std::string initialiser(const Tiling& tiling, std::string_view indent) {
  std::string text = "{\n";
  for (const Field field : kFields) {
    if (field == Field::mxTypePara && tiling.mxTypePara == 0) continue;
    text += fmt::format("{}    .{} = {},\n", indent, name_of(field), tiling[field]);
  }
  return text.append(indent);
}

bool is_whole(const Record& record) { return record.tiling && record.known == kAllFields; }

void append_element(std::string& out, const Record& record) {
  constexpr std::string_view kIndent = "    ";
  out += comments_on(record, kIndent);
  out += record.status == Status::ok && is_whole(record)
             ? fmt::format("{}{}}},\n", kIndent, initialiser(*record.tiling, kIndent))
             : "#error \"the request above has no tiling\"\n";
}

}  // namespace

std::string cpp_constants(std::span<const Record> records) {
  std::string text(kCppInclude);
  for (size_t i = 0; i < records.size(); ++i) {
    if (!is_whole(records[i])) throw InputError("-o cpp needs a tiling with all of its fields");
    text += fmt::format("\n{}{} kTiling{} = {}{}", comments_on(records[i], ""), kType,
                        records.size() == 1 ? "" : std::to_string(i), initialiser(*records[i].tiling, ""), kCppEnd);
  }
  return text;
}

RowFormat cpp_array_rows() {
  return {append_element, fmt::format("{}\n{} kTilings[] = {{\n", kCppInclude, kType), "", std::string(kCppEnd)};
}

}  // namespace tilingcalc

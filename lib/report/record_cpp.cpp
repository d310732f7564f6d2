#include "tilingcalc/report/record_cpp.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/record_table.hpp"

namespace tilingcalc {
namespace {

// The tables' lines have no control characters. The full stop keeps a last backslash from swallowing the next line.
std::string as_comments(const std::string& lines) {
  std::string text;
  for (const std::string_view line : split(lines, '\n')) {
    if (!line.empty()) text += fmt::format("// {}.\n", trim(line));
  }
  return text;
}

}  // namespace

std::string record_cpp(const Record& record, std::string_view name) {
  if (!record.tiling || record.known != kAllFields) throw InputError("-o cpp needs a tiling with all of its fields");
  std::string text = as_comments(title_lines(record, {}) + finding_lines(record, {}) + answer_lines(record));
  text += fmt::format("constexpr AscendC::tiling::TCubeTiling {} = {{\n", name);
  for (const Field field : kFields) text += fmt::format("    .{} = {},\n", name_of(field), (*record.tiling)[field]);
  return text + "};\n";
}

}  // namespace tilingcalc

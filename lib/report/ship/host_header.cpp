#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/ship/cpp_text.hpp"
#include "tilingcalc/report/ship/export_comments.hpp"

namespace tilingcalc {
namespace {

// Exported headers share this, so a change to it needs a new number in its guard and its namespace.
constexpr std::string_view kSupport = R"(namespace tilingcalc_export_1 {
struct Launch {
#define TILINGCALC_MEMBER(name) int32_t name;
  TILINGCALC_FIELDS(TILINGCALC_MEMBER) int32_t mxTypePara;
  uint32_t block_dim;
  uint64_t workspace_size, tiling_key;
};
// A field is set by its setter where there is one, and otherwise as a member.
#define TILINGCALC_PUT(name) \
  template <class T> auto put_##name(T& to, int32_t value, int) -> decltype(to.set_##name(value), void()) { to.set_##name(value); } \
  template <class T> auto put_##name(T& to, int32_t value, long) -> decltype(to.name = value, void()) { to.name = value; }
TILINGCALC_FIELDS(TILINGCALC_PUT) TILINGCALC_PUT(mxTypePara) TILINGCALC_PUT(reserved)
// CANN 8.1 calls the last field `reserved`.
template <class T> auto put_last(T& to, int32_t value, int) -> decltype(put_mxTypePara(to, value, 0)) { put_mxTypePara(to, value, 0); }
template <class T> void put_last(T& to, int32_t value, long) { put_reserved(to, value, 0); }
template <class T> bool assign(const Launch& from, T& to, uint32_t& block_dim) {
  if (from.block_dim == 0) return false;
#define TILINGCALC_ASSIGN(name) put_##name(to, from.name, 0);
  TILINGCALC_FIELDS(TILINGCALC_ASSIGN) put_last(to, from.mxTypePara, 0);
  block_dim = from.block_dim;
  return true;
}
inline int64_t ceil_div(int64_t value, int64_t divisor) { return (value + divisor - 1) / divisor; }
inline int32_t at_most(int64_t value, int64_t most) { return static_cast<int32_t>(value < most ? value : most); }
inline void cut_rows(Launch& launch, int64_t rows, int64_t parts, int32_t unit, int64_t cores_per_block, int64_t most_cores) {
  launch.singleCoreM = parts == 0 ? unit : at_most(ceil_div(ceil_div(rows, parts), unit) * unit, rows);
  launch.usedCoreNum = at_most(ceil_div(rows, launch.singleCoreM) * cores_per_block, most_cores);
}
template <class Range, int kCount> const Range& range_of(const Range (&ranges)[kCount], int64_t rows) {
  int low = 0;
  for (int high = kCount - 1; low < high;) {
    const int middle = (low + high) / 2;
    if (ranges[middle].last_m < rows) low = middle + 1; else high = middle;
  }
  return ranges[low];
}
// In any letter case; `lower` is in lower case.
inline bool is_chip(const char* given, const char* lower) {
  if (given == nullptr) return false;
  for (; *lower != 0; ++given, ++lower) {
    if ((*given >= 'A' && *given <= 'Z' ? *given - 'A' + 'a' : *given) != *lower) return false;
  }
  return *given == 0;
}
}  // namespace tilingcalc_export_1
#undef TILINGCALC_ASSIGN
#undef TILINGCALC_PUT
#undef TILINGCALC_MEMBER
#undef TILINGCALC_FIELDS
#endif

)";

// Adds a word to a line, or begins a new one.
void flow(std::string& text, const std::string& word, std::string_view line_break) {
  constexpr size_t kLineWidth = 116;
  text.append(text.size() - (text.rfind('\n') + 1) + word.size() < kLineWidth ? " " : line_break).append(word);
}

std::string support_code() {
  std::string text =
      "#include <stdint.h>\n\n#ifndef TILINGCALC_EXPORT_1\n#define TILINGCALC_EXPORT_1\n#define TILINGCALC_FIELDS(X)";
  for (const Field field : kFields) {
    if (field != Field::mxTypePara) flow(text, fmt::format("X({})", name_of(field)), " \\\n  ");
  }
  return text.append("\n").append(kSupport);
}

// A value that differs between the ranges is a column of their table, and any other is written out.
class RangeTable {
 public:
  explicit RangeTable(const DynamicM& plan) : ranges_(plan.ranges) {
    for (const RangeOfM& range : ranges_) rows_.push_back(std::to_string(range.last));
  }

  std::string value(std::string_view type, std::string_view name,
                    const std::function<int64_t(const TilingFormula&)>& read) {
    const int64_t first = read(ranges_.front().formula);
    if (std::ranges::all_of(ranges_, [&](const RangeOfM& range) { return read(range.formula) == first; }))
      return std::to_string(first);
    flow(members_, fmt::format("{} {};", type, name), "\n    ");
    for (size_t i = 0; i < rows_.size(); ++i) rows_[i] += fmt::format(", {}", read(ranges_[i].formula));
    return fmt::format("range.{}", name);
  }

  std::string code() const {
    if (rows_.size() == 1) return "";
    std::string text = "  struct Range {\n" + members_ + "\n  };\n  static const Range kRanges[] = {\n";
    for (const std::string& row : rows_) text += "      {" + row + "},\n";
    return text + "  };\n  const Range& range = tilingcalc_export_1::range_of(kRanges, m);\n";
  }

 private:
  const std::vector<RangeOfM>& ranges_;
  std::string members_ = "    int32_t last_m;";
  std::vector<std::string> rows_;
};

std::string launch_function(const std::string& name, const DynamicM& plan) {
  RangeTable table(plan);
  std::string cut;
  for (const auto& [column, member] : {std::pair{"m_parts", &TilingFormula::m_parts},
                                       {"m_unit", &TilingFormula::m_unit},
                                       {"cores_per_m_block", &TilingFormula::cores_per_m_block},
                                       {"most_cores", &TilingFormula::most_cores}}) {
    cut += ", " + table.value("int32_t", column, member);
  }
  std::string fields = " ";
  for (const Field field : kFields) {
    const std::string value = std::ranges::count(plan.row_fields, field) != 0
                                  ? "rows"
                                  : table.value("int32_t", name_of(field),
                                                [&](const TilingFormula& formula) { return formula.fixed[field]; });
    if (value != "0") flow(fields, fmt::format("launch.{} = {};", name_of(field), value), "\n  ");
  }
  std::string workspace = fmt::format("int64_t{{{}}}", plan.chip->system_workspace);
  const auto add_workspace = [&](const std::string& each, const char* count) {
    if (each != "0") workspace += fmt::format(" + int64_t{{{}}} * {}", each, count);
  };
  add_workspace(table.value("int64_t", "workspace_per_row", &TilingFormula::workspace_per_row), "rows");
  add_workspace(table.value("int64_t", "workspace_per_core", &TilingFormula::workspace_per_core), "launch.usedCoreNum");
  if (const std::string fixed = table.value("int64_t", "workspace", &TilingFormula::fixed_workspace); fixed != "0")
    workspace += " + " + fixed;
  std::string rows = plan.rows_per_m == 1 ? "m" : fmt::format("m * {}", plan.rows_per_m);
  if (const std::string terms = table.value("int32_t", "terms", &TilingFormula::terms); terms != "1")
    rows += " * " + terms;
  const std::string key = table.value("uint64_t", "tiling_key", &TilingFormula::tiling_key);

  const int64_t first = plan.ranges.front().first;
  return fmt::format(
      "inline tilingcalc_export_1::Launch {}_launch(int64_t m) {{\n"
      "  tilingcalc_export_1::Launch launch = tilingcalc_export_1::Launch();\n"
      "  if (m < {} || m > {}) return launch;\n"
      "{}  const int32_t rows = static_cast<int32_t>({});\n"
      "  tilingcalc_export_1::cut_rows(launch, rows{});\n{}\n"
      "  launch.block_dim = static_cast<uint32_t>(tilingcalc_export_1::ceil_div(launch.usedCoreNum, {}));\n"
      "  launch.workspace_size = static_cast<uint64_t>({});\n"
      "  launch.tiling_key = {};\n  return launch;\n}}\n",
      name, first, plan.ranges.back().last, table.code(), rows, cut, fields,
      plan.chip->cores_per_cube(plan.problem_at(first).mode), workspace, key);
}

std::string public_functions(const std::string& name, bool takes_chip) {
  return fmt::format(
      "// Sets every field, or gives false for {3} that it does not cover. The other two then give 0.\n"
      "template <class Tiling>\nbool {0}({1}int64_t m, Tiling& tiling, uint32_t& block_dim) {{\n"
      "  return tilingcalc_export_1::assign({0}_launch({2}m), tiling, block_dim);\n}}\n"
      "inline uint64_t {0}_workspace_size({1}int64_t m) {{ return {0}_launch({2}m).workspace_size; }}\n"
      "inline uint64_t {0}_tiling_key({1}int64_t m) {{ return {0}_launch({2}m).tiling_key; }}\n",
      name, takes_chip ? "const char* soc, " : "", takes_chip ? "soc, " : "", takes_chip ? "a chip or an M" : "an M");
}

std::string chip_switch(const ExportedFunction& function) {
  std::string text = fmt::format(
      "\n// `soc` is a chip's name as aclrtGetSocName gives it.\n"
      "inline tilingcalc_export_1::Launch {}_launch(const char* soc, int64_t m) {{\n",
      function.name);
  for (const DynamicM& plan : function.plans) {
    text += fmt::format("  if (tilingcalc_export_1::is_chip(soc, {})) return {}_launch(m);\n",
                        string_literal(lower_case(plan.chip->name)), name_on_chip(function, plan));
  }
  return text + "  return tilingcalc_export_1::Launch();\n}\n" + public_functions(function.name, true);
}

}  // namespace

std::string host_header(std::span<const ExportedFunction> functions, std::span<const std::string> command) {
  std::set<std::string> names;
  const auto claim = [&](const std::string& name) {
    for (const char* suffix : {"", "_launch", "_workspace_size", "_tiling_key"}) claim_name(names, name + suffix);
  };
  std::string body;
  for (const ExportedFunction& function : functions) {
    for (const DynamicM& plan : function.plans) {
      const std::string name = name_on_chip(function, plan);
      claim(name);
      body += "\n" + plan_comment(plan, false) + launch_function(name, plan) + public_functions(name, false);
    }
    if (function.plans.size() == 1) continue;
    claim(function.name);
    body += chip_switch(function);
  }
  return origin_comment(command) + guarded(support_code(), body);
}

}  // namespace tilingcalc

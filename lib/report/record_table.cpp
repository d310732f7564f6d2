#include "tilingcalc/report/record_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

struct FieldGroup {
  const char* title;
  std::vector<Field> fields;
  // A group in which every field has this value is summed up in one line.
  std::optional<int32_t> usual;
};

std::vector<Field> fields_from(Field first, Field last) {
  return {kFields.begin() + static_cast<int>(first), kFields.begin() + static_cast<int>(last) + 1};
}

std::vector<FieldGroup> field_groups() {
  using namespace field_names;
  return {{"Matrices", {M, N, Ka, Kb}},
          {"Per core", {singleCoreM, singleCoreN, singleCoreK, usedCoreNum}},
          {"Base block", {baseM, baseN, baseK}},
          {"A in L1", {stepM, stepKa, depthA1}},
          {"B in L1", {stepN, stepKb, depthB1}},
          {"L0 buffers", {dbL0A, dbL0B, dbL0C}},
          {"Kernel", {iterateOrder, isBias, transLength}},
          {"Shared", {shareL1Size, shareL0CSize, shareUbSize, shareMode}},
          {"Batch sizes", {batchM, batchN, singleBatchM, singleBatchN}, 1},
          {"UB cache", {depthAL1CacheUB, depthBL1CacheUB}, 0},
          {"Layout of A", fields_from(ALayoutInfoB, ALayoutInfoD), 0},
          {"Layout of B", fields_from(BLayoutInfoB, BLayoutInfoD), 0},
          {"Layout of C", fields_from(CLayoutInfoB, CLayoutInfoS2), 0},
          {"Batch", {BatchNum}, 0},
          {"MX", {mxTypePara}, 0}};
}

std::string operand_text(const Request& request, std::string_view name, Key dtype, Key format, Key position) {
  std::string text = fmt::format("{} {}", name, request.text(dtype));
  if (name != "bias") text += " " + request.text(format);
  return request.get(position, Position::gm) == Position::gm ? text : text + " in " + request.text(position);
}

std::string operands_text(const Request& request) {
  std::vector<std::string> parts;
  for (const Side side : kSides) {
    const SideKeys& keys = kSideKeys[side];
    std::string& part =
        parts.emplace_back(operand_text(request, name_of(side), keys.dtype, keys.format, keys.position));
    if (request.get<bool>(keys.transposed)) part += " transposed";
    if (request.get(keys.batch) > 1) part += fmt::format(" (batch of {})", request.get(keys.batch));
    if (side == Side::b && request.has(Key::groups)) part += fmt::format(" ({} groups)", request.get(Key::groups));
  }
  parts.push_back(operand_text(request, "C", Key::dtype_c, Key::format_c, Key::pos_c));
  if (request.get<bool>(Key::bias))
    parts.push_back(operand_text(request, "bias", Key::dtype_bias, Key::format_c, Key::pos_bias));
  if (request.has(Key::antiquant_group)) parts.push_back("antiquant group " + request.text(Key::antiquant_group));
  if (request.has(Key::l2)) parts.push_back("L2 " + request.text(Key::l2));
  return join(parts);
}

std::string cores_text(const Record& record) {
  const Tiling& tiling = *record.tiling;
  const bool is_mix = record.request.get(Key::mode, Mode::cube) == Mode::mix;
  std::string text =
      fmt::format("{} used of {} allowed{}", tiling.usedCoreNum, record.resolved->cores, is_mix ? " in mix mode" : "");
  if (record.request.has(Key::groups)) return text + ", on each group's blocks of baseM x singleCoreN in turn";
  std::vector<std::string> blocks;
  for (const Axis axis : kAxes) {
    const int64_t size = record.request.get(kAxisKeys[axis].size);
    if (size == 0 || tiling.single(axis) <= 0 || !record.known.contains(kSingleFields[axis])) return text;
    blocks.push_back(std::to_string(ceil_div(size, tiling.single(axis))));
  }
  return fmt::format("{}, on {} blocks (M x N x K)", text, join(blocks, " x "));
}

std::string workspace_text(const Record& record) {
  const auto sizes = texts_of(*record.workspace_sizes, [](uint64_t size) { return std::to_string(size); });
  if (sizes.empty()) return "none";
  if (!record.workspace_parts) return join(sizes) + " bytes";
  const WorkspaceParts& parts = *record.workspace_parts;
  const char* use = parts.dequant_slots != 0  ? " of int32 blocks for the vector cores"
                    : parts.partial_sums != 0 ? " of partial sums"
                                              : "";
  return fmt::format("{} bytes (system {} + operator {}{})", join(sizes), format_bytes(parts.system),
                     format_bytes(parts.op), use);
}

std::string buffer_lines(const Record& record) {
  if (!record.buffer_use || !record.resolved) return "";
  TextRows rows;
  for (const Buffer buffer : kBuffers) {
    const int64_t used = (*record.buffer_use)[buffer], capacity = record.resolved->capacity[buffer];
    if (used == 0) continue;
    const double fraction = static_cast<double>(used) / std::max<int64_t>(capacity, 1);
    rows.push_back({std::string(title_of(buffer)), bar(fraction), std::to_string(used), "of", std::to_string(capacity),
                    fraction < 10 ? percent_text(fraction) : "", used > capacity ? "too much" : ""});
  }
  return align_columns(rows, "llrlrr");
}

std::string runner_up_lines(const Record& record) {
  if (record.runners_up.empty()) return "";
  TextRows rows{
      {"rank", "estimate", "cores", "per core", "base block", "A steps/depth", "B steps/depth", "L0 db", "order", ""}};
  const auto add = [&](const Record& ranked) {
    const Tiling& t = *ranked.tiling;
    rows.push_back({std::to_string(rows.size()), format_time(ranked.estimate->time_us), std::to_string(t.usedCoreNum),
                    block_text(t, kSingleFields), block_text(t, kBaseFields),
                    fmt::format("{}x{}/{}", t.stepM, t.stepKa, t.depthA1),
                    fmt::format("{}x{}/{}", t.stepN, t.stepKb, t.depthB1),
                    fmt::format("{},{},{}", t.dbL0A, t.dbL0B, t.dbL0C), std::to_string(t.iterateOrder),
                    ranked.conventional == false ? "unconventional" : ""});
  };
  add(record);
  std::ranges::for_each(record.runners_up, add);
  return align_columns(rows, "rrr");
}

// Adds a row for each single value or plain list, under its dotted path.
void add_extra_rows(const Value& value, const std::string& path, TextRows& rows) {
  const auto is_container = [](const Value& item) { return item.is_list() || item.is_object(); };
  if (value.is_object() || std::ranges::any_of(value.items(), is_container)) {
    for (size_t i = 0; i < value.items().size(); ++i) {
      add_extra_rows(
          value.items()[i],
          value.is_list() ? fmt::format("{}[{}]", path, i) : (path.empty() ? "" : path + ".") + value.keys()[i], rows);
    }
    return;
  }
  const std::vector<std::string> texts = texts_of(value.one_or_many(), &Value::as_text);
  if (!value.is_null() && !texts.empty()) rows.push_back({path, join(texts)});
}

}  // namespace

std::string title_lines(const Record& record, Style style) {
  const std::string shape = shape_text(record.request);
  std::string title = record.op + (shape.empty() ? "" : " " + shape + " (M x N x K)");
  if (!record.soc.empty()) title += " on " + record.soc;
  if (record.status != Status::ok) title += fmt::format(": {}", name_of(record.status));
  return style.bold(printable(title)) + "\n" +
         (record.request.has(Key::dtype_c) ? operands_text(record.request) + "\n" : "");
}

std::string finding_lines(const Record& record, Style style) {
  std::string text;
  for (const Finding& finding : record.findings) {
    const std::string label = fmt::format("{} [{}]", name_of(finding.severity), printable(finding.rule));
    text += fmt::format("  {}: {}\n", finding.severity == Severity::error ? style.red(label) : style.yellow(label),
                        printable(finding.message));
    if (!finding.nearest.empty()) text += fmt::format("    try {}\n", printable(nearest_text(finding)));
  }
  return text;
}

std::string answer_lines(const Record& record) {
  TextRows rows;
  if (record.tiling_key) {
    rows.push_back(
        {"Tiling key", std::to_string(*record.tiling_key) + (record.kernel.empty() ? "" : " (" + record.kernel + ")")});
  }
  if (record.block_dim) rows.push_back({"Block dim", std::to_string(*record.block_dim)});
  if (record.tiling && record.resolved && record.known.contains(Field::usedCoreNum))
    rows.push_back({"Cores", cores_text(record)});
  if (record.workspace_sizes) rows.push_back({"Workspace", workspace_text(record)});
  if (record.estimate) rows.push_back({"Estimate", estimate_text(*record.estimate)});
  if (record.piece_time_us) {
    rows.push_back({"Estimate", fmt::format("none for the operator; one piece of {} takes about {}",
                                            shape_text(record.request), format_time(*record.piece_time_us))});
  }
  if (record.measured) rows.push_back({"Measured", measured_text(*record.measured)});
  return align_columns(rows);
}

std::string field_lines(const Record& record) {
  if (!record.tiling) return "";
  const Tiling& tiling = *record.tiling;
  TextRows rows;
  std::vector<std::string> ones;
  bool hides_zeros = false;
  for (const FieldGroup& group : field_groups()) {
    const auto is_usual = [&](Field field) { return !record.known.contains(field) || tiling[field] == group.usual; };
    if (group.usual && std::ranges::all_of(group.fields, is_usual)) {
      hides_zeros = hides_zeros || *group.usual == 0;
      for (const Field field : group.fields) {
        if (*group.usual == 1) ones.emplace_back(name_of(field));
      }
      continue;
    }
    auto& row = rows.emplace_back(1, group.title);
    for (const Field field : group.fields) {
      row.push_back(
          fmt::format("{} {}", name_of(field), record.known.contains(field) ? std::to_string(tiling[field]) : "?"));
    }
  }
  if (hides_zeros && record.known == kAllFields)
    rows.push_back({"The rest", ones.empty() ? "0" : join(ones) + " 1; others 0"});
  return align_columns(rows);
}

std::string result_sections(const Record& record, Style style) {
  TextRows extras;
  add_extra_rows(record.extras, "", extras);
  return titled("", answer_lines(record)) + titled("TCubeTiling", field_lines(record), style) +
         titled("Buffers (bytes)", buffer_lines(record), style) + titled("Runners-up", runner_up_lines(record), style) +
         titled("Details", align_columns(extras), style);
}

std::string record_table(const Record& record, Style style) {
  return title_lines(record, style) + titled("", finding_lines(record, style)) + result_sections(record, style) +
         titled("", indented(record.notes, "Note: "));
}

}  // namespace tilingcalc

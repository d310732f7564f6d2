#include "tilingcalc/report/explain/json.hpp"

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/report/explain/code.hpp"
#include "tilingcalc/report/record_json.hpp"

namespace tilingcalc {
namespace {

// Keyed by "m", "n" and "k", or by "a" and "b".
template <typename Indices, typename Read>
Value keyed(const Indices& indices, const Read& read) {
  Value object;
  for (const auto index : indices) object.add(fold(name_of(index)), read(index));
  return object;
}

Value axes_value(const PerAxis<int64_t>& values) {
  return keyed(kAxes, [&](Axis axis) { return values[axis]; });
}

template <typename Item, typename Convert>
Value list_value(const std::vector<Item>& items, const Convert& convert) {
  Value list = Value::list();
  for (const Item& item : items) list.push(convert(item));
  return list;
}

Value buffer_value(const BufferContents& contents) {
  Value object;
  object.add("buffer", name_of(contents.buffer));
  object.add("used", contents.used);
  object.add("capacity", contents.capacity);
  object.add("items", list_value(contents.items, [](const BufferItem& item) {
               Value entry;
               entry.add("name", item.name);
               entry.add("bytes", item.bytes);
               return entry;
             }));
  return object;
}

Value work_value(const Work& work) {
  Value object;
  object.add("blocks", axes_value(work.blocks));
  object.add("items", count_value(work.items));
  object.add("busy_cores", work.busy_cores);
  object.add("idle_cores", work.idle_cores);
  object.add("balance", rounded(work.balance));
  object.add("padding", rounded(work.padding));
  object.add("loads", keyed(kSides, [&](Side side) { return rounded(work.loads[side]); }));
  object.add("loaded_bytes", keyed(kSides, [&](Side side) { return count_value(work.loaded_bytes[side]); }));
  object.add("row_alignment", keyed(kSides, [&](Side side) { return work.row_alignment[side]; }));
  return object;
}

Value roofline_value(const Explanation& explanation) {
  Value object;
  object.add("cube_us", rounded(explanation.roofline.cube_us));
  object.add("memory_us", rounded(explanation.roofline.memory_us));
  object.add("distance", rounded(explanation.subject->estimate.time_us / explanation.roofline_us()));
  return object;
}

Value core_value(const CoreRow& row) {
  Value offsets = keyed(kSides, [&](Side side) { return row.input_offset[side]; });
  offsets.add("c", row.c_offset);
  offsets.add("bias", row.bias_offset ? Value(*row.bias_offset) : Value());
  Value object;
  object.add("core", row.core);
  object.add("items", count_value(row.items));
  object.add("matrix", row.first.matrix);
  object.add("block", axes_value(row.first.index));
  object.add("size", axes_value(row.first.size));
  object.add("base_tail", axes_value(row.base_tail));
  object.add("offset", std::move(offsets));
  return object;
}

Value group_value(const GroupRow& group) {
  Value object;
  object.add("first_row", group.first_row);
  object.add("rows", group.rows);
  object.add("blocks", group.blocks);
  object.add("first_core", group.rows != 0 ? Value(group.first_core) : Value());
  object.add("padding", rounded(group.padding));
  return object;
}

Value rival_value(const Rival& rival) {
  const Value whole = to_value(Record{.tiling = rival.assessed.tiling, .estimate = rival.assessed.estimate});
  Value object;
  object.add("kind", name_of(rival.kind));
  object.add("faster", rival.is_faster);
  object.add("reason", rival.reason);
  object.add("conventional", rival.is_conventional);
  for (const char* key : {"tiling", "estimate"}) object.add(key, *whole.find(key));
  object.add("work", work_value(rival.assessed.work));
  return object;
}

Value advice_value(const Advice& advice) {
  Value object;
  object.add("what", advice.what);
  object.add("changes", to_value(advice.changes));
  object.add("time_us", rounded(advice.time_us));
  object.add("gain", advice.gain ? Value(rounded(*advice.gain)) : Value());
  return object;
}

}  // namespace

Record explained_record(const Explanation& explanation) {
  Record record = explanation.record;
  if (!explanation.problem) return record;
  const std::optional<Assessed>& subject = explanation.subject;
  Value& object = record.extras.add(extra::kExplain, {});
  object.add("assumed", to_value(explanation.assumed));
  object.add("buffers", list_value(explanation.buffers, buffer_value));
  object.add("work", subject ? work_value(subject->work) : Value());
  object.add("roofline", subject ? roofline_value(explanation) : Value());
  object.add("cores", list_value(explanation.cores, core_value));
  object.add("groups", list_value(explanation.groups, group_value));
  object.add("group_imbalance", explanation.groups.empty() ? Value() : Value(rounded(explanation.group_imbalance())));
  object.add("rivals", list_value(explanation.rivals, rival_value));
  object.add("advice", list_value(explanation.advice, advice_value));
  object.add("host_calls", Value::list_of(host_calls(*explanation.problem)));
  object.add("kernel_types", Value::list_of(kernel_types(*explanation.problem, subject ? &subject->tiling : nullptr)));
  return record;
}

}  // namespace tilingcalc

// An explanation as an extra of its record.

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/report/explain/code.hpp"
#include "tilingcalc/report/explain/formats.hpp"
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

Value object_of(std::initializer_list<std::pair<const char*, Value>> members) {
  Value object;
  for (const auto& [key, value] : members) object.add(key, value);
  return object;
}

Value item_value(const BufferItem& item) { return object_of({{"name", item.name}, {"bytes", item.bytes}}); }

Value buffer_value(const BufferContents& contents) {
  return object_of({{"buffer", name_of(contents.buffer)},
                    {"used", contents.used},
                    {"capacity", contents.capacity},
                    {"items", list_value(contents.items, item_value)}});
}

Value work_value(const Work& work) {
  return object_of({{"blocks", axes_value(work.blocks)},
                    {"items", count_value(work.items)},
                    {"busy_cores", work.busy_cores},
                    {"idle_cores", work.idle_cores},
                    {"balance", rounded(work.balance)},
                    {"padding", rounded(work.padding)},
                    {"loads", keyed(kSides, [&](Side side) { return rounded(work.loads[side]); })},
                    {"loaded_bytes", keyed(kSides, [&](Side side) { return count_value(work.loaded_bytes[side]); })},
                    {"row_alignment", keyed(kSides, [&](Side side) { return work.row_alignment[side]; })}});
}

Value roofline_value(const Explanation& explanation) {
  return object_of({{"cube_us", rounded(explanation.roofline.cube_us)},
                    {"memory_us", rounded(explanation.roofline.memory_us)},
                    {"distance", rounded(explanation.subject->estimate.time_us / explanation.roofline_us())}});
}

Value core_value(const CoreRow& row) {
  Value offsets = keyed(kSides, [&](Side side) { return row.input_offset[side]; });
  offsets.add("c", row.c_offset);
  offsets.add("bias", row.bias_offset ? Value(*row.bias_offset) : Value());
  return object_of({{"core", row.core},
                    {"items", count_value(row.items)},
                    {"matrix", row.first.matrix},
                    {"block", axes_value(row.first.index)},
                    {"size", axes_value(row.first.size)},
                    {"base_tail", axes_value(row.base_tail)},
                    {"offset", std::move(offsets)}});
}

Value group_value(const GroupRow& group) {
  return object_of({{"first_row", group.first_row},
                    {"rows", group.rows},
                    {"blocks", group.blocks},
                    {"first_core", group.rows != 0 ? Value(group.first_core) : Value()},
                    {"padding", rounded(group.padding)}});
}

Value rival_value(const Rival& rival) {
  const Value whole = to_value(Record{.tiling = rival.assessed.tiling, .estimate = rival.assessed.estimate});
  return object_of({{"kind", name_of(rival.kind)},
                    {"faster", rival.is_faster},
                    {"reason", rival.reason},
                    {"conventional", rival.is_conventional},
                    {"tiling", *whole.find("tiling")},
                    {"estimate", *whole.find("estimate")},
                    {"work", work_value(rival.assessed.work)}});
}

Value advice_value(const Advice& advice) {
  return object_of({{"what", advice.what},
                    {"changes", to_value(advice.changes)},
                    {"time_us", rounded(advice.time_us)},
                    {"gain", advice.gain ? Value(rounded(*advice.gain)) : Value()}});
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

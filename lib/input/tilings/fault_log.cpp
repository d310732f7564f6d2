#include "tilingcalc/input/tilings/fault_log.hpp"

#include <utility>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/requests/calls.hpp"
#include "tilingcalc/input/tilings/locate.hpp"

namespace tilingcalc {
namespace {

constexpr const char *kData = "tiling_data", *kArguments = "after execute", *kKernel = "dev_func";

// What follows `name` and a colon or an equals sign.
std::optional<std::string_view> value_after(std::string_view line, std::string_view name) {
  for (size_t at = line.find(name); at != std::string_view::npos; at = line.find(name, at + 1)) {
    const size_t sign = line.find_first_not_of(" '\"", at + name.size());
    if (sign != std::string_view::npos && (line[sign] == ':' || line[sign] == '=')) return trim(line.substr(sign + 1));
  }
  return std::nullopt;
}

std::string_view up_to(std::string_view text, std::string_view ends) {
  return text.substr(0, text.find_first_of(ends));
}

// A detail that cannot be read is left out, and then shows among the assumptions.
template <typename Read>
void if_readable(const Read& read) try {
  read();
} catch (const InputError&) {
  return;
}

// Reads a tensor that is logged as ";shape:[64,256];format:ND;dtype:DT_FLOAT16".
void read_tensor(std::string_view text, Key dtype, Key format, Request& request) {
  for (const auto& item : {std::pair{"dtype", dtype}, {"format", format}}) {
    if_readable([&] { request.parse(item.second, up_to(value_after(text, item.first).value_or(""), ";")); });
  }
}

// An input is transposed when its shape fits only that way round.
void read_transpose(std::string_view text, Side side, const Tiling& tiling, Request& request) {
  const std::string rows = std::to_string(side == Side::a ? tiling.M : tiling.Kb);
  const std::string columns = std::to_string(side == Side::a ? tiling.Ka : tiling.N);
  const std::string_view shape = up_to(value_after(text, "shape").value_or(""), "]");
  const std::vector<std::string_view> sizes = split(shape.substr(shape.find('[') + 1), ',');
  if (sizes.size() < 2 || rows == columns) return;
  if (trim(sizes[sizes.size() - 2]) == columns && trim(sizes.back()) == rows)
    request.set(kSideKeys[side].transposed, true);
}

void add_details(const std::map<std::string, Line>& items, Case& entry) {
  const auto with = [&](const char* name, const auto& read) {
    if (const auto item = items.find(name); item != items.end()) if_readable([&] { read(item->second.text); });
  };
  for (const Side side : kSides) {
    with(side == Side::a ? "input:0" : "input:1", [&](std::string_view text) {
      read_tensor(text, kSideKeys[side].dtype, kSideKeys[side].format, entry.implied);
      if (entry.record.tiling) read_transpose(text, side, *entry.record.tiling, entry.implied);
    });
  }
  with("output:0", [&](std::string_view text) { read_tensor(text, Key::dtype_c, Key::format_c, entry.implied); });
  for (const char* name : {"block_dim", "tiling_key"})
    with(name, [&](std::string_view text) { entry.set(*column_at(name), text); });
}

// Puts the operator into the error. A kernel has a name such as "GatherV3_0000_high_performance" or "te_gatherv3_0000".
void name_other_operator(std::string_view kernel, Case& entry) {
  if (is_named_like_matmul(kernel)) return;
  const std::string_view type = up_to(kernel.substr(kernel.starts_with("te_") ? 3 : 0), "_");
  entry.refuse(printable(type) + ", which the log names, is no matmul and seems to have no TCubeTiling: " +
               std::exchange(entry.error, {}));
}

}  // namespace

void FaultLog::start(const std::string& item, int64_t line, std::string_view text) {
  if (items_.contains(item)) finish();
  items_[item] = {line, std::string(text)};
}

bool FaultLog::extend(const std::string& item, std::string_view text) {
  const auto found = items_.find(item);
  if (found == items_.end() || found->second.text.size() > limits::kLineBytes) return false;
  found->second.text.append("\n").append(text);
  open_ = item;
  return true;
}

bool FaultLog::read_detail(const Line& line) {
  if (line.text.find("[AIC_INFO]") == std::string::npos) return false;
  bool any = false;
  for (const char* tensor : {"input:0", "input:1", "output:0"}) {
    if (const size_t at = line.text.find(std::string(tensor) + ";"); at != std::string::npos) {
      start(tensor, line.number, std::string_view(line.text).substr(at));
      any = true;
    }
  }
  for (const char* name : {"block_dim", "tiling_key", kKernel}) {
    if (const std::optional<std::string_view> value = value_after(line.text, name)) {
      start(name, line.number, up_to(*value, ",; "));
      any = true;
    }
  }
  return any;
}

bool FaultLog::read(const Line& line) {
  const std::string continued = std::exchange(open_, "");
  const auto add_dump = [&](const char* item, std::string_view dump, bool goes_on) {
    if (!goes_on || !extend(item, dump)) start(item, line.number, dump);
    open_ = item;
    return true;
  };
  if (std::optional<std::string_view> data = value_after(line.text, kData)) {
    if (data->starts_with('\'') && data->find('\\') == std::string_view::npos) data = up_to(data->substr(1), "'");
    // A long dump repeats its label on each line, but so do dumps that follow each other.
    const auto is_whole = [](std::string_view dump) { return holds_tiling(decode_dump(dump)); };
    return add_dump(kData, *data, continued == kData && !(is_whole(*data) && is_whole(items_[kData].text)));
  }
  const auto says = [&](std::string_view part) { return line.text.find(part) != std::string::npos; };
  if (const std::optional<std::string_view> words = value_after(line.text, kArguments); words && says("args"))
    return add_dump(kArguments, *words, says("args(") && !says("args(0 "));
  if (read_detail(line)) return true;
  if (continued.empty()) return false;
  // The rest of a dump comes bare, or behind the log's bracketed prefix.
  const std::string_view text = line.text;
  for (const std::string_view rest : {text, text.substr(text.rfind("] ") + 1)}) {
    if (!decode_dump(rest).readings.empty()) return extend(continued, rest);
  }
  return false;
}

void FaultLog::finish() {
  const std::map<std::string, Line> items = std::exchange(items_, {});
  // The arguments end in a copy of the tiling data, but most kernels that log them are no matmuls.
  const auto data = items.contains(kData) ? items.find(kData) : items.find(kArguments);
  if (data == items.end()) return;
  const Dump dump = decode_dump(data->second.text);
  if (data->first == kArguments && !offset_.bytes && !holds_tiling(dump)) return;
  locate_tilings(dump, offset_, {data->second.number}, [&](Case entry) {
    add_details(items, entry);
    if (!entry.error.empty() && items.contains(kKernel)) name_other_operator(items.at(kKernel).text, entry);
    take_(std::move(entry));
  });
}

}  // namespace tilingcalc

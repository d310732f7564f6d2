#include "tilingcalc/input/timings/launches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/side.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/csv_reader.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kMostProfiledLaunches = 1'000'000, kMostKernelsNamed = 5, kMostFilesSearched = 200'000;

enum class LaunchColumn : uint8_t { name, type, start, duration, device, blocks, frequency, rated_frequency };
constexpr EnumArray<LaunchColumn, std::array<std::string_view, 2>, 8> kLaunchColumns{{{
    {"Op Name", "Name"},
    {"OP Type", "Type"},
    {"Task Start Time(us)", "Start Time(us)"},
    {"Task Duration(us)", "Duration(us)"},
    {"Device_id"},
    {"Block Dim", "Block Num"},
    {"Current Freq"},
    {"Rated Freq"},
}}};

bool is_launch_column(std::string_view name) {
  return std::ranges::any_of(kLaunchColumns, [&](const auto& names) { return is_among(name, names); });
}

ProfiledLaunch::Start start_in(std::string_view cell) {
  const size_t point = std::min(cell.find('.'), cell.size());
  ProfiledLaunch::Start start{0, std::string(cell.substr(std::min(point + 1, cell.size())))};
  if (!spells(cell.substr(0, point), start.first) || !std::ranges::all_of(start.second, is_digit)) {
    throw InputError(fmt::format(
        "the start time {} is not a plain number; give the profiler's own file, since a spreadsheet rounds it",
        in_quotes(cell)));
  }
  start.second.erase(start.second.find_last_not_of('0') + 1);
  return start;
}

class LaunchList {
 public:
  LaunchList(std::string kernel, std::string encoding) : kernel_(std::move(kernel)), encoding_(std::move(encoding)) {}

  // `index` orders the rows of a file that has no start times.
  void read(const std::string& path, int64_t index = 0) {
    const std::string source = source_name(path);
    InputFile file(path, encoding_);
    CsvReader table(file, source, is_launch_column);
    for (size_t i = 0; i < columns_.size(); ++i) columns_.at(i) = table.find(kLaunchColumns.at(i));
    if (!columns_[LaunchColumn::duration]) {
      throw InputError(place_in(source, table.header_line()), "there is no column Task Duration(us) or Duration(us)");
    }
    for (CsvRow row; table.next(row);) {
      const std::string place = place_in(source, row.line);
      if (!row.error.empty()) throw InputError(place, row.error);
      at_place(place, [&] { add(table, row, place, index); });
    }
  }

  std::vector<ProfiledLaunch> in_order(const std::string& source) {
    if (kernels_.empty()) throw InputError(source, "it holds no launch");
    const auto count_text = [](const auto& kernel) {
      return fmt::format("{} of {}", kernel.second, in_quotes(kernel.first));
    };
    const std::string kernels = join_first(texts_of(kernels_, count_text), kMostKernelsNamed);
    if (kernel_.empty() && kernels_.size() > 1)
      throw InputError(source, "say which kernel is yours with --kernel-name; it holds " + kernels);
    if (launches_.empty())
      throw InputError(source, "no kernel's name begins with " + in_quotes(kernel_) + "; it holds " + kernels);
    if (devices_.size() > 1) throw InputError(source, "the launches are on several devices; time them on one");
    std::ranges::stable_sort(launches_, {}, &ProfiledLaunch::start);
    if (const auto tie = std::ranges::adjacent_find(launches_, {}, &ProfiledLaunch::start); tie != launches_.end())
      throw InputError(tie[1].place,
                       "no start time or index tells whether this launch is before or after that of " + tie->place);
    return std::move(launches_);
  }

 private:
  void add(const CsvReader& table, const CsvRow& row, const std::string& place, int64_t index) {
    const auto cell = [&](LaunchColumn column) {
      const std::string text = columns_[column] ? row.cells[*columns_[column]] : "";
      return same_name(text, "NA") ? "" : text;
    };
    const auto number = [&](LaunchColumn column) { return table.measurement(cell(column)).value_or(0); };
    const auto is_ours = [&](LaunchColumn column) { return lower_case(cell(column)).starts_with(lower_case(kernel_)); };
    const std::string name = cell(columns_[LaunchColumn::name] ? LaunchColumn::name : LaunchColumn::type);
    if (kernels_.size() < kMostProfiledLaunches) ++kernels_[name];
    if (!is_ours(LaunchColumn::name) && !is_ours(LaunchColumn::type)) return;
    expect_at_most(launches_.size() + 1, kMostProfiledLaunches, "launches");
    if (number(LaunchColumn::duration) == 0) throw InputError("the launch has no duration");
    devices_.insert(cell(LaunchColumn::device));
    const double frequency = number(LaunchColumn::frequency);
    launches_.push_back({place, number(LaunchColumn::duration),
                         static_cast<int64_t>(std::min<double>(number(LaunchColumn::blocks), limits::kMaxSize)),
                         frequency != 0 && frequency < number(LaunchColumn::rated_frequency),
                         columns_[LaunchColumn::rated_frequency].has_value(),
                         columns_[LaunchColumn::start] ? start_in(table.plain_number(cell(LaunchColumn::start)))
                                                       : ProfiledLaunch::Start{index, ""}});
  }

  std::string kernel_, encoding_;
  EnumArray<LaunchColumn, std::optional<size_t>, kLaunchColumns.size()> columns_;
  std::map<std::string, int64_t> kernels_;
  std::set<std::string> devices_;
  std::vector<ProfiledLaunch> launches_;
};

void read_folder(const std::string& folder, LaunchList& launches) {
  std::set<std::filesystem::path> single_launches, whole_runs;
  size_t seen = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(
           folder, std::filesystem::directory_options::skip_permission_denied)) {
    expect_at_most(++seen, kMostFilesSearched, "files", folder);
    const std::string name = lower_case(entry.path().filename().string());
    if (!name.ends_with(".csv")) continue;
    if (name.starts_with("opbasicinfo")) single_launches.insert(entry.path());
    if (name.starts_with("op_summary") || name.starts_with("kernel_details")) whole_runs.insert(entry.path());
  }
  for (const std::filesystem::path& file : single_launches) {
    int64_t index = 0;
    launches.read(file.string(), spells(file.parent_path().filename().string(), index) ? index : 0);
  }
  if (!single_launches.empty()) return;
  if (whole_runs.size() == 1) return launches.read(whole_runs.begin()->string());
  throw InputError(folder, whole_runs.empty()
                               ? "it holds no OpBasicInfo, op_summary or kernel_details file"
                               : "it holds several captures; name one, such as " + whole_runs.begin()->string());
}

}  // namespace

std::vector<ProfiledLaunch> read_launches(const std::string& path, const std::string& kernel,
                                          const std::string& encoding) {
  LaunchList launches(kernel, encoding);
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
    read_folder(path, launches);
  } else {
    launches.read(path);
  }
  return launches.in_order(source_name(path));
}

}  // namespace tilingcalc

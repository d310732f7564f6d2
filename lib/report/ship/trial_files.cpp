#include "tilingcalc/report/ship/trial_files.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/timings/manifest.hpp"
#include "tilingcalc/report/record_csv.hpp"
#include "tilingcalc/report/ship/cpp_text.hpp"
#include "tilingcalc/report/sweep/row_words.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

constexpr std::string_view kCandidateType = R"(
struct TilingCandidate {
  uint32_t block_dim;
  uint64_t tiling_key;
  uint64_t workspace_size;
  int32_t tiling[50];  // the 200 bytes of TCubeTiling
};

static const TilingCandidate kCandidates[] = {
)";

std::string candidate_code(const Record& row, size_t launch) {
  std::vector<std::string> values;
  values.reserve(kFields.size());
  for (const Field field : kFields) values.push_back(std::to_string((*row.tiling)[field]));
  std::string title = fmt::format("Launch {}:", launch);
  append_word(title, name_in(row));
  append_word(title,
              fmt::format("{} on {}, base block {}.", shape_text(row.request), row.soc, block_text(row, kBaseFields)));
  return fmt::format("    {}    {{{}, {}u, {}u, {{{}}}}},\n", comment_line(title), *row.block_dim, *row.tiling_key,
                     row.workspace_sizes->at(0), join(values));
}

}  // namespace

std::vector<TrialFile> trial_files(std::span<const Record> records) {
  std::vector<Record> rows = with_ranks(records);
  std::vector<TrialFile> files;
  std::string array(kCandidateType);
  for (size_t launch = 0; launch < rows.size(); ++launch) {
    Record& row = rows[launch];
    files.push_back({fmt::format("{:04}.bin", launch), to_bytes(*row.tiling)});
    array += candidate_code(row, launch);
    Value own;
    own.add(kLaunchColumn, launch);
    own.add("file", files.back().name);
    own.add("name", name_in(row));
    own.add(extra::kRank, *row.extras.find(extra::kRank));
    own.add(extra::kMeasured, "");
    row.extras = std::move(own);
  }
  array += fmt::format("}};\nstatic const uint32_t kCandidateCount = {};\n", rows.size());
  files.push_back(
      {"candidates.h", comment_line("Tilings to time, in the order of manifest.csv. Written by tilingcalc.") +
                           guarded("#include <stdint.h>\n\n", array)});

  std::vector<Column> columns = extra_columns(rows);
  std::ranges::move(csv_columns(), std::back_inserter(columns));
  std::string manifest;
  append_csv_header(manifest, columns);
  for (const Record& row : rows) append_csv_row(manifest, columns, row);
  files.push_back({"manifest.csv", std::move(manifest)});
  return files;
}

}  // namespace tilingcalc

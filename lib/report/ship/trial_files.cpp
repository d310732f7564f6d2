#include "tilingcalc/report/ship/trial_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/timings/manifest.hpp"
#include "tilingcalc/report/record_csv.hpp"
#include "tilingcalc/report/ship/cpp_text.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

// This is more than twice the L2 of any chip, so L2 has lost an address by the time that the ring comes back to it.
constexpr int64_t kRingBytes = int64_t{512} << 20;
constexpr int64_t kInputAlignment = 512;

constexpr std::string_view kCandidateType = R"(
struct TilingCandidate {
  uint32_t block_dim;
  uint64_t tiling_key;
  uint64_t workspace_size;
  int32_t tiling[50];  // the 200 bytes of TCubeTiling
  uint64_t a_bytes, b_bytes;  // room for A and for B
  bool is_cold;  // the manifest says that the inputs are not in L2
};

static const TilingCandidate kCandidates[] = {
)";

constexpr std::string_view kInputPool = R"(
// Allocate kInputPoolBytes on the device for the inputs of all launches.
static const uint64_t kInputRingBytes = {}u;
static const uint64_t kInputPoolBytes = {}u;

// Gives the offset of the next launch's A in that pool; its B follows after a_bytes. Cold launches go round a ring that
// is far larger than L2, so none finds its inputs there. Warm ones share the place behind it. Start `cursor` at 0.
static inline uint64_t next_input_offset(const TilingCandidate& candidate, uint64_t& cursor) {{
  if (!candidate.is_cold) return kInputRingBytes;
  const uint64_t bytes = candidate.a_bytes + candidate.b_bytes;
  if (cursor + bytes > kInputRingBytes) cursor = 0;
  cursor += bytes;
  return cursor - bytes;
}}
)";

// Gives enough room for the input in any format, with the padding of NZ.
int64_t input_bytes(const Record& row, Side side) {
  constexpr int64_t kWidestFractal = 64, kBeyondAnyMemory = int64_t{1} << 50;
  const bool is_a = side == Side::a;
  const Tiling& tiling = *row.tiling;
  const int64_t matrices = std::max(row.request.get(kSideKeys[side].batch), is_a ? 1 : row.request.get(Key::groups));
  const int64_t elements = product(std::max<int64_t>(1, matrices), round_up(is_a ? tiling.M : tiling.N, kWidestFractal),
                                   round_up(is_a ? tiling.Ka : tiling.Kb, kWidestFractal));
  const int64_t bytes = tilingcalc::bytes_of(elements, bits_of(row.request.get<Dtype>(kSideKeys[side].dtype)));
  return round_up(std::min(bytes, kBeyondAnyMemory), kInputAlignment);
}

std::string candidate_code(const Record& row, size_t launch) {
  const auto values = texts_of(kFields, [&](Field field) { return std::to_string((*row.tiling)[field]); });
  std::string title = fmt::format("Launch {}:", launch);
  append_word(title, name_in(row));
  append_word(title, fmt::format("{} on {}, base block {}.", shape_text(row.request), row.soc,
                                 block_text(*row.tiling, kBaseFields)));
  return fmt::format("    {}    {{{}, {}u, {}u, {{{}}}, {}u, {}u, {}}},\n", comment_line(title), *row.block_dim,
                     *row.tiling_key, row.workspace_sizes->at(0), join(values), input_bytes(row, Side::a),
                     input_bytes(row, Side::b), row.request.get<L2State>(Key::l2) == L2State::cold);
}

}  // namespace

std::vector<TrialFile> trial_files(std::span<const Record> records) {
  std::vector<Record> rows = with_ranks(records);
  std::vector<TrialFile> files;
  std::string array(kCandidateType);
  int64_t largest = 0;
  for (size_t launch = 0; launch < rows.size(); ++launch) {
    Record& row = rows[launch];
    files.push_back({fmt::format("{:04}.bin", launch), to_bytes(*row.tiling)});
    array += candidate_code(row, launch);
    largest = std::max(largest, input_bytes(row, Side::a) + input_bytes(row, Side::b));
    Value own;
    own.add(kLaunchColumn, launch);
    own.add("file", files.back().name);
    own.add("name", name_in(row));
    own.add(extra::kRank, row.extras[extra::kRank]);
    own.add(extra::kMeasured, "");
    row.extras = std::move(own);
  }
  array += fmt::format("}};\nstatic const uint32_t kCandidateCount = {};\n", rows.size());
  array += fmt::format(kInputPool, kRingBytes + 2 * largest, kRingBytes + 3 * largest);
  files.push_back(
      {"candidates.h", comment_line("Tilings to time, in the order of manifest.csv. Written by tilingcalc.") +
                           guarded("#include <stdint.h>\n\n", array)});

  std::vector<Column> columns = extra_columns(rows);
  std::ranges::move(csv_columns(), std::back_inserter(columns));
  files.push_back({"manifest.csv", csv_rows(columns).whole(rows)});
  return files;
}

}  // namespace tilingcalc

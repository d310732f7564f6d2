#include "calibrate/samples.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <optional>

#include "common/data_table.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc::tools {
namespace {

bool mentions(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

int32_t size_in(const DataRow& row, const std::string& column) try {
  return narrow(parse_integer(row[column], 1, limits::kMaxSize));
} catch (const InputError& error) {
  throw InputError(column, error.what());
}

double time_in(const DataRow& row, const std::string& column) {
  double time = 0;
  if (!spells(row[column], time) || !std::isfinite(time) || time <= 0) {
    throw InputError(column, "expected a positive number of microseconds");
  }
  return time;
}

// Where a source names no part, the commonest one with its cores and clock.
std::string part_of(const DataRow& row) {
  std::string soc = row["soc"];
  if (soc == "Ascend950" || soc == "Ascend950PR") return "Ascend950PR_9589";
  if (soc.starts_with("310P")) return mentions(soc, "10-core") ? "Ascend310P1" : "Ascend310P3";
  if (mentions(soc, "-class")) return soc.substr(0, soc.find("-class"));
  if (!soc.starts_with("A2") && !soc.starts_with("A3")) return soc;
  if (mentions(soc, "20-core") || row["usedCoreNum"] == "20")
    return row["clock_mhz"] == "1650" ? "Ascend910B4" : "Ascend910B3";
  return mentions(soc, "1850") ? "Ascend910B1" : "Ascend910B2";
}

// It has no matmul yet.
Sample sample_of(const DataRow& row) {
  Sample sample;
  sample.chip = std::make_shared<Profile>(*chip_named(part_of(row)).profile);
  sample.measured_us = time_in(row, "time_us");
  if (!row["clock_mhz"].empty()) sample.chip->clock_mhz = parse_integer(row["clock_mhz"], 1, 10'000);
  for (const char* column : {"dtype_a", "m", "n", "k", "trans_a", "trans_b"}) sample.group += row[column] + " ";
  return sample;
}

Request cyclic(const DataRow& row, L2State l2) {
  return row.request().set(Key::distribution, Distribution::cyclic).set(Key::l2, l2);
}

Sample searched(const DataRow& row, const Request& request) {
  Sample sample = sample_of(row);
  sample.add(to_problem(request, sample.chip));
  return sample;
}

// Fields that the source omits take the vendor's recommended values: double buffers, and windows of 4 along K.
Sample with_tiling(const DataRow& row, const Request& request) {
  Sample sample = sample_of(row);
  const Problem problem = to_problem(request, sample.chip);
  FieldSet known;
  Tiling tiling = row.tiling(known);
  const auto assume = [&](Field field, int64_t value) {
    if (!known.contains(field)) tiling[field] = narrow(value);
    if (tiling[field] <= 0) throw InputError(name_of(field), "expected a positive number");
  };
  for (const Axis axis : kAxes) {
    assume(kBaseFields[axis], 0);
    assume(kSingleFields[axis], axis == Axis::k ? problem.size[axis] : tiling.base(axis));
  }
  for (const SideFields& fields : kSideFields) {
    assume(fields.step, 1);
    assume(fields.step_k, known.contains(fields.depth) ? tiling[fields.depth] / 2 : 4);
    assume(fields.depth, product(2, tiling[fields.step], tiling[fields.step_k]));
    assume(fields.db_l0, 2);
  }
  assume(Field::dbL0C, 1);
  assume(Field::usedCoreNum, cores_for(problem, tiling));
  // The sources count cube cores in mix mode too.
  tiling.usedCoreNum = narrow(tiling.usedCoreNum * sample.chip->cores_per_cube(problem.mode));
  sample.add(problem, &tiling);
  return sample;
}

// The split-K kernels have loops of their own, which TCubeTiling does not describe.
std::optional<Sample> from_sweep(const DataRow& row) {
  if (row["v3_kernel"] != "BASE" && row["v3_kernel"] != "BL1_FULL_LOAD") return std::nullopt;
  Sample sample = with_tiling(row, cyclic(row, L2State::warm));
  sample.default_us = time_in(row, "default_time_us");
  return sample;
}

// Each is one profiled launch, and where a pipe time shows the read rate it is that of device memory: cold.
std::optional<Sample> from_api(const DataRow& row) {
  if (row["kernel"] != "Matmul API" || row["time_us"].empty() || row["singleCoreM"].empty() || row["baseM"].empty()) {
    return std::nullopt;
  }
  const std::string variant = row["variant"];
  Request request = row.request().set(Key::l2, L2State::cold);
  if (mentions(variant, "NORM")) request.set(Key::kernel_template, Template::norm);
  if (mentions(variant, "nbuffer33")) request.set(Key::schedule, Schedule::nbuffer33);
  if (mentions(variant, "mix")) request.set(Key::mode, Mode::mix);
  Sample sample = with_tiling(row, request);
  sample.group = row["soc"] + " " + row["case"] + " " + row["time_kind"];
  return sample;
}

// L2 is never flushed, so weights that fit it together stay there.
L2State state_with(const DataRow& row, int64_t weights, Dtype dtype) {
  return bytes_of(weights, bits_of(dtype)) > chip_named(part_of(row)).profile->l2_size ? L2State::cold : L2State::warm;
}

// The benchmark takes six copies of the weights in turn.
Request linear_request(const DataRow& row) {
  constexpr int64_t kWeightCopies = 6;
  const Request request = row.request();
  return cyclic(row, state_with(row, product(kWeightCopies, request.get(Key::n), request.get(Key::k)),
                                request.get<Dtype>(Key::dtype_b)));
}

std::optional<Sample> from_linear(const DataRow& row) { return searched(row, linear_request(row)); }

// A pass on the vector cores takes about 9 us, and its bytes at the rate of device memory.
double vector_pass_us(int64_t bytes) { return 9 + static_cast<double>(bytes) / 1400e3; }

// The time includes quantising A from 16 bits to 8.
std::optional<Sample> from_w8a8(const DataRow& row) {
  Sample sample = searched(row, linear_request(row).set(Key::per_token, true));
  sample.other_us = vector_pass_us(product(size_in(row, "m"), size_in(row, "k"), 3));
  return sample;
}

// An expert MLP is two grouped matmuls, SwiGLU and a weighted sum; int8 adds a copy and two quantisations. With under
// four rows to an expert, the time depends on one unrecorded draw of the routing.
std::optional<Sample> from_moe(const DataRow& row) {
  const int64_t tokens = size_in(row, "tokens"), hidden = size_in(row, "hidden"), inner = size_in(row, "intermediate");
  const int64_t experts = size_in(row, "experts"), groups = size_in(row, "local_experts"),
                routed = tokens * size_in(row, "top_k");
  if (routed < 4 * experts) return std::nullopt;
  const int64_t rows = routed * groups / experts;
  Request request = parse_request(fmt::format("dtype={} dtype_c=bf16 format_b={}", row["dtype"], row["format_b"]));
  const auto dtype = request.get<Dtype>(Key::dtype);
  request.set(Key::m, rows).set(Key::groups, groups).set(Key::per_token, is_integer(dtype));
  request.set(Key::l2, state_with(row, product(3, groups, hidden, inner), dtype));

  Sample sample = sample_of(row);
  sample.shape = row["model"];
  sample.group = fmt::format("{} {} {} {}", row["model"], row["dtype"], groups, tokens);
  sample.add(to_problem(request.set(Key::k, hidden).set(Key::n, 2 * inner), sample.chip));
  sample.add(to_problem(request.set(Key::k, inner).set(Key::n, hidden), sample.chip));
  sample.other_us = vector_pass_us(6 * rows * inner) + vector_pass_us(2 * (rows + tokens) * hidden);
  if (is_integer(dtype)) {
    sample.other_us +=
        vector_pass_us(4 * rows * hidden) + vector_pass_us(3 * rows * hidden) + vector_pass_us(3 * rows * inner);
  }
  return sample;
}

// The vendor's operator splits K when that pays.
std::optional<Sample> from_aclnn(const DataRow& row) {
  return searched(row, cyclic(row, L2State::warm).set(Key::split_k, true).set(Key::deterministic, true));
}

// catlass gives its L1 tile in place of steps.
std::optional<Sample> from_other_kernel(const DataRow& row) {
  if (row["baseM"].empty()) return searched(row, cyclic(row, L2State::cold));
  DataRow stepped = row;
  if (!row["l1K"].empty()) {
    stepped.cells["stepKa"] = stepped.cells["stepKb"] = std::to_string(size_in(row, "l1K") / size_in(row, "baseK"));
  }
  return with_tiling(stepped, cyclic(row, L2State::cold));
}

// The plain int8 kernel, whose C the vector cores scale. The others have loops of their own.
std::optional<Sample> from_int8_kernel(const DataRow& row) {
  if (!mentions(row["kernel"], "12_quant_matmul")) return std::nullopt;
  DataRow scaled = row;
  scaled.cells["per_token"] = "1";
  return from_other_kernel(scaled);
}

// The 950's kernel that writes C as the Matmul API does.
std::optional<Sample> from_950_kernel(const DataRow& row) {
  return mentions(row["kernel"], "fixpipe to GM") ? from_other_kernel(row) : std::nullopt;
}

// The vendor's operator writes whole fractals of C, which the Matmul API needs N padded for.
std::optional<Sample> from_310p(const DataRow& row) {
  const L2State l2 = row["weights_in_l2"] == "1" ? L2State::warm : L2State::cold;
  return searched(
      row,
      cyclic(row, l2).set(Key::n, round_up(size_in(row, "n"), kFractal)).set(Key::cores, size_in(row, "usedCoreNum")));
}

// Layers of a running model, whose weights do not stay in L2.
std::optional<Sample> from_profiler(const DataRow& row) { return searched(row, cyclic(row, L2State::cold)); }

// Layers of running models and a benchmark loop, whose C has the type of the inputs. A grouped row gives the capacity
// of a buffer, and not the rows that were computed.
std::optional<Sample> from_layers(const DataRow& row) {
  if (!row["groups"].empty()) return std::nullopt;
  DataRow layer = row;
  layer.cells["soc"] = row["soc_assumed"];
  layer.cells["time_us"] = row["measured_us"];
  layer.cells["dtype_a"] = layer.cells["dtype_c"] = row["dtype"];
  Request request = layer.request().set(Key::distribution, Distribution::cyclic);
  if (mentions(row["source"], "loop")) request.set(Key::l2, L2State::warm);
  return searched(layer, request);
}

// There are too few of these to fit anything to. A weight that was repeated or just gathered is in L2.
std::optional<Sample> from_weight_only(const DataRow& row) {
  DataRow layer = row;
  if (row["soc"] == "unstated") layer.cells["soc"] = "910B2";
  layer.cells["time_us"] = row["measured_us"];
  layer.cells["dtype_b"] = "int" + row["weight_bits"];
  layer.cells["antiquant_group"] = row["group_size"];
  const bool is_warm =
      row["method"] == "loop" || mentions(row["note"], "repeated") || mentions(row["note"], "gathered");
  return searched(layer, layer.request().set(Key::l2, is_warm ? L2State::warm : L2State::cold));
}

struct File {
  const char* name;
  Source source;
  std::optional<Sample> (*read)(const DataRow&);
};

constexpr std::array kFiles{File{"910b3-tiling-sweep.csv", Source::sweep, from_sweep},
                            File{"matmul-api-tuning-cases.csv", Source::api, from_api},
                            File{"24core-linear-bf16.csv", Source::linear, from_linear},
                            File{"910b3-aclnn-default.csv", Source::aclnn, from_aclnn},
                            File{"catlass-cases.csv", Source::other_kernels, from_other_kernel},
                            File{"pto-gemm-cases.csv", Source::other_kernels, from_other_kernel},
                            File{"profiler-pipe-times.csv", Source::profiler, from_profiler},
                            File{"24core-linear-w8a8.csv", Source::w8a8, from_w8a8},
                            File{"catlass-int8-and-950.csv", Source::int8, from_int8_kernel},
                            File{"catlass-int8-and-950.csv", Source::other_kernels, from_950_kernel},
                            File{"24core-moe.csv", Source::moe, from_moe},
                            File{"model-layers.csv", Source::layers, from_layers},
                            File{"weight-only.csv", Source::weight_only, from_weight_only},
                            File{"310p-pipe-times.csv", Source::on_310p, from_310p}};

// A source's say in the fit, however many rows it has. Those with other kernels in their times have less.
constexpr EnumArray<Source, double, kSourceCount> kSay{{3, 1, 3, 1, 0.25, 0.25, 1, 0.25, 0.5, 1, 0, 0.25}};

// A shape timed with many tilings counts for more than one timed once, but not in proportion.
void weigh(std::vector<Sample>& samples) {
  std::map<std::pair<Source, std::string>, double> group_sizes;
  for (const Sample& sample : samples) ++group_sizes[{sample.source, sample.group}];
  EnumArray<Source, double, kSourceCount> totals{};
  for (Sample& sample : samples) {
    sample.weight = 1 / std::sqrt(group_sizes[{sample.source, sample.group}]);
    totals[sample.source] += sample.weight;
  }
  for (Sample& sample : samples) sample.weight *= kSay[sample.source] / totals[sample.source];
}

}  // namespace

double Sample::unconverted_us() const {
  Observation plain{chip, matmuls, measured_us, other_us};
  plain.matmuls.front().problem.nd2nz = false;
  return plain.estimated_us();
}

std::vector<Sample> read_samples(const std::string& folder) {
  std::vector<Sample> samples;
  for (const File& file : kFiles) {
    const std::string path = folder + "/" + file.name;
    const size_t before = samples.size();
    for (const DataRow& row : read_data(path)) try {
        std::optional<Sample> sample = file.read(row);
        if (!sample) continue;
        sample->source = file.source;
        sample->place = fmt::format("{}:{}", file.name, row.line);
        samples.push_back(std::move(*sample));
      } catch (const InputError& error) {
        throw InputError(place_in(path, row.line), error.what());
      }
    if (samples.size() == before) throw InputError(path, "no row has a timing that can be used");
  }
  weigh(samples);
  return samples;
}

}  // namespace tilingcalc::tools

// The faults that the vendor's kernel is known to have, as the replay finds them without the rules.

#include <map>
#include <random>

#include "replay_cases.hpp"
#include "requests.hpp"
#include "support/catch.hpp"
#include "tilingcalc/matmul/replay/replay.hpp"

using namespace tilingcalc;

namespace {

// Later settings and fields replace earlier ones.
Replay replay_by_hand(const std::string& settings, const std::string& fields) {
  const Problem problem = test::problem_of(settings);
  return replay(problem, test::tiling_of(problem, "baseM=16 baseN=16 baseK=64 " + fields));
}

const std::string kMxInputs = "soc=950 mx dtype=fp8_e5m2 ";

std::string with_m_factor(int64_t factor) {
  return " mxTypePara=" + std::to_string(mx_type_para({{{{1, factor}, {1, 1}}}}));
}

}  // namespace

TEST_CASE("each fault of the kernel shows in the replay, and its neighbour is exact") {
  struct Case {
    std::string settings, fields, fault, mended_fields, mended_settings{};
  };
  const std::string other_product = "the plain product has";
  const Case broken = GENERATE_COPY(values<Case>({
      {"m=16 n=144 k=64 dtype=int8 trans_b", "baseN=48 stepN=2 depthB1=4", other_product, "baseN=64"},
      {"m=1 n=16 k=8192 dtype=fp32 format_a=vector trans_b", "baseK=512 stepKa=16 depthA1=16", "L1 has",
       "stepKa=8 depthA1=8"},
      {"m=384 n=32 k=128 template=norm schedule=outer", "baseM=192 baseK=128 stepN=2 depthB1=2", "L0A", "baseM=128"},
      {"m=384 n=16 k=128 template=norm schedule=outer", "singleCoreM=192 baseM=192 baseK=128 stepN=2 depthB1=2", "L0A",
       "usedCoreNum=2"},
      {"m=1 n=17 k=17 dtype=int8 batch=2 batch_num=2", "", "inside a fractal", "baseN=32"},
      {"soc=950 m=6 n=171 k=11 template=norm schedule=outer bias",
       "baseM=96 baseN=80 baseK=16 stepM=2 stepN=3 stepKa=37 stepKb=9 depthA1=148 depthB1=27", "left for the bias",
       "iterateOrder=1"},
      {"m=16 n=112 k=17 trans_b dtype_c=fp16 format_c=nd_align", "singleCoreN=56 usedCoreNum=2", "is widened to 16",
       "singleCoreN=64"},
      {kMxInputs + "m=64 n=16 k=64", "dbL0C=2" + with_m_factor(1), "overruns its buffer in L0C", "baseN=32"},
      {kMxInputs + "m=16 n=16 k=96 trans_b split_k", "singleCoreK=48 usedCoreNum=2" + with_m_factor(1), other_product,
       "singleCoreK=64"},
      {kMxInputs + "m=80 n=32 k=64 trans_b", with_m_factor(2), "was never released", with_m_factor(5)},
      {kMxInputs + "m=64 n=16 k=128 trans_b template=norm", "stepM=2 depthA1=2 iterateOrder=1", "scale cache keeps 2",
       "depthA1=4"},
      {"m=16 n=16 k=16 batch=3 batch_num=3", "BatchNum=0", "BatchNum 0", "BatchNum=3"},
      {"m=512 n=512 k=128 batch=4 batch_num=4", "baseM=128 baseN=128", "L1 has", "BatchNum=1"},
      {"m=16 n=48 k=8 dtype=fp32 trans_b batch=3 batch_num=3", "singleCoreN=16 usedCoreNum=3", other_product,
       "singleCoreN=48"},
      {"m=16 n=16 k=112 dtype=int8 batch=3 batch_num=3", "baseN=32", other_product, "", "k=113"},
      {"m=1024 n=53 k=57 dtype=int8 trans_b batch=4 batch_num=4", "baseM=128", other_product, "BatchNum=2"},
      {"soc=310p m=16 n=16 k=64 trans_b dtype_c=fp16", "singleCoreN=8 usedCoreNum=2", "is widened to 16",
       "singleCoreN=16"},
      {"soc=310p m=16 n=32 k=32 dtype=int8 trans_b dtype_c=int8 dequant=scalar",
       "singleCoreN=16 usedCoreNum=2 baseN=32", "is widened to 32", "singleCoreN=32"},
      {"soc=310p m=16 n=16 k=64 dtype=int8", "baseN=32", other_product, "baseK=32"},
      {"soc=310p m=16 n=64 k=48 dtype=int8 format_b=nz", "baseN=64", other_product, "baseN=32"},
      {"soc=310p m=32 n=32 k=4096 dtype=int8 format_b=nz", "baseN=32 stepKb=64 depthB1=64", "left for transposing B",
       "stepKb=32"},
      {"m=16 n=48 k=32 format_b=nz", "singleCoreN=24 usedCoreNum=2 baseN=32", other_product, "singleCoreN=32"},
  }));
  INFO(broken.settings << " " << broken.fields);
  const Replay replayed = replay_by_hand(broken.settings, broken.fields);
  CHECK(replayed.result == ReplayResult::wrong);
  CHECK_THAT(replayed.fault, has(broken.fault));

  const Replay mended =
      replay_by_hand(broken.settings + " " + broken.mended_settings, broken.fields + " " + broken.mended_fields);
  INFO(mended.fault << join(mended.unchecked));
  CHECK(mended.result == ReplayResult::exact);

  // A shape that is too large to multiply must show the fault too.
  const Problem problem = test::problem_of(broken.settings);
  const Tiling tiling = test::tiling_of(problem, "baseM=16 baseN=16 baseK=64 " + broken.fields);
  CHECK(replay(problem, tiling, {.multiplications = 0}).result == ReplayResult::wrong);
}

TEST_CASE("what the replay does not model is named, and is never exact") {
  struct Case {
    std::string settings, fields, unchecked;
  };
  const Case open = GENERATE(values<Case>({
      {"soc=310p m=16 n=24 k=16 trans_b", "", "ragged tail of a 32-bit C"},
      {kMxInputs + "m=144 n=16 k=64 trans_b", "stepM=2 depthA1=4" + with_m_factor(2), "second window of scales"},
      {kMxInputs + "m=16 n=16 k=64 trans_b trans_scale_a", with_m_factor(1), "scales that are not ND"},
      {"m=16 n=16 k=16 batch=2", "", "a plain Matmul looped over the matrices"},
      {"m=16 n=16 k=16 batch=2 batch_num=2 batch_layout=sbngd", "", "this batch layout"},
      {"m=16 n=16 k=64 dtype=int8 trans_b sparse", "", "sparse"},
      {"m=16 n=16 k=16 pos_a=tscm", "", "inputs in UB or L1"},
      {"soc=310b m=16 n=16 k=16", "", "converting ND in UB"},
  }));
  INFO(open.settings << " " << open.fields);
  const Replay replayed = replay_by_hand(open.settings, open.fields);
  INFO(replayed.fault);
  CHECK(replayed.result == ReplayResult::partial);
  CHECK_THAT(join(replayed.unchecked), has(open.unchecked));
}

TEST_CASE("no random tiling that the rules convict of a fault of the kernel is exact") {
  // These rules refuse no harmless corner.
  std::map<std::string, int> convicted{{"int8-step-n", 0}, {"outer-l0", 0},     {"nd-align-cut", 0},
                                       {"mx-l0c", 0},      {"mx-split-k", 0},   {"mx-norm-scale", 0},
                                       {"batch-cut", 0},   {"batch-int8-k", 0}, {"310p-c32", 0},
                                       {"310p-c16", 0},    {"310p-c8", 0},      {"310p-int8-b", 0}};
  const std::vector<std::string> modes{"dtype=int8 trans_b",
                                       "dtype=fp32 template=norm schedule=outer k=128",
                                       "dtype_c=fp16 format_c=nd_align",
                                       kMxInputs,
                                       kMxInputs + "trans_b split_k",
                                       kMxInputs + "trans_b template=norm",
                                       "dtype=int8 batch=3 batch_num=3",
                                       "dtype=int8 trans_a trans_b batch=2 batch_num=1",
                                       "soc=310p",
                                       "soc=310p dtype_c=fp16",
                                       "soc=310p dtype=int8 dtype_c=int8 dequant=scalar",
                                       "soc=310p dtype=int8 format_c=nz"};
  std::mt19937 engine(13);
  const auto up_to = [&](int64_t most) { return narrow(1 + static_cast<int64_t>(engine() % most)); };
  for (int round = 0; round < 3000; ++round) {
    std::string settings;
    for (const char* size : {"m=", "n=", "k="}) settings += size + std::to_string(8 * up_to(24)) + " ";
    settings += modes[round % modes.size()];
    const Problem problem = test::problem_of(settings);
    Tiling tiling = test::tiling_of(problem, "");
    for (const Axis axis : kAxes) {
      const int32_t units = up_to(2);
      tiling[kBaseFields[axis]] = axis == Axis::k ? 64 * units : 16 * up_to(units == 1 ? 2 : 6);
      if (axis != Axis::k || problem.split_k)
        tiling[kSingleFields[axis]] = narrow(ceil_div(problem.size[axis], up_to(2)));
    }
    for (const SideFields& fields : kSideFields) {
      tiling[fields.step] = up_to(3);
      tiling[fields.step_k] = narrow(k_blocks(tiling));
      tiling[fields.depth] =
          problem.kernel_template == Template::norm ? up_to(6) : tiling[fields.step] * tiling[fields.step_k] * up_to(2);
    }
    tiling.iterateOrder = up_to(2) - 1;
    tiling.dbL0C = up_to(2);
    tiling.mxTypePara = mx_type_para({{{{1, up_to(3)}, {1, up_to(3)}}}});
    const ReplayResult result = replay(problem, tiling).result;
    for (const Finding& finding : judge(problem, tiling).findings) {
      const auto rule = convicted.find(finding.rule);
      if (rule == convicted.end()) continue;
      INFO(settings << " " << test::chosen_fields_text(tiling) << ": " << finding.message);
      CHECK(result != ReplayResult::exact);
      ++rule->second;
    }
  }
  for (const auto& [rule, count] : convicted) {
    INFO(rule);
    CHECK(count > 0);
  }
}

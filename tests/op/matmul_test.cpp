#include "tilingcalc/op/matmul.hpp"

#include "common/random_requests.hpp"
#include "support/catch.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/op/builtin_matmul.hpp"
#include "tilingcalc/op/launch.hpp"
#include "tilingcalc/op/matmul_description.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/target.hpp"

using namespace tilingcalc;

namespace {

Record record_of(const std::string& settings) { return run_matmul(parse_request(settings)); }

}  // namespace

TEST_CASE("nothing of a request is lost on its way through the contexts and the setters") {
  tools::RandomRequests requests(5);
  for (int i = 0; i < 1500; ++i) {
    const Request request = requests.next();
    CAPTURE(tools::settings_text(request));
    const Answer direct = solve(to_problem(with_batch_folded(request), target_of(request).chip));
    const Record record = run_matmul(request);
    // The largest shapes have a tiling, but no device has room for their workspace.
    if (std::ranges::count(record.findings, "workspace-size", &Finding::rule) != 0) continue;
    REQUIRE((record.status == Status::ok) == direct.best.has_value());
    REQUIRE(record.findings.size() == direct.findings.size());
    if (!direct.best) continue;
    REQUIRE(record.tiling == direct.best->tiling);
    REQUIRE(record.estimate->time_us == direct.best->estimate.time_us);
    REQUIRE(*record.tiling_key < uint64_t{1} << 53);
    REQUIRE(run_matmul(record.request).tiling == record.tiling);
  }
}

TEST_CASE("the built-in operator can be launched like any other") {
  register_builtin_matmul();
  OpDescription op = describe_matmul(with_defaults(parse_request("m=4096 n=4096 k=512 trans_b")));
  const LaunchResult result = launch(op, find_profile("310p"), R"({"hardware_info": {"CORE_NUM": 2}})");
  CHECK(result.set.block_dim == 2U);
  CHECK(result.set.tiling_key == 8U);
  CHECK(result.workspace_sizes == std::vector<uint64_t>{2 << 20});
  CHECK(tiling_from_bytes(result.tiling_data).Kb == 512);

  op.inputs[1][0].origin_shape = {4096, 500};
  CHECK_FALSE(launch(op, find_profile("310p")).ok());
}

TEST_CASE("in mix mode the block dim counts the cube cores that the vector cores share") {
  for (const auto& [used, block_dim] : {std::pair{40, 20U}, {20, 10U}, {3, 2U}, {1, 1U}}) {
    const Record record =
        record_of("soc=910b3 mode=mix n=64 k=64 single_n=64 single_m=64 m=" + std::to_string(64 * used));
    CHECK(record.resolved->cores == 40);
    CHECK(record.tiling->usedCoreNum == used);
    CHECK(record.block_dim == block_dim);
  }
  const Record coupled = record_of("soc=310p mode=mix m=4096 n=4096 k=4096");
  CHECK(coupled.block_dim == static_cast<uint32_t>(coupled.tiling->usedCoreNum));
}

TEST_CASE("a workspace beyond 32 bits is itemised exactly") {
  const Record record = record_of("m=8192 n=8192 k=18432 single_k=1024 split_k deterministic");
  CHECK(record.workspace_parts->op == uint64_t{9} << 29);
  CHECK(record.workspace_parts->system == 16 << 20);
  CHECK(record.workspace_sizes == std::vector<uint64_t>{(uint64_t{9} << 29) + (16 << 20)});
  CHECK(record_of("m=8192 n=8192 k=18432 single_k=1024 split_k").workspace_parts->op == 0);
}

TEST_CASE("each kernel variant has its own key, which reads back in words") {
  for (const auto& [settings, key, words] : std::initializer_list<std::tuple<const char*, uint64_t, const char*>>{
           {"", 0, "MDL + cube"},
           {"template=norm mode=mix", 3, "Norm + mix"},
           {"trans_a trans_b bias", 28, "MDL + cube + A transposed + B transposed + bias"},
           {"split_k single_k=32 deterministic", 96, "MDL + cube + split-K + deterministic"},
           {"distribution=cyclic batch=2", 385, "Norm + cube + cyclic + batch loop"},
           {"batch=2 batch_num=2", (uint64_t{1} << 50) + 1, "Norm + cube + IterateBatch"},
           {"dtype=int8 dtype_c=fp16 dequant=tensor", 0x1332000,
            "MDL + cube + dequant tensor + A int8 + B int8 + C float16"},
           {"format_b=nz pos_a=vecout", 0x10400000002, "MDL + mix + B NZ + A in VECOUT"},
           {"org_ka=65536", uint64_t{1} << 49, "MDL + cube + intrinsicsCheck"}}) {
    const Record record = record_of(std::string("m=64 n=64 k=64 ") + settings);
    CHECK(record.tiling_key == key);
    CHECK(record.kernel == words);
  }
}

TEST_CASE("a long ND row draws a note, except on chips that need no option for it") {
  CHECK_THAT(record_of("soc=910b1 m=16 n=16 k=65536").notes.at(0), has("intrinsicsCheck"));
  CHECK(record_of("soc=910b1 m=16 n=16 k=65535").notes.empty());
  CHECK(record_of("soc=950pr_9589 m=16 n=16 k=65536").notes.empty());
}

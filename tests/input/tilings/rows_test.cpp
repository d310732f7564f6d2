#include "input/tilings/samples.hpp"
#include "support/catch.hpp"
#include "tilingcalc/core/hex.hpp"
#include "tilingcalc/core/json.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

namespace {

Record first_in(const std::string& text) { return entries_in(text).at(0).record; }

}  // namespace

TEST_CASE("names that fit both a key and a field are told apart by the others") {
  const auto sorted = [](const std::string& text, const std::string& request, FieldSet known) {
    INFO(text);
    CHECK(first_in(text).request == parse_request(request));
    CHECK(first_in(text).known == known);
  };
  using namespace field_names;
  sorted("m,n,k,M,baseM\n1,2,3,4,5", "m=1 n=2 k=3", {M, baseM});
  sorted("M,m,n,k,baseM\n4,1,2,3,5", "m=1 n=2 k=3", {M, baseM});
  sorted("M,N,K,M,BASEM\n1,2,3,4,5", "m=1 n=2 k=3", {M, baseM});
  sorted("m,n,k,m,basem\n1,2,3,4,5", "m=1 n=2 k=3", {M, baseM});
  sorted("M,N,Ka,Kb\n1,2,3,3", "", {M, N, Ka, Kb});
  sorted("m,base_m,baseM\n1,16,32", "m=1 base_m=16", {baseM});
  sorted("m,base_m,tiling.stepM\n1,16,1", "m=1 base_m=16", {stepM});
  sorted("k,base_m,step_ka\n1,16,1", "k=1", {baseM, stepKa});
  sorted(R"({"m": 1, "M": 2, "tiling": {"baseK": 3, "stepM": null}})", "m=1", {M, baseK});
}

TEST_CASE("a table of tilings reads the same however it was saved") {
  const Record clean = first_in("m,n,k,baseM,stepKa\n1,2,3,16,4\n");
  for (const char* text :
       {"\xEF\xBB\xBFm;n;k;baseM;stepKa\r\n1;2;3;16;4\r\n", "My tilings\n\nM\tN\tK\tBASEM\tSTEPKA\n\n1\t2\t3\t16.0\t4",
        "\"m\", \"n\", \"k\", \"baseM\", \"stepKa\",\n 1, 2, 3, 16, 4,\n"}) {
    CHECK(first_in(text).request == clean.request);
    CHECK(first_in(text).tiling == clean.tiling);
  }
}

TEST_CASE("a key that went through a double is read only while it is exact") {
  CHECK(first_in("m,baseM,tiling_key\n1,16,65536.0").tiling_key == 65536U);
  CHECK_THAT(fault_in("m,baseM,tiling_key\n1,16,10000000000000000000.0"), has("ambiguous"));
  CHECK_THAT(fault_in("m,baseM,tiling_key\n1,16,1E+19"), has("ambiguous"));
  CHECK_THAT(fault_in("m,baseM,tiling_key\n1,16,2.2518E+15"), has("ambiguous"));
}

TEST_CASE("a bad row stays in its place with its reason") {
  const auto entries = entries_in("m,baseM,stepKa\n1,x,1\n1,16\n1,16,1,9\n1,\"16,1\n1,16,\n");
  REQUIRE(entries.size() == 5);
  CHECK_THAT(entries[0].record.findings.at(0).message, has("baseM: 'x'"));
  CHECK_THAT(entries[1].record.findings.at(0).message, has("2 cells"));
  CHECK_THAT(entries[2].record.findings.at(0).message, has("4 cells"));
  CHECK_THAT(entries[3].record.findings.at(0).message, has("quote"));
  CHECK(entries[4].line == 6);
  CHECK(entries[4].record.known == FieldSet{Field::baseM});
}

TEST_CASE("other columns are carried, and a near miss is refused") {
  const Case entry = entries_in("m,baseM,who,a.b,a.c,a,estimate,status\n1,16,'=x,1,2,3,4,PASS\n").at(0);
  CHECK(to_json(entry.record.extras) ==
        R"({"who":"=x","a":{"b":"1","c":"2"},"a_":"3","input_estimate":"4","input_status":"PASS"})");
  CHECK_THAT(fault_in("m,baseM,dpethA1\n1,16,8\n"), has("'dpethA1' is close to depthA1"));
  CHECK_THAT(fault_in(R"({"schema": 1, "tiling": {"baseM": 16, "bsaeN": 16}})"), has("baseN; correct it"));
}

TEST_CASE("files without tilings say what they are") {
  CHECK_THAT(fault_in("m,n,k,base_m\n1,2,3,16\n"), has("in:1: it has no tiling fields"));
  CHECK_THAT(fault_in("m,baseM,tiling.baseM,stepM,STEPM\n"), has("'stepM' and 'STEPM' mean the same"));
  CHECK_THAT(fault_in(R"([{"op": "MatMul"}])"), has("no tiling fields"));
  CHECK_THAT(fault_in(R"({"schema": 2, "status": "ok"})"), has("from a later tilingcalc"));
  CHECK_THAT(fault_in(R"({"status": "ok", )"), has("not valid JSON"));
}

TEST_CASE("a runtime_kb line gives its call, and its file's name the chip") {
  const std::string line =
      R"({"info_dict": {"m": 64, "n": 32, "k": 512, "a_dtype": 27, "b_format": 29, "trans_b_flag": true,
          "batch_a1": 2, "batch_a4": 3}, "knowledge": {"baseM": 64, "singleCoreK": 128, "tilingEnable": 2}})";
  const Case entry = entries_in(line, {}, "kb/Ascend910_9391_12_AiCore_MatMulV3_runtime_kb.json").at(0);
  CHECK(entry.record.request == parse_request("m=64 n=32 k=512 dtype_a=bf16 format_b=nz trans_b batch_a=6"));
  CHECK(entry.implied == parse_request("soc=Ascend910_9391 cores=12 distribution=cyclic split_k deterministic=0"));
  CHECK_THAT(entry.notes.at(0), has("splits K within each core"));
  CHECK(entries_in("m,baseM,tilingEnable\n1,16,3\n").at(0).implied == parse_request("split_k deterministic"));
  const Case ragged =
      entries_in(
          R"({"info_dict": {"m": 64, "n": 32, "k": 16, "m_align_flag": false, "n_align_flag": true}, "knowledge": {"baseM": 64}})")
          .at(0);
  CHECK(ragged.record.request == parse_request("m=63 n=32 k=16"));
  CHECK_THAT(ragged.notes.at(0), has("m is from 49 to 63"));
  CHECK(to_json(entry.record.extras) == R"({"knowledge":{"tilingEnable":2}})");
  CHECK_THAT(fault_in(R"({"info_dict": {"m": 1, "n": 1, "k": 1}, "knowledge": {"m_l0": 8}})"),
             has("no TCubeTiling fields"));
  CHECK(first_in(R"({"info_dict": {"m": 1, "n": 2, "k_value": 3}, "knowledge": {"baseM": 16}})").request ==
        parse_request("m=1 n=2 k=3"));
  CHECK_THAT(fault_in(R"({"info_dict": {"m": 1, "n": 1, "k": 1, "a_dtype": 99}})"), has("info_dict.a_dtype: 99"));
}

TEST_CASE("a result's numbers are read as we write them, and as a spreadsheet saves them") {
  CHECK(first_in("m,baseM,piece_time_us\n1,16,14.017\n").piece_time_us == 14.017);
  const auto sizes_in = [](const std::string& cell) {
    return first_in("m,baseM,workspace_sizes\n1,16," + cell + "\n").workspace_sizes;
  };
  CHECK(sizes_in("\"16,777,216\"") == std::vector<uint64_t>{16777216});
  for (const char* cell : {"128 256", "\"[128,256]\""}) CHECK(sizes_in(cell) == std::vector<uint64_t>{128, 256});
  CHECK_FALSE(sizes_in(""));
}

TEST_CASE("an operator's empty list of workspaces is none, and not unknown") {
  CHECK(first_in("tiling_key,workspace_sizes,baseM,tiling_offset\n0,,16,32\n").workspace_sizes.value().empty());
  CHECK_FALSE(first_in("tiling_key,baseM,tiling_offset\n0,16,32\n").workspace_sizes);
}

TEST_CASE("an operator's tiling may be edited, but its other copies must agree") {
  Tiling edited = sample_tiling();
  edited.baseK = 4096;
  const auto findings_in = [](const char* name, const Tiling& named, const Tiling& data) {
    Value record = parse_json(R"({"schema": 1, "tiling": {"baseK": 32}})", ""), cube;
    for (const Field field : kFields) cube.add(std::string(name_of(field)), named[field]);
    record.add(name, {}).push(cube);
    record.add("tiling_data", "01000000" + to_hex(to_bytes(data)));
    return first_in(to_json(record)).findings;
  };
  for (const char* name : {"tiling_fields", "tilings"}) {
    CHECK(findings_in(name, sample_tiling(), sample_tiling()).empty());
    CHECK(findings_in(name, edited, sample_tiling()).at(0).severity == Severity::error);
    CHECK_THAT(findings_in(name, sample_tiling(), edited).at(0).message, has(name) && has("tiling_data"));
  }
}

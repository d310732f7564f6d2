// The layers of served models, and the files in which users have them.
#include "app/expect.hpp"

using namespace tilingcalc::test;

namespace {

Outcome on_file(const std::string& command, const std::string& content) {
  const Scratch scratch;
  scratch.write("input", content);
  return scratch.run("tilingcalc " + command);
}

Outcome profiled(const std::string& rows, const std::string& flags = "--soc 910b2 -o jsonl") {
  return on_file(
      "sweep input " + flags,
      "Type,Duration(us),Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types,Block Dim,"
      "aicore_time(us),aic_total_cycles\n" +
          rows);
}

double layer_us(const std::string& flags) {
  return std::stod(json_at(shell("tilingcalc matmul --json " + flags), "estimate.time_us"));
}

}  // namespace

TEST_CASE("an empty group costs no weight, and a batch that shares a weight costs what its rows do") {
  CHECK(layer_us("--m 64 --n 4096 --k 4096 --group-rows 64+0+0+0") <
        0.4 * layer_us("--m 64 --n 4096 --k 4096 --group-rows 16+16+16+16"));
  CHECK(layer_us("--m 4 --batch-a 32 --n 4096 --k 4096") == layer_us("--m 128 --n 4096 --k 4096"));
}

TEST_CASE("groups that cannot be are refused") {
  for (const auto& [flags, part] : {std::pair{"--group-rows 40+40", "80"},
                                    {"--group-rows=8+-1", "negative"},
                                    {"--groups 3 --group-rows 8+8", "3"},
                                    {"--groups 1025", "1024"}}) {
    CAPTURE(flags);
    expect_bad_input(shell(std::string("tilingcalc matmul --m 64 --n 64 --k 64 ") + flags), part);
  }
  CHECK_THAT(shell("tilingcalc matmul --m 64 --n 64 --k 64 --groups 2 --split-k").out, has("splitting along K"));
}

TEST_CASE("the three forms of group_list mean the same") {
  for (const auto& [form, list] : {std::pair{"0", R"("shape": [3], "const_value": [5, 5, 12])"},
                                   {"1", R"("shape": [3], "const_value": [5, 0, 7])"},
                                   {"2", R"("shape": [3, 2], "const_value": [0, 5, 2, 7, 1, 0])"}}) {
    const Outcome outcome = on_file("run input --json", std::string(R"({"op": "GroupedMatmul", "input_desc": [
        [{"type": "bfloat16", "shape": [12, 64]}], [{"type": "bfloat16", "shape": [3, 64, 32]}], null, null, null, null, null,
        {"type": "int64", )") + list + R"(}], "attr": {"group_list_type": )" +
                                                            form + "}}");
    CHECK(json_at(outcome, "request.group_rows") == "5+0+7");
  }
}

TEST_CASE("a bf16 output of int8 needs the vector cores, and workspace except on the 950") {
  const std::string request = "tilingcalc matmul --m 256 --n 1024 --k 512 --dtype int8 --dtype-c bf16 ";
  CHECK_THAT(shell(request).out, has("try --dequant vector"));
  const Outcome outcome = shell(request + "--per-token --json");
  const auto field = [&](const char* name) { return std::stoll(json_at(outcome, std::string("tiling.") + name)); };
  CHECK(std::stoll(json_at(outcome, "workspace_parts.dequant_slots")) ==
        2 * field("usedCoreNum") * field("baseM") * field("baseN") * 4);
  CHECK(json_at(shell(request + "--per-token --json --soc 950"), "workspace_parts.operator") == "0");
}

TEST_CASE("a profile's rows are read as they ran") {
  CHECK_THAT(profiled("MatMulV3,100,\"2048,512;1024,512\",DT_BF16;DT_BF16,ND;ND,\"2048,1024\",DT_BF16,20,100,3300000\n",
                      "--soc 910b4")
                 .err,
             !has("fits"));

  const Outcome decode =
      profiled("MatMul,6,\"32,1,16,16;32,64,16,16\",FLOAT16;FLOAT16,FRACTAL_NZ;FRACTAL_NZ,\"1,1024\",FLOAT16\n");
  CHECK(decode.status == 0);
  CHECK(json_at(decode, "request.m") == "1");

  const Outcome w8a8 = profiled(
      "QuantBatchMatmulV3,9,\"40,512;512,768;768;768\",INT8;INT8;FLOAT;INT32,ND;ND;ND;ND,\"40,768\",DT_BF16\n");
  CHECK(json_at(w8a8, "request.bias") == "true");
  CHECK(json_at(w8a8, "request.dequant") == "vector");

  CHECK_THAT(profiled("MatMul,30,\"8,64;64,32\",FLOAT;FLOAT,ND;ND,\"8,32\",FLOAT\n"
                      "WeightQuantBatchMatmulV2,10,\"8,64;64,32;32\",FLOAT16;INT8;UINT64,ND;ND;ND,\"8,32\",FLOAT16\n")
                 .err,
             has("75") && has("weight-only"));
}

TEST_CASE("a profile's weight-only rows are read, with their groups and packed weights") {
  const auto request_of = [](const std::string& inputs, const std::string& output = "\"16,1024\",FLOAT16") {
    return profiled(inputs + "," + output + "\n",
                    "--soc 910b2 -o csv --fields m,n,k,dtype_b,antiquant_group,bias,status")
        .out;
  };
  const std::string type = "WeightQuantBatchMatmulV2,9,";
  CHECK_THAT(request_of(type + "\"16,512;512,1024;1024;1024\",FLOAT16;INT8;FLOAT16;FLOAT16,ND;ND;ND;ND"),
             has("16,1024,512,int8,,0,ok"));
  CHECK_THAT(request_of(type + "\"16,512;512,128;4,1024;1024\",FLOAT16;INT32;FLOAT16;FLOAT16,ND;ND;ND;ND"),
             has("16,1024,512,int4,128,1,ok"));
  CHECK_THAT(request_of(type + "\"16,512;32,32,16,32;1024\",FLOAT16;INT8;FLOAT16,ND;FRACTAL_NZ;ND"),
             has("16,1024,512,int8,,0,ok"));
  CHECK_THAT(request_of("GroupedMatmul,9,\"16,512;4,512,128;;;;4,16,1024\",FLOAT16;INT32;;;;FLOAT16,ND;ND;;;;ND"),
             has("16,1024,512,int4,32,0,ok"));
}

TEST_CASE("a weight-only result reads back as the layer that it is") {
  const std::string layer =
      GENERATE("--m 4 --dtype-b int4 --antiquant-group 128", "--m 64 --dtype-b int8 --format-b nz",
               "--m 128 --dtype-b int8 --antiquant-group 64 --trans-b");
  INFO(layer);
  const Scratch scratch;
  const std::string command = "tilingcalc matmul --soc 910b3 --n 1024 --k 1152 --dtype-a bf16 " + layer;
  const Outcome made = scratch.run(command + " > t.txt; " + command + " --json | tee t.json");
  for (const std::string file : {"t.json", "t.txt"}) {
    const Outcome checked = scratch.run("tilingcalc check --strict --json " + file);
    CHECK(checked.status == 0);
    CHECK(json_at(checked, "estimate.time_us") == json_at(made, "estimate.time_us"));
  }
  CHECK(scratch.run("tilingcalc diff t.json t.txt").status == 0);
  CHECK_THAT(scratch.run("tilingcalc explain t.json").out, has("weight-only") && !has("ASCENDC_CUBE_ONLY"));
}

TEST_CASE("tables of timings and of tests are read under their own names") {
  const Outcome timing = on_file("sweep input --op MatMulV2 -o csv --fields m,n,k,trans_b,measured_us",
                                 "Input Shapes,Input Data Types,Output Shapes,Output Data Types,Average Duration(us)\n"
                                 "\"2,96;48,96\",DT_BF16;DT_BF16,\"2,48\",DT_BF16,4.5\n");
  CHECK(timing.out == "m,n,k,trans_b,measured_us\n2,48,96,1,4.5\n");
  const Outcome aclnn = on_file("sweep input -o csv --fields m,n,k",
                                R"x(testcase_name,api_name,tensor_view_shapes,tensor_dtypes,output_tensor_indexes
one,aclnnMatmul,"((8,33),(33,17),(8,17))","('float16','float16','float16')","(2,)"
)x");
  CHECK(aclnn.out == "m,n,k\n8,17,33\n");
  CHECK(json_at(shell("tilingcalc matmul --soc 950 --m 8 --n 64 --k 64 --dtype e4m3 --json"), "request.dtype_c") ==
        "float32");

  const Outcome unit = on_file("check input -o jsonl",
                               "socVersion,batchA,m,k,n,biasFlag,x1Dtype,x2Dtype,x2Format,baseM,baseN,baseK\n"
                               "Ascend910B2,0,32,512,256,1,INT8,INT8,NZ,32,256,256\n");
  CHECK(unit.status == 0);
  CHECK(json_at(unit, "request.dtype_b") == "int8");
  CHECK(json_at(unit, "request.format_b") == "NZ");
}

TEST_CASE("tilings are found in any log, whatever it calls the fields") {
  for (const char* log : {"mine: baseM is 256.\nmine: baseN is 128.\nmine: dbL0C is 2.\n",
                          "[x] t.baseM 256\n[x] t.baseN 128\n[x] t.dbL0C 2\n"}) {
    CHECK(json_at(on_file("check input --soc 910b1 --dtype fp16 --m 512 --n 512 --k 512 --json", log),
                  "findings.0.rule") == "l0c");
  }
  const Outcome two = on_file("check input --soc 910b1 --dtype fp16 --json",
                              "mValue: 64 nValue: 32 kValue: 16 singleM: 64 baseM: 64 iterateOrder: orderM\n"
                              "mValue: 96 nValue: 48 kValue: 80 singleM: 96 baseM: 32 iterateOrder: orderN\n");
  CHECK(json_at(two, "0.tiling.iterateOrder") == "1");
  CHECK(json_at(two, "1.request.k") == "80");

  const Outcome constant =
      on_file("check input --soc 910b1 --dtype fp16 --m 64 --n 512 --k 512 --json",
              "MatmulApiStaticTiling t{};\nt.N = kWidth;\nt.singleCoreN = -1;\nt.baseM = 64;\nt.baseN = 128;\n");
  CHECK(constant.status == 0);
  CHECK(json_at(constant, "tiling.N") == "null");
  CHECK(json_at(constant, "tiling.singleCoreN") == "null");
  CHECK(on_file("check input --soc 910b1 --dtype fp16 --template norm",
                "M=64 N=64 K=256 baseM=64 baseN=64 baseK=64 stepM=1 stepKa=4 depthA1=6\n")
            .status == 0);
}

TEST_CASE("a file that holds something else is named for what it is") {
  const Outcome other = on_file("check input",
                                "[AIC_INFO] dev_func:ScatterNd_77_high_performance\n[AIC_INFO] tiling_data:0x01 0x00 "
                                "0x00 0x00 0x09 0x00 0x00 0x00\n");
  CHECK_THAT(other.err, has("ScatterNd") && has("another struct"));
  expect_bad_input(shell("printf 'SQLite format 3\\0\\x10' > a.db; tilingcalc sweep a.db"), "database");
  expect_bad_input(shell("echo m,n,k | gzip > a.gz; tilingcalc sweep a.gz"), "gzip");
  expect_bad_input(shell("printf 'PK\\3\\4\\x14\\0' > a.xlsx; tilingcalc check a.xlsx"), "xlsx");
}

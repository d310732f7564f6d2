
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/text_file.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/input/python_literal.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/input/requests/sweep_axes.hpp"

using namespace tilingcalc;

namespace {

using Texts = std::vector<std::string>;

struct Read {
  std::vector<Case> rows;
  std::string remarks;

  const Case& operator[](size_t index) const { return rows.at(index); }
  std::string carried(size_t index) const { return to_json(rows.at(index).record.extras); }
};

Read read(const std::string& text, Wanted wanted = Wanted::known_matmuls, const Request& flags = {}) {
  Read result;
  test::TextFile input(text);
  read_cases(input, {.source = "f",
                     .take = [&](Case row) { result.rows.push_back(std::move(row)); },
                     .remark = [&](const std::string& remark) { result.remarks += remark + "\n"; },
                     .flags = flags,
                     .wanted = wanted});
  return result;
}

std::string fixture(const std::string& name) { return test::file_text(test::source_path("testdata/" + name)); }

// With its defaults, so that a key that is spelled out and one that is left out compare alike.
std::string meaning(const Request& request) {
  const Request full = with_defaults(request);
  std::string text;
  for (const Key key : kKeys) text += full.has(key) ? std::string(name_of(key)) + "=" + full.text(key) + " " : "";
  return text;
}

void expect(const Case& row, const std::string& settings) {
  CAPTURE(row.error);
  REQUIRE(row.error.empty());
  CHECK(meaning(row.record.request) == meaning(parse_request(settings)));
}

Texts values_of(Key key, const std::string& text) {
  const SweepAxis axis = parse_axis(key, text);
  Texts values;
  for_each_combination({}, {&axis, 1}, [&](const Request& request) { values.push_back(request.text(key)); });
  CHECK(values.size() == axis.size());
  return values;
}

std::string profile(const std::string& rows) {
  return "Type,Duration(us),Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types\n" + rows;
}

}  // namespace

TEST_CASE("lists and ranges") {
  CHECK(values_of(Key::m, "1, 2,16:50:16") == Texts{"1", "2", "16", "32", "48"});
  CHECK(values_of(Key::m, "3:30:x3") == Texts{"3", "9", "27"});
  CHECK(values_of(Key::m, "2147483646:2147483647") == Texts{"2147483646", "2147483647"});
  CHECK(values_of(Key::m, "1073741824:2147483647:x2") == Texts{"1073741824"});
  CHECK(values_of(Key::l1_size, "64KiB:128KiB:64KiB") == Texts{"65536", "131072"});
  CHECK(values_of(Key::dtype_a, "half,INT8") == Texts{"float16", "int8"});
  CHECK(values_of(Key::layout_a, "2,8,1,1,16") == Texts{"2x8x1x1x16"});
  CHECK(values_of(Key::compiled_json, R"({"a":1,"b":2})").size() == 1);
  for (const auto& bad : std::vector<std::pair<std::string, std::string>>{{"8:4", "ends before"},
                                                                          {"1:8:0", "step"},
                                                                          {"1:8:x1", "step"},
                                                                          {"0:8", "too small"},
                                                                          {"1,,2", "empty"},
                                                                          {"1:2:3:4", "not a range"},
                                                                          {"1,024", "thousands"}}) {
    CHECK_THROWS_WITH(parse_axis(Key::m, bad.first), has(bad.second));
  }
  CHECK_THROWS_WITH(parse_axis(Key::ub_size, "0:8:x2"), has("from 0"));
  std::vector huge{parse_axis(Key::m, "1:2147483647"), parse_axis(Key::n, "1:2147483647")};
  CHECK_THROWS_WITH(arrange_axes(huge), has("limit"));
}

TEST_CASE("a table reads the same however it was saved") {
  const std::string text = GENERATE(
      as<std::string>(), "m,n,k,dtype\n1,2,3,int8\n4,5,6,\n", "\xEF\xBB\xBFM;N;K;DTYPE\r\n1;2;3;INT8\r\n;;;\r\n4;5;6;",
      "m\tn\tk\tdtype\r1\t2\t3\tint8\r4\t5\t6\r",
      "Shapes: m, n, k\n\n m , n , k , dtype ,,\n 1 , 2 , 3 , \"int8\" ,,\n# more\n4.0,5,6,,,\n",
      "## Shapes\n\n| m | n | k | dtype |\n|--:|---|---|:-:|\n| 1 | 2 | **3** | `int8` |\n4 | 5 | 6\n\nThat is all.\n",
      "#m,n,k,dtype\n1,2,3,int8\n4,5,6,\n", "m,n,k,dtype\n1,2,3,int8\nm,n,k,dtype\n4,5,6,\n",
      "{\"m\":1,\"n\":2,\"k\":3,\"dtype\":\"int8\"}\r\n\r\n{\"M\":\"4\",\"n\":5,\"k\":6,\"dtype\":null}",
      "\xEF\xBB\xBF[{\"m\":1,\"n\":2,\"k\":3,\n\"dtype\":\"int8\"},\n{\"m\":4,\"n\":5,\"k\":6}]");
  CAPTURE(text);
  const Read result = read(text);
  REQUIRE(result.rows.size() == 2);
  expect(result[0], "m=1 n=2 k=3 dtype=int8");
  expect(result[1], "m=4 n=5 k=6");
  CHECK(result.carried(0) == "null");
  CHECK(result.remarks.empty());
}

TEST_CASE("a bad row keeps its place and line, and the rest go on") {
  const Read table = read("name,m,n,k\na,1,x,3\n\"b,1,2,3\nc,1,024,2,3\n\"d\ne\",7,8,9\n");
  REQUIRE(table.rows.size() == 4);
  CHECK_THAT(table[0].error, has("n: 'x'"));
  CHECK_THAT(table[1].error, has("quote"));
  CHECK_THAT(table[2].error, has("5 cells"));
  CHECK(table[2].line == 4);
  expect(table[3], "m=7 n=8 k=9");
  CHECK(table.carried(3) == R"({"name":"d\ne"})");

  const Read lines = read("{\"m\":1,\n{\"m\":[1]}\n7\n{\"m\":1,\"n\":2,\"k\":3}\n");
  REQUIRE(lines.rows.size() == 4);
  CHECK(lines[0].error.starts_with("not valid JSON"));
  CHECK_THAT(lines[1].error, has("m: expected a single value"));
  CHECK(lines[2].line == 3);
  expect(lines[3], "m=1 n=2 k=3");
}

TEST_CASE("columns are keys, results or the user's own") {
  const Read own = read("m,n,k,remark,status,x,x\n1,2,3,int8,todo,a,b\n");
  CHECK(own.carried(0) == R"({"remark":"int8","input_status":"todo","x":"a","x_7":"b"})");

  const Read earlier = read(
      "m,n,k,base_n,status,baseM,tiling.baseK,estimate.time_us,x\n1,2,3,16,ok,32,64,1.5,a\n"
      "1,2,3,,invalid,,,,\n");
  expect(earlier[0], "m=1 n=2 k=3 base_n=16");
  CHECK(earlier.carried(0) == R"({"x":"a"})");
  CHECK_THAT(earlier.remarks, has("to pin it, name it base_m"));
  CHECK_THAT(earlier[1].error, has("was invalid"));

  for (const std::string number : {"#", "# "}) CHECK(read(number + ",m,n,k\n1,2,3,4\n").carried(0) == R"({"#":"1"})");
  CHECK(read("layer,m\nup,5\nTotal,5\n").rows.size() == 1);
  CHECK(read("m\n5\n")[0].record.request == parse_request("m=5"));
  CHECK_THROWS_WITH(read("m,n,k,K\n1,2,3,4\n"), has("f:1: 'k' and 'K' mean the same"));
}

TEST_CASE("a name that means a key is read as that key") {
  for (const auto& [names, values, settings] : std::vector<std::array<std::string, 3>>{
           {"data_type,isBias,adj_x2", "int8,1,true", "dtype=int8 bias trans_b"},
           {"Precision,transposeB,B", "bf16,1,4", "dtype=bf16 trans_b batch=4"},
           {"act_dtype,WeightType,out_dtype,weight_format", "int8,int8,int32,nz", "dtype=int8 format_b=nz"},
           {"chip,is_trans_a,enable_hf32", "910b3,yes,1", "soc=910b3 trans_a hf32"},
           {"type,device", "int8,910b3", "dtype=int8 soc=910b3"},
           {"type,device,model,node,step,id,owner", "dense,0,a,b,c,d,e", ""},
           {"dtype,precision", "int8,0.001", "dtype=int8"},
           {"dtype,data_type,soc,device", ",int8,,910b3", "dtype=int8 soc=910b3"},
           {"data_type,dtype,chip,soc", "half,fp16,Ascend910B,910b3", "dtype=fp16 soc=910b3"},
           {"dtype (A),dtype[B],数据类型（C）", "bf16,int8,bf16", "dtype_a=bf16 dtype_b=int8 dtype_c=bf16"},
           {"数据类型,芯片", "int8,910b3", "dtype=int8 soc=910b3"},
           {"elem_type", "int8", "dtype=int8"},
           // A stored result was made without the columns that it carries.
           {"schema,tiler,data_type,dtpye", "1,2,int8,int8", ""}}) {
    CAPTURE(names);
    const std::string header = "m,n,k," + names + "\n", row = "1,2,3," + values + "\n";
    expect(read(header + row)[0], "m=1 n=2 k=3 " + settings);
  }
  expect(read(R"({"M": 1, "N": 2, "Ka": 3, "DataType": "int8"})")[0], "m=1 n=2 k=3 dtype=int8");
}

TEST_CASE("two names of one key must agree") {
  CHECK_THAT(read("m,data_type,dtype\n1,int8,fp16\n")[0].error, has("data_type: 'int8' contradicts dtype 'float16'"));
  CHECK_THAT(read("m,type,precision\n1,int8,fp16\n")[0].error, has("type: 'int8' contradicts precision 'float16'"));
  CHECK_THAT(read(R"({"m": 1, "soc": "910b1", "chip": "910b3"})")[0].error, has("chip: '910b3' contradicts soc"));
  CHECK_THAT(read("m,dtype,data_type\n1,,int9\n")[0].error, has("data_type: ") && has("int9"));
}

TEST_CASE("a name that is only close to a key is refused") {
  CHECK_THROWS_WITH(read("m,n,k,dtpye\n1,2,3,int8\n"), has("f:1: 'dtpye' is close to dtype;"));
  CHECK_THROWS_WITH(read("m,n,k,format\n1,2,3,nz\n"), has("format_a, format_b or format_c"));
  CHECK_THROWS_WITH(read("m,n,k,tranpose_b\n1,2,3,1\n"), has("trans_b"));
  CHECK_THAT(read(R"({"m": 1, "n": 2, "k": 3, "sco": "910b3"})")[0].error, has("'sco' is close to soc"));
}

TEST_CASE("numbers are read as spreadsheets save them, unless they are ambiguous") {
  const auto m_of = [](const std::string& separator, const std::string& cell) {
    const Case row = read("m" + separator + "n\n" + cell + separator + "1\n")[0];
    return row.error.empty() ? row.record.request.text(Key::m) : row.error;
  };
  for (const char* cell : {"4.096E+03", "\"4,096\"", "\"4,096.00\"", "4 096", "4'096"})
    CHECK(m_of(",", cell) == "4096");
  for (const char* cell : {"4096,0", "4,096E+03", "4.096,00", "4\u00a0096"}) CHECK(m_of(";", cell) == "4096");
  CHECK(m_of(";", "1.048.576") == "1048576");
  for (const char* cell : {"1.250", "1,250", "4.10E+03"}) CHECK_THAT(m_of(";", cell), has("ambiguous"));
  CHECK_THAT(m_of(",", "\"40,96\""), has("not a whole number"));

  const Read times = read("m;measured_us\n1;12,5\n1;1,250\n1;1.250\n");
  CHECK(times[0].timed.value().time_us == 12.5);
  CHECK(times[1].timed.value().time_us == 1.25);
  CHECK_THAT(times[2].error, has("measured_us: '1.250' is ambiguous"));
  CHECK(read("m;measured_us\n1;12.5\n1;1.250\n")[1].timed.value().time_us == 1.25);
}

TEST_CASE("a time stays with the tiling that was timed") {
  const Case timed = read("m,n,k,baseM,baseN,measured_us\n1,2,3,16,32,7\n")[0];
  CHECK_FALSE(timed.record.tiling);
  CHECK(timed.timed.value().tiling.value()[Field::baseN] == 32);
  CHECK_FALSE(read(fixture("requests/op_summary.csv"))[0].timed.value().tiling);
}

TEST_CASE("a file that holds no requests says what it is") {
  CHECK_THROWS_WITH(read(""), has("empty"));
  CHECK_THROWS_WITH(read("m,n,k\n"), has("no requests"));
  CHECK_THROWS_WITH(read("64,64,64\n"), has("no header"));
  CHECK_THROWS_WITH(read(std::string("m\0,\0n\0", 6)), has("UTF-8"));
  CHECK_THROWS_WITH(read(std::string(2 << 20, 'm')), has("longer than"));
  CHECK_THROWS_WITH(read(fixture("profiles/cut-down.ini")), has("--platform"));
  CHECK_THROWS_WITH(read(fixture("requests/cases.json")), has("--op matmul"));
  CHECK_THAT(read(R"({"binFileName": "x", "deterministic": "ignore"})")[0].error, has("--compiled-json"));
  CHECK_THAT(read(R"([{"op": "X", "input_desc": [{"param_type": "required", "type": ["float", "half"]}]}])")[0].error,
             has("prototype"));
}

TEST_CASE("a profile's matmuls are picked out and merged") {
  const Read result = read(fixture("requests/op_summary.csv"));
  REQUIRE(result.rows.size() == 3);
  expect(result[0], "m=2048 n=4096 k=1024 trans_b dtype=bf16 dtype_c=bf16");
  CHECK_THAT(result.carried(0), has(R"("calls":2,"measured_us":950.0)"));
  expect(result[1], "m=512 n=512 k=64 batch=16 dtype_c=half");
  expect(result[2], "m=2048 n=1024 k=1024 bias dtype_c=half");
  CHECK_THAT(result.carried(2), has(R"("ambiguous":"trans_b")"));
  CHECK_THAT(result.remarks, has("skipped 1 row (1 RmsNorm)"));
  CHECK_THAT(result.remarks, has("1800 MHz on up to 20 cores"));
  CHECK_THAT(result.remarks, has("Ascend910B3"));

  const Read flagged = read(fixture("requests/op_summary.csv"), Wanted::known_matmuls, parse_request("trans_b"));
  CHECK(flagged[1].record.request.text(Key::trans_b) == "0");
  CHECK_FALSE(flagged[2].record.request.has(Key::trans_b));
}

TEST_CASE("a profile's shapes give the transposes and the true sizes") {
  const Read result =
      read(profile("MatMul,1,\"30,10;30,20\",FLOAT;FLOAT,ND;ND,\"10,20\",FLOAT\n"
                   "MatMulV2,1,\"5,40;7,3,16,16\",FLOAT16;FLOAT16,ND;FRACTAL_NZ,\"5,100\",FLOAT16\n"
                   "QuantBatchMatmulV3,1,\"8,64;64,32;32;;32\",INT8;INT8;UINT64;DT_UNDEFINED;INT32,,\"8,32\",FLOAT16\n"
                   "MatMul,1,\"3,4;5,6\",FLOAT;FLOAT,ND;ND,\"3,6\",FLOAT\n"
                   "MatMul,1,N/A,N/A,N/A,N/A,N/A\n"
                   "MatMul,soon,\"3,4;4,6\",FLOAT;FLOAT,ND;ND,\"3,6\",FLOAT\n"));
  expect(result[0], "m=10 n=20 k=30 trans_a dtype=float");
  expect(result[1], "m=5 n=100 k=40 format_b=nz dtype_c=half");
  expect(result[2], "m=8 n=32 k=64 dtype=int8 dtype_c=half dequant=tensor bias");
  CHECK_THAT(result[3].error, has("not those of a matmul"));
  CHECK_THAT(result[4].error, has("no shapes"));
  CHECK_THAT(result[5].error, has("Duration(us)"));
  CHECK_THAT(
      read("Type;Duration(us);Input Shapes;Input Data Types\nMatMul;12,5;\"3,4;4,6\";\"FLOAT;FLOAT\"\n").carried(0),
      has(R"("measured_us":12.5)"));
  CHECK_THAT(read(profile("MatMul,\"1,012.5\",\"3,4;4,6\",FLOAT;FLOAT\n")).carried(0), has(R"("measured_us":1012.5)"));
}

TEST_CASE("test-kit cases") {
  const Read result = read(fixture("requests/test_kit.csv"));
  REQUIRE(result.rows.size() == 2);
  expect(result[0], "m=100 n=200 k=48 bias dtype_bias=half dtype_c=half");
  expect(result[1], "m=64 n=128 k=32 batch=4 trans_b dtype=bf16 dtype_c=bf16");
  CHECK_THAT(result.remarks, has("1 disabled"));
}

TEST_CASE("Python literals") {
  CHECK(to_json(parse_python_literal(R"(((1, -2,), None, {'a': True, "b": 'it\'s'}, [0.5], 10000000000000000021))")) ==
        R"([[1,-2],null,{"a":true,"b":"it's"},[0.5],10000000000000000021])");
  for (const char* bad : {"", "(1", "(1 2)", "(,)", "'a", "{1}", "{'a':1,'a':2}", "(1))"})
    CHECK_THROWS(parse_python_literal(bad));
  CHECK_THROWS_WITH(parse_python_literal(std::string(100000, '(')), has("nested"));
}

TEST_CASE("descriptions: test cases, TBE, GEMM and runtime_kb") {
  const Read cases = read(fixture("requests/cases.json"), Wanted::custom_matmuls_too);
  REQUIRE(cases.rows.size() == 2);
  expect(cases[0], "m=96 n=768 k=384");
  expect(cases[1], "m=96 n=768 k=384 dtype=bf16");

  const Read lines = read(
      R"({"op_type": "MatMulV2", "compile_info": {}, "inputs": [{"shape": [8, 32], "dtype": "half"}, {"shape": [64, 32], "dtype": "half"}, null, {}], "attrs": [{"name": "transpose_x2", "dtype": "bool", "value": true}]}
{"op": "GEMM", "input_desc": [{"shape": [8, 32], "type": "half"}, {"shape": [32, 64], "type": "half"}, {"shape": [8, 64], "type": "half"}, {"shape": [], "type": "half"}]}
{"id": 7, "info_dict": {"m": 1, "n": 2, "k": 3, "a_dtype": 2, "b_dtype": 2}, "knowledge": {"baseM": 16}})");
  expect(lines[0], "m=8 n=64 k=32 trans_b compiled_json={}");
  expect(lines[1], "m=8 n=64 k=32");
  expect(lines[2], "m=1 n=2 k=3 dtype=int8");
}

TEST_CASE("a description's keys are read in any spelling, or refused") {
  const auto described = [](const std::string& more) {
    return read(
        R"({"op": "MatMul", "inputs": [{"dims": [8, 32], "data_type": "half"}, {"shape": [32, 32], "type": "half"}], )" +
        more + "}")[0];
  };
  expect(described(R"("attributes": {"transposeB": true}, "soc_version": "910b3", "owner": 1)"),
         "m=8 n=32 k=32 trans_b soc=910b3");
  CHECK_THAT(described(R"("atributes": {})").error, has("'atributes' is close to attr"));
  CHECK_THAT(described(R"("soc": "910b3", "chip": "310p3")").error, has("chip: another key gives soc as '910b3'"));
  CHECK_THAT(described(R"("outputs": [{"shape": [8, 32], "type": "half", "dtype": "int8"}])").error,
             has("`type` and `dtype` disagree"));
  CHECK(described(R"("outputs": [{"shape": [8, 32], "type": "half", "dtype": "fp16"}])").error.empty());
  CHECK_THAT(described(R"("coers": 2)").error, has("is close to cores"));
  CHECK_THAT(described(R"("dtype": "int8")").error, has("dtype: a description gives this in"));
}

TEST_CASE("a batch may be stored inside the rows") {
  for (const std::string a : {"5,3,64", "3,5,64"}) {
    expect(read(profile("TransposeBatchMatMul,1,\"" + a + ";3,64,16\",FLOAT;FLOAT,ND;ND,\"5,3,16\",FLOAT\n"))[0],
           "m=5 n=16 k=64 batch=3 dtype=float");
  }
}

#include <random>

#include "input/tilings/samples.hpp"
#include "support/catch.hpp"
#include "tilingcalc/core/error.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

namespace {

const std::string kStruct = to_bytes(sample_tiling());

// The struct at word 32 of 94, among an operator's other members.
std::string embedded() {
  std::string bytes;
  for (int word = 0; word < 32; ++word)
    bytes += std::string(1, static_cast<char>(word % 3 == 0 ? 16 : word % 2)) + std::string(3, '\0');
  return bytes + kStruct + std::string(48, '\1');
}

std::vector<std::string> encodings(const std::string& bytes) {
  const std::string prefix = "[ERROR] GE(77,run): [AIC_INFO] ";
  return {bytes,
          numbers(bytes, 4, "{} "),
          numbers(bytes, 4, "{}", 1, "\r\n"),
          "my dump\n\n" + numbers(bytes, 4, "{}, ", 8),
          "[" + numbers(bytes, 4, "{},") + "]",
          "(" + numbers(bytes, 4, "np.int32({}), ") + ")",
          "array([" + numbers(bytes, 4, "{}, ", 12) + "], dtype=int32)",
          "int32_t data[] = {" + numbers(bytes, 4, "{:#x}, ", 8, "  // more\n") + "};",
          numbers(bytes, 8, "{} "),
          numbers(bytes, 1, "{} "),
          numbers(bytes, 1, "{:02x}"),
          "0x" + numbers(bytes, 1, "{:02X}"),
          numbers(bytes, 1, "{:02x}", 30),
          numbers(bytes, 1, " {:02x}", 16),
          numbers(bytes, 4, " {:08x}", 4),
          "00000000:" + numbers(bytes, 1, " {:02x}", 16, "  ..=.\\#:.\n000000a0:") + "  ....",
          "0000000" + numbers(bytes, 4, " {:11}", 4, "\n0000020") + "\n0000310\n",
          "000000" + numbers(bytes, 1, " {:02x}", 16, "\n0000a0") + "\n0000c8\n",
          "b'" + numbers(bytes, 1, "\\x{:02x}") + "'",
          "step 3\n[INFO] tiling words: " + numbers(bytes, 4, "{} ") + "\ndone\n1 2 3\n",
          prefix + "tiling_data:" + numbers(bytes, 1, "{:#04x} "),
          prefix + "tiling_data:" + numbers(bytes, 1, "{:#04x} ", 40) + "\n" + prefix + "done",
          prefix + "tiling_data:" + numbers(bytes, 1, "{:#04x} ", 40, "\n" + prefix),
          prefix + "tiling_data:" + numbers(bytes, 1, "{:#04x} ", 210, "\n" + prefix + "tiling_data:"),
          prefix + "tiling_data:" + numbers(bytes, 1, "\\{:03o}"),
          prefix + "args(0 to 19) after execute:" +
              numbers(bytes, 8, "{:#x}, ", 20, "\n" + prefix + "args(20 to 39) after execute:"),
          R"({"block_dim": 16, "tiling_data": ")" + numbers(bytes, 1, "{:02x}") + "\"}",
          "{'block_dim': 16, 'tiling_data': '" + numbers(bytes, 1, "{:02x}") + "', 'tiling_key': 0}",
          "testcase_name,dyn_block_dim,dyn_tiling_data\nx,16,\"(" + numbers(bytes, 4, "{}, ") + ")\"\n"};
}

}  // namespace

TEST_CASE("every encoding gives the struct and its offset") {
  for (const auto& [bytes, offset] : {std::pair(kStruct, 0), std::pair(embedded(), 128)}) {
    for (const std::string& text : encodings(bytes)) {
      INFO(text);
      const std::vector<Case> entries = entries_in(text);
      REQUIRE(entries.size() == 1);
      CHECK(entries[0].record.tiling == sample_tiling());
      CHECK(entries[0].offset == offset);
    }
  }
}

TEST_CASE("the struct is found at any byte, and when it is wrong") {
  Tiling wrong = sample_tiling();
  wrong.baseK = 0;
  wrong.depthA1 = -3;
  for (size_t offset = 0; offset < 9; ++offset) {
    const Case entry = entries_in(std::string(offset, 'x') + to_bytes(wrong) + "tail").at(0);
    CHECK(entry.record.tiling == wrong);
    CHECK(entry.offset == offset);
  }
}

TEST_CASE("two structs need an offset") {
  const std::string both = embedded() + kStruct;
  CHECK_THAT(fault_in(both), has("--offset 32, 94, or --offset all"));
  CHECK(entries_in(both, parse_offset("94")).at(0).offset == 376);
  CHECK(entries_in(both, parse_offset("128B")).at(0).record.tiling == sample_tiling());
  CHECK(entries_in(both, parse_offset("all")).size() == 2);
  CHECK_THAT(entries_in(both, parse_offset("1")).at(0).notes.at(0), has("does not look like a TCubeTiling"));
  CHECK_THAT(fault_in(embedded(), parse_offset("128")), has("one is at --offset 32"));
  CHECK_THROWS_AS(parse_offset("-1"), InputError);
}

TEST_CASE("dumps that follow each other are read one by one") {
  const std::string line = numbers(embedded(), 4, "{} ") + "\n";
  const std::vector<Case> entries = entries_in(line + "16 512 2048\n" + line);
  REQUIRE(entries.size() == 3);
  CHECK(!entries[1].error.empty());
  CHECK(entries[2].line == 3);
  CHECK(entries_in("tiling_data: " + line + "tiling_data: " + line).size() == 2);
}

TEST_CASE("a fault report also gives its tensors, block dim and key") {
  const std::string report =
      "[AIC_INFO] block_dim:16\n"
      "[AIC_INFO] input:0;shape:[512,1024];format:ND;dtype:DT_BF16;addr:0x1;size:2 bytes\n"
      "[AIC_INFO] input:1;shape:[2048,1024];format:ND;dtype:DT_BF16;addr:0x2;size:2 bytes\n"
      "[AIC_INFO] output:0;shape:[512,2048];format:ND;dtype:DT_FLOAT16;addr:0x3;size:2 bytes\n"
      "[AIC_INFO] args(0 to 25) after execute:0x12c0c0013000, " +
      numbers(kStruct, 8, "{:#x}, ") + "\n[AIC_INFO] tiling_data:" + numbers(kStruct, 1, "{:#04x} ") +
      "\n[AIC_INFO] tiling_key:10000000000000000021\n";
  const std::vector<Case> entries = entries_in(report + report);
  REQUIRE(entries.size() == 2);
  CHECK(entries[1].record.tiling_key == 10000000000000000021U);
  CHECK(entries[1].record.block_dim == 16U);
  CHECK(entries[1].implied ==
        parse_request("dtype_a=bf16 dtype_b=bf16 dtype_c=fp16 format_a=nd format_b=nd format_c=nd trans_b"));
}

TEST_CASE("a damaged dump names its cause") {
  CHECK_THAT(fault_in(kStruct.substr(0, 120)), has("30 words (120 bytes), too few"));
  CHECK_THAT(fault_in(numbers(kStruct.substr(0, 196), 4, "{} ")), has("49 words"));
  CHECK_THAT(fault_in("tiling_data:" + numbers(kStruct.substr(0, 50), 1, "{:#04x} ")), has("50 bytes, too few"));
  CHECK_THAT(fault_in(numbers(kStruct, 1, "{:02x}") + "0"), has("odd number of digits"));
  CHECK_THAT(fault_in(numbers(kStruct, 4, "{} ") + "1O24"), has("'1O24' is not a whole number"));
  CHECK_THAT(fault_in(embedded().substr(0, 300)), has("nothing in the data's 75 words"));
  CHECK_THAT(fault_in(numbers(kStruct, 4, "{} ", 25) + "\n*\n0 0\n"), has("dump with -v"));
  CHECK_THAT(fault_in(numbers(kStruct, 4, " {:011o}", 4)), has("no tiling was found"));
  CHECK_THAT(fault_in("16 512\n0 0\n*\n0 1\n"), has("dump with -v"));
  CHECK_THAT(fault_in(numbers(std::string(1 << 20, '\1'), 4, "{} ", 8)), has("longer than the limit of 1 MiB"));
  CHECK_THAT(fault_in(" \n"), has("it is empty"));
}

TEST_CASE("cut, scrambled and random input is read or refused") {
  std::mt19937_64 engine(3);
  int refused = 0, read = 0;
  for (const std::string& whole : encodings(embedded())) {
    for (int i = 0; i < 60; ++i) {
      std::string text = whole.substr(0, i % 2 == 0 ? whole.size() : engine() % whole.size());
      for (size_t left = i % 10 == 0 ? text.size() : engine() % 4; left > 0 && !text.empty(); --left) {
        text[engine() % text.size()] = static_cast<char>(engine());
      }
      ++(fault_in(text) == "readable" ? read : refused);
    }
  }
  CHECK(read > 100);
  CHECK(refused > 100);
}

#include <optional>

#include "register/tilingdata_base.h"
#include "support/catch.hpp"
#include "tilingcalc/core/hex.hpp"

namespace {

BEGIN_TILING_DATA_DEF(Empty)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(Inner)
TILING_DATA_FIELD_DEF(uint32_t, word)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(Middle)
TILING_DATA_FIELD_DEF(uint8_t, byte)
TILING_DATA_FIELD_DEF(uint32_t, word)
TILING_DATA_FIELD_DEF_ARR(uint16_t, 3, three)
TILING_DATA_FIELD_DEF_STRUCT(Inner, inner)
TILING_DATA_FIELD_DEF(uint16_t, last)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(Outer)
TILING_DATA_FIELD_DEF_STRUCT(Inner, first)
TILING_DATA_FIELD_DEF_STRUCT(Middle, middle)
END_TILING_DATA_DEF

REGISTER_TILING_DATA_CLASS(Twice, Inner)
REGISTER_TILING_DATA_CLASS(Twice, Outer)

std::string saved(const optiling::TilingDef& data) {
  std::string bytes(data.GetDataSize(), '\xee');
  data.SaveToBuffer(bytes.data(), bytes.size());
  return tilingcalc::to_hex(bytes);
}

}  // namespace

TEST_CASE("fields lie where the vendor's macros put them") {
  Middle data;
  const uint16_t three[] = {3, 4, 5};
  data.set_byte(1);
  data.set_word(2);
  data.set_three(three);
  data.inner.set_word(6);
  data.set_last(7);
  CHECK(saved(data) == "0100000002000000030004000500000006000000000000000700000000000000");
  CHECK(Inner().GetDataSize() == 8);
  CHECK(Empty().GetDataSize() == 0);

  std::string names;
  for (const optiling::FieldInfo& field : data.GetFieldInfo())
    names += std::string(field.name_) + field.classType_ + " ";
  CHECK(names == "byte0 wordPH1 word0 three1 innerPH1 inner2 last0 MiddlePH1 ");
}

TEST_CASE("a struct describes itself at every depth, without its padding") {
  const optiling::FieldInfo middle = Outer().as_tiling_field().fields.at(1);
  CHECK((middle.offset == 8 && middle.size() == 32 && middle.fields.size() == 5));
  CHECK(middle.fields.at(2).size() == 6);
  CHECK(std::string(middle.fields.at(3).class_name) == "Inner");
}

TEST_CASE("a copy has bytes of its own, at every depth") {
  std::optional<Outer> original(std::in_place);
  original->middle.inner.set_word(0xaa);
  Outer copy = *original;
  Middle part = original->middle;
  original->middle.inner.set_word(0xbb);
  original.reset();

  CHECK(saved(copy).substr(48, 2) == "aa");
  copy.middle.inner.set_word(0xcc);
  CHECK(saved(copy).substr(48, 2) == "cc");
  CHECK(saved(part).substr(32, 2) == "aa");
  copy.middle = part;
  CHECK(saved(copy).substr(48, 2) == "aa");
  CHECK(copy.middle.inner.get_word() == 0xaa);
}

TEST_CASE("a struct on an external buffer writes there, and saves nothing") {
  alignas(8) uint32_t words[10] = {};
  Outer data;
  data.first.set_word(1);
  data.SetDataPtr(words);
  data.middle.inner.set_word(9);
  CHECK(words[0] == 0);
  CHECK(words[6] == 9);
  CHECK(saved(data) == std::string(80, 'e'));
  CHECK(saved(Outer().first) == std::string(16, 'e'));
}

TEST_CASE("a buffer that is too small is left alone") {
  uint32_t word = 5;
  Inner().SaveToBuffer(&word, sizeof word);
  CHECK(word == 5);
}

TEST_CASE("the first struct registered for a name wins") {
  const auto& factory = optiling::CTilingDataClassFactory::GetInstance();
  CHECK(std::string(factory.CreateTilingDataInstance("Twice")->GetTilingClassName()) == "Inner");
  CHECK(factory.CreateTilingDataInstance("Never") == nullptr);
}

#include "support/catch.hpp"
#include "support/shell.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/profile_file.hpp"

using namespace tilingcalc;

namespace {

std::string ini(const std::string& old_text = "", const std::string& new_text = "") {
  std::string text = test::file_text(test::source_path("testdata/profiles/cut-down.ini"));
  return text.replace(text.find(old_text), old_text.size(), new_text);
}

}  // namespace

TEST_CASE("a platform .ini gives the figures, and its family the rest") {
  const Profile profile = parse_profile(ini(), "x.ini");
  CHECK(profile.name == "Ascend910B9");
  CHECK(profile.cube_cores == 12);
  CHECK(profile.vector_cores == 24);
  CHECK(profile.clock_mhz == 1600);
  CHECK(profile.l1_size == 262144);
  CHECK(profile.ub_size == 196608);
  CHECK(profile.matmul == find_profile("ascend910b")->matmul);
}

TEST_CASE("an .ini's vector cores follow its cube cores, unless it counts them") {
  CHECK(parse_profile(ini("vector_core_cnt=24"), "x.ini").vector_cores == 24);
  CHECK(parse_profile(ini("vector_core_cnt=24", "vector_core_cnt=12"), "x.ini").vector_cores == 12);
}

TEST_CASE("the way an .ini was saved changes nothing") {
  const Profile clean = parse_profile(ini(), "x.ini");
  std::string windows = "\xEF\xBB\xBF", long_tables = ini();
  for (const char c : ini()) windows += c == '\n' ? "\r\n" : std::string(1, c);
  for (int i = 0; i < 400; ++i) long_tables += "Intrinsic_vconv|" + std::string(300, 'f') + "l1_size=1\n";
  CHECK(parse_profile(windows, "x.ini") == clean);
  std::erase(windows, '\n');
  CHECK(parse_profile(windows, "x.ini") == clean);
  CHECK(parse_profile(long_tables, "x.ini") == clean);
  CHECK(parse_profile(ini("l1_size=262144", "  L1_SIZE = 262144  # half"), "x.ini") == clean);
}

TEST_CASE("a bad .ini is refused with its place") {
  CHECK_THROWS_WITH(parse_profile(ini("l1_size=262144", "l1_size=big"), "x.ini"), has("x.ini:17: l1_size"));
  CHECK_THROWS_WITH(parse_profile(ini("cube_freq=", "cube_freq "), "x.ini"), has("x.ini:13: expected a line"));
  CHECK_THROWS_WITH(parse_profile(ini("l1_size=262144"), "x.ini"), has("l1_size is missing from [AICoreSpec]"));
  CHECK_THROWS_WITH(parse_profile(ini("l0_a", "l1_size=1\nl0_a"), "x.ini"),
                    has("x.ini:18: this key has another value"));
  CHECK_THROWS_WITH(
      parse_profile(ini("Ascend910B9\nShort_SoC_version=Ascend910B", "Ascend910B\nShort_SoC_version=Ascend910"),
                    "x.ini"),
      has("first-generation"));
}

TEST_CASE("an .ini's instructions replace its family's") {
  CHECK(parse_profile(ini(), "x.ini").intrinsics == find_profile("ascend910b")->intrinsics);
  const std::string types = std::string(300, 'f') + ",s8";
  const Profile profile = parse_profile(
      ini() + "\n[version]\nAIC_version=AIC-X\n[AICoreintrinsicDtypeMap]\n7=Intrinsic_mmad|" + types + "\r\n", "x.ini");
  CHECK(profile.aic_version == "AIC-X");
  CHECK(profile.intrinsics == std::map<std::string, std::string>{{"Intrinsic_mmad", types}});
}

#include "tilingcalc/platform/profile_file.hpp"

#include "support/catch.hpp"
#include "tilingcalc/platform/compiled_json.hpp"
#include "tilingcalc/platform/settings.hpp"
#include "tilingcalc/platform/yaml.hpp"

using namespace tilingcalc;

TEST_CASE("every built-in profile reads back from its YAML") {
  for (const ProfilePtr& profile : built_in_profiles()) {
    CAPTURE(profile->name);
    const std::string yaml = to_yaml(settings_of(*profile));
    CHECK(parse_profile(yaml, "p") == *profile);
    // Without a family's figures to fall back on, too.
    Profile alone;
    apply_settings(alone, parse_yaml(yaml, "p"), "p");
    CHECK(alone == *profile);
  }
}

TEST_CASE("a profile extends a built-in one") {
  const Profile profile =
      parse_profile("\xEF\xBB\xBFL1_Size: 256 KiB\r\nextends: 910b3\r\nmatmul:\r\n  sparsity: no\r\n", "p");
  Profile expected = *find_profile("910b3");
  expected.l1_size = 262144;
  expected.matmul.sparsity = false;
  CHECK(profile == expected);
  CHECK(parse_profile("# why\rextends: 910b3\rl1_size: 256K\r", "p").l1_size == 262144);
}

TEST_CASE("a fault in a profile is reported with its line") {
  const auto fault = [](const std::string& lines) { return parse_profile("extends: 910b\n" + lines, "p.yaml"); };
  CHECK_THROWS_WITH(fault("\nl1_sise: 1"), has("p.yaml:3: unknown key 'l1_sise'; did you mean l1_size?"));
  CHECK_THROWS_WITH(fault("timing:\n  warp: 9"), has("p.yaml:3: unknown key 'timing.warp'"));
  CHECK_THROWS_WITH(fault("cube_cores: 0"), has("p.yaml:2: cube_cores: '0' is too small"));
  CHECK_THROWS_WITH(fault("l1_size: 99999999999999"), has("p.yaml:2: l1_size"));
  CHECK_THROWS_WITH(fault("l1_size: [1]"), has("found a list"));
  CHECK_THROWS_WITH(fault("l1_size:"), has("found nothing"));
  CHECK_THROWS_WITH(fault("l1_size: 1\nl1_size: 2"), has("p.yaml:3: key 'l1_size' is repeated"));
  CHECK_THROWS_WITH(fault("matmul:\n  types: [{a: int8}]"), has("b is missing"));
  CHECK_THROWS_WITH(fault("name: [x"), has("not valid YAML"));
  CHECK_THROWS_WITH(fault("---\nl1_size: 1"), has("p.yaml:2: a second YAML document"));
  CHECK_THROWS_WITH(parse_profile("\nextends: 910z", "p.yaml"), has("p.yaml:2: unknown chip"));
  CHECK_THROWS_WITH(parse_profile("name: x\nfamily: 910b", "p.yaml"), has("cube_cores is missing"));
  CHECK_THROWS_WITH(parse_profile("", "p.yaml"), has("key: value"));
}

TEST_CASE("aliases and nesting cannot blow a profile up") {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 20; ++i) {
    const std::string below = "*a" + std::to_string(i - 1) + ", ", name = "a" + std::to_string(i);
    bomb.append(name).append(": &").append(name).append(" [").append(below).append(below).append(below).append("x]\n");
  }
  CHECK_THROWS_WITH(parse_yaml(bomb, "p"), has("aliases expand"));
  CHECK_THROWS_WITH(parse_yaml("&a [*a]", "p"), has("nested more than"));
  CHECK_THROWS_WITH(parse_yaml(std::string(30000, '['), "p"), has("nested more than"));
}

TEST_CASE("hardware_info overrides the profile, and {} falls back to it") {
  const ProfilePtr base = find_profile("910b1");
  CHECK(apply_compiled_json(base, " { } ", "j").profile == base);
  CHECK(apply_compiled_json(base, R"({"hardware_info": {"CORE_NUM": 24, "socVersion": "Ascend910B"}})", "j").profile ==
        base);

  const Chip changed = apply_compiled_json(base, R"({"hardware_info": {"CORE_NUM": 8, "L0C_SIZE": 65536}})", "j");
  CHECK(changed.profile->cube_cores == 8);
  CHECK(changed.profile->vector_cores == 16);
  CHECK(changed.profile->l0c_size == 65536);
  CHECK(changed.profile->l1_size == base->l1_size);
  CHECK_THAT(changed.notes.at(0), has("CORE_NUM 8, L0C_SIZE 65536"));

  CHECK(apply_compiled_json(base, R"({"hardware_info": {"socVersion": "Ascend310P"}})", "j").profile->name ==
        "Ascend310P3");
  CHECK_THROWS_WITH(apply_compiled_json(base, "{\"hardware_info\":\n{\"L1_SIZE\": -1}}", "j"), has("j:2: L1_SIZE"));
  CHECK_THROWS_WITH(apply_compiled_json(base, "[]", "j"), has("expected a JSON object"));
}

TEST_CASE("compiled JSON says which instructions the chip has, and its note says how many vector cores follow") {
  const Chip chip = apply_compiled_json(
      find_profile("ascend910b"),
      R"({"hardware_info": {"CORE_NUM": 40, "Intrinsic_fix_pipe_l0c2out": false, "Intrinsic_data_move_l12ub": true}})",
      "j");
  CHECK_FALSE(chip.profile->intrinsics.contains("Intrinsic_fix_pipe_l0c2out"));
  CHECK(chip.profile->intrinsics.contains("Intrinsic_data_move_l12ub"));
  CHECK_THAT(chip.notes.at(0), has("80 vector cores"));
}

TEST_CASE("a chip's figure is read in any spelling, and a slip is refused") {
  const auto compiled = [](const char* json) { return *apply_compiled_json(find_profile("910b1"), json, "j").profile; };
  for (const char* json :
       {R"({"hardware_info": {"ai_core_cnt": 8}})", R"({"CORE_NUM": 8})", R"({"vars": {"cores": 8}})"})
    CHECK(compiled(json).cube_cores == 8);
  CHECK(compiled(R"({"hardware_info": {"chip": "310p3", "L2_SIZE": 1024}})").name == "Ascend310P3");
  CHECK(compiled(R"({"core_num": 8, "my_own": 1})").cube_cores == 24);
  CHECK_THROWS_WITH(compiled(R"({"hardware_info": {"L1_SZIE": 1}})"), has("j:1: 'L1_SZIE' is close to L1_SIZE"));
  CHECK_THROWS_WITH(compiled(R"({"hardware_inf": {}})"), has("is close to hardware_info"));

  const std::string ini =
      "[version]\nchip=\"Ascend910B1\"\n[SoCInfo]\ncore_num=8\n[AICoreSpec]\nl0a_size=65536\nl0b_size=65536\n"
      "l0c_size=65536\nl1_size=65536\nub_size=65536\nfb1_size=1\n";
  const Profile read = parse_profile(ini + "clock_mhz=1000\nl2_size=4096\n", "p");
  CHECK((read.cube_cores == 8 && read.clock_mhz == 1000 && read.l2_size == 4096));
  CHECK_THROWS_WITH(parse_profile(ini + "cube_frq=1000\n", "p"), has("p:12: 'cube_frq' is close to cube_freq"));
  CHECK_THROWS_WITH(parse_profile(ini + "[AICoreMemoryRate]\nl2_rate=1\n", "p"), has("is close to AICoreMemoryRates"));
}

#include "tilingcalc/platform/catalogue.hpp"

#include "support/catch.hpp"

using namespace tilingcalc;

TEST_CASE("one chip has many spellings") {
  for (const char* name : {"910B4-1", "Ascend910B4-1", "ascend910b4-1", "ASCEND910B4_1"}) {
    CHECK(chip_named(name).profile->name == "Ascend910B4-1");
    CHECK(chip_named(name).notes.empty());
  }
  CHECK(chip_named("910b4").profile->l2_size == 96 << 20);
}

TEST_CASE("a family name picks a part and says which") {
  for (const auto& [family, part] : {std::pair{"ascend910b", "Ascend910B1"},
                                     {"ascend910_93", "Ascend910_9391"},
                                     {"Atlas A2", "Ascend910B1"},
                                     {"a3", "Ascend910_9391"},
                                     {"dav-2002", "Ascend310P3"},
                                     {"ascend310p", "Ascend310P3"},
                                     {"ascend310b", "Ascend310B1"},
                                     {"ascend950", "Ascend950PR_9589"},
                                     {"ascend350", "Ascend350_355e"}}) {
    CHECK(chip_named(family).profile->name == part);
    CHECK_THAT(chip_named(family).notes.at(0), has(part));
  }
  CHECK_THAT(chip_named("Ascend910B").notes.at(0), has("Ascend910B3, Ascend910B4, Ascend910B4-1 have 20"));
}

TEST_CASE("names that are no chip say what to do") {
  for (const char* name : {"Ascend910", "ascend910a", "Ascend910ProA", "910ProB", "Ascend910PremiumA"}) {
    CHECK_THROWS_WITH(chip_named(name), has("Matmul API does not support"));
  }
  CHECK_THROWS_WITH(chip_named("acsend910b3"), has("did you mean Ascend910B3?"));
  CHECK_THROWS_WITH(chip_named("ascend910b5"), has("Ascend910B1"));
  CHECK_THROWS_WITH(chip_named("dav-2201"), has("Ascend910B") && has("Ascend910_93"));
  CHECK_THROWS_WITH(chip_named("h100"), has("tilingcalc soc"));
}

TEST_CASE("every part is complete, and is found under its own name") {
  const std::vector<ProfilePtr> profiles = built_in_profiles();
  CHECK(profiles.size() == 58);
  for (const ProfilePtr& profile : profiles) {
    CAPTURE(profile->name);
    CHECK(find_profile(profile->name)->name == profile->name);
    CHECK(profile->cube_cores > 0);
    CHECK(profile->l0a_size == 65536);
    CHECK(profile->system_workspace >= 2 << 20);
    CHECK_FALSE(profile->matmul.types.empty());
    CHECK(profile->cores_per_cube(Mode::mix) == (profile->split_cores ? 2 : 1));
  }
}

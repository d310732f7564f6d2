// Profiles as YAML and as CANN's .ini, compiled JSON, and tiling for whatever chip they describe.

#include "harness.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/platform/compiled_json.hpp"
#include "tilingcalc/platform/profile_file.hpp"
#include "tilingcalc/report/profiles.hpp"

namespace tilingcalc::fuzz {
namespace {

void use(const ProfilePtr& chip) {
  render_profile(*chip, "yaml");
  for (const char* settings :
       {"m=1000 n=3000 k=500 bias", "m=2147483647 n=2147483647 k=2147483647 dtype=int8 mode=mix split_k"}) {
    allow_input_error([&] { solve(to_problem(parse_request(settings), chip)); });
  }
}

}  // namespace

void take_input(const std::string& input) {
  allow_input_error([&] {
    use(apply_compiled_json(find_profile(kDefaultSoc), unwrap_compiled_json(input, "input"), "input").profile);
  });
  use(std::make_shared<const Profile>(parse_profile(input, "input")));
}

}  // namespace tilingcalc::fuzz

#include "tilingcalc/commands/families.hpp"

#include <fmt/core.h>

#include <map>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc {

void expect_exact_part(const Request& request, int64_t cubes) {
  const std::string name = request.text(Key::soc);
  if (request.has(Key::platform) || !is_family(name)) return;
  std::map<int64_t, std::vector<std::string>> parts_by_cores;
  for (const ProfilePtr& part : built_in_profiles()) {
    if (covers_chip(name, part->name)) parts_by_cores[part->cube_cores].push_back(part->name);
  }
  const int64_t fewest = parts_by_cores.begin()->first, most = parts_by_cores.rbegin()->first;
  if (cubes == 0 ? fewest == most : cubes <= fewest || cubes > most) return;
  const auto groups = texts_of(parts_by_cores, [](const auto& parts) {
    return fmt::format("{} ({} cube cores)", join(parts.second), parts.first);
  });
  throw InputError(fmt::format("{} is a family whose parts differ in their cores; name the part that will run this: {}",
                               in_quotes(name), join(groups, "; ")));
}

}  // namespace tilingcalc

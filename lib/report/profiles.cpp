#include "tilingcalc/report/profiles.hpp"

#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/settings.hpp"
#include "tilingcalc/platform/yaml.hpp"
#include "tilingcalc/report/record_csv.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {
namespace {

std::string size_text(int64_t bytes) { return bytes == 0 ? "-" : format_bytes(bytes); }

std::string catalogue_table(std::span<const ProfilePtr> profiles) {
  TextRows rows{{"Chip", "Family", "Cube", "Vector", "MHz", "L2", "L1", "L0C", "UB"}};
  for (const ProfilePtr& chip : profiles) {
    const bool is_default = find_profile(chip->family)->name == chip->name;
    rows.push_back({chip->name, chip->family + (is_default ? " *" : ""), std::to_string(chip->cube_cores),
                    std::to_string(chip->vector_cores), std::to_string(chip->clock_mhz), size_text(chip->l2_size),
                    size_text(chip->l1_size), size_text(chip->l0c_size), size_text(chip->ub_size)});
  }
  return align_columns(rows, "llrrrrrrr") + "\n* the part that the family's name stands for\n";
}

// Writes the single values at the top of each profile.
std::string figures_csv(std::span<const Value> profiles) {
  std::string text;
  for (const Value& settings : profiles) {
    std::vector<std::string> names, figures;
    for (size_t i = 0; i < settings.keys().size(); ++i) {
      if (settings.items()[i].is_object() || settings.items()[i].is_list()) continue;
      names.push_back(settings.keys()[i]);
      figures.push_back(settings.items()[i].as_text());
    }
    text += (text.empty() ? csv_line(names) : "") + csv_line(figures);
  }
  return text;
}

}  // namespace

std::string render_catalogue(std::span<const ProfilePtr> profiles, std::string_view format) {
  if (format == "table") return catalogue_table(profiles);
  Value all = Value::list();
  for (const ProfilePtr& profile : profiles) all.push(settings_of(*profile));
  if (format == "json") return to_json(all, 2) + "\n";
  if (format == "csv") return figures_csv(all.items());
  std::string text;
  for (const ProfilePtr& profile : profiles)
    text += (format == "yaml" ? "---\n" : "") + render_profile(*profile, format);
  return text;
}

std::string render_profile(const Profile& profile, std::string_view format) {
  const Value settings = settings_of(profile);
  if (format == "csv") return figures_csv({&settings, 1});
  if (format.starts_with("json")) return to_json(settings, format == "json" ? 2 : -1) + "\n";
  // YAML is also the easiest form to read.
  return to_yaml(settings);
}

}  // namespace tilingcalc

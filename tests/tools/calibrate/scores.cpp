#include "calibrate/scores.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tilingcalc::tools {

std::vector<Scored> those(const std::vector<Scored>& rows, const std::function<bool(const Sample&)>& wanted) {
  std::vector<Scored> kept;
  std::ranges::copy_if(rows, std::back_inserter(kept), [&](const Scored& row) { return wanted(*row.sample); });
  return kept;
}

double error_percent(const std::vector<Scored>& rows, int percentile) {
  std::vector<double> errors(rows.size());
  std::ranges::transform(rows, errors.begin(),
                         [](const Scored& row) { return std::abs(row.estimated_us / row.sample->measured_us - 1); });
  return percentile_of(std::move(errors), percentile);
}

Ranking ranking(const std::vector<Scored>& rows) {
  std::map<std::string, std::vector<Scored>> groups;
  for (const Scored& row : rows) groups[row.sample->group].push_back(row);
  Ranking result;
  for (const auto& [name, group] : groups) {
    if (group.size() < 4) continue;
    const double least = std::ranges::min(group, {}, &Scored::estimated_us).estimated_us;
    double fastest = group.front().sample->measured_us, speeds = 0, firsts = 0;
    for (const Scored& row : group) {
      fastest = std::min(fastest, row.sample->measured_us);
      if (row.estimated_us > least) continue;
      speeds += 1 / row.sample->measured_us;
      ++firsts;
    }
    ++result.groups;
    result.percent += 100 * fastest * speeds / firsts;
  }
  result.percent /= std::max(1, result.groups);
  return result;
}

Order order(const std::vector<Scored>& rows) {
  Order result;
  for (const Scored& fast : rows) {
    for (const Scored& slow : rows) {
      const Sample &a = *fast.sample, &b = *slow.sample;
      const bool differ = a.tiling() != b.tiling() || a.problem().kernel_template != b.problem().kernel_template;
      if (a.group != b.group || !differ || b.measured_us <= 1.1 * a.measured_us) continue;
      ++result.pairs;
      result.right += fast.estimated_us < slow.estimated_us ? 1 : 0;
    }
  }
  return result;
}

}  // namespace tilingcalc::tools

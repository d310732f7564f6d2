// A model's sweep as a page: the time of each layer against tokens, and the tables of some passes.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/report/svg.hpp"
#include "tilingcalc/report/sweep/model_report.hpp"

namespace tilingcalc {
namespace {

constexpr Box kBars{70, 24, 700, 300};
constexpr double kChartWidth = 960, kChartHeight = 372, kWidestBar = 80, kLegendLine = 20, kRoomForLabel = 54;

// A model may have twice as many layers as there are colours in a series, so the rest get darker shades of them.
std::string_view layer_colour(size_t index) {
  constexpr std::array kShades{"#3d6a99", "#b5502f", "#1f7a60", "#b09a35", "#c06478", "#4d9cc4", "#78851a", "#7f5fa3"};
  return index / kShades.size() % 2 == 0 ? series_colour(index) : kShades[index % kShades.size()];
}

// Each pass is a bar of stacked layers. With `most_us` 0, every bar has the full height, and so shows shares.
Html stacked_bars(std::span<const ForwardPass> passes, double most_us) {
  const double bottom = kBars.y + kBars.height, top = most_us > 0 ? most_us : 100, step = tick_step(top);
  const double slot = kBars.width / static_cast<double>(passes.size()), width = std::min(slot * 0.8, kWidestBar);
  const auto label_every = static_cast<size_t>(std::ceil(kRoomForLabel / slot));
  Html shapes;
  for (int i = 0; i * step <= top; ++i) {
    const double y = bottom - kBars.height * i * step / top;
    shapes +=
        svg_line({kBars.x, y}, {kBars.x + kBars.width, y}, kBackdrop) +
        svg_text({kBars.x - 8, y},
                 most_us > 0 && i > 0 ? format_time(i * step) : fmt::format("{}{}", i * step, most_us > 0 ? "" : "%"),
                 "end");
  }
  for (size_t i = 0; i < passes.size(); ++i) {
    const ForwardPass& pass = passes[i];
    const double middle = kBars.x + slot * (static_cast<double>(i) + 0.5);
    double y = bottom;
    for (size_t layer = 0; layer < pass.layers.size() && pass.time_us > 0; ++layer) {
      const auto& [name, time_us] = pass.layers[layer];
      const double height = kBars.height * time_us / (most_us > 0 ? most_us : pass.time_us);
      y -= height;
      shapes += svg_rect({middle - width / 2, y, width, height}, layer_colour(layer),
                         fmt::format("{}, tokens {}: {}, {:.1f}%", name, pass.tokens, format_time(time_us),
                                     100 * time_us / pass.time_us));
    }
    if (i % label_every == 0) shapes += svg_text({middle, bottom + 16}, std::to_string(pass.tokens), "middle");
    if (label_every == 1 && most_us > 0) shapes += svg_text({middle, y - 10}, format_time(pass.time_us), "middle");
  }
  // The legend is stacked like the bars.
  for (size_t layer = 0; layer < passes.front().layers.size(); ++layer) {
    const Point at{kBars.x + kBars.width + 24, bottom - 8 - kLegendLine * static_cast<double>(layer)};
    shapes += svg_rect({at.x, at.y - 6, 12, 12}, layer_colour(layer)) +
              svg_text({at.x + 18, at.y}, passes.front().layers[layer].first);
  }
  shapes += svg_text({kBars.x + kBars.width / 2, bottom + 38}, "tokens in a forward pass", "middle");
  return svg(kChartWidth, kChartHeight, most_us > 0 ? "Estimated time by layer" : "Share of the time by layer", shapes);
}

}  // namespace

std::string ModelReport::page(std::string_view source, std::vector<std::string> notes) const {
  if (drawn_.size() < pass_count_)
    notes.emplace_back("There are too many token counts to draw, so the bars are evenly spaced samples.");
  // All charts have one scale, so that they can be compared.
  const double most_us = std::max(1.0, std::ranges::max_element(drawn_, {}, &ForwardPass::time_us)->time_us);
  Html body;
  for (const std::string& note : notes) body += element("p", {{"class", "note"}}, note) + "\n";
  // The passes of one setup follow each other.
  for (auto first = drawn_.begin(); first != drawn_.end();) {
    const auto last =
        std::find_if(first, drawn_.end(), [&](const ForwardPass& pass) { return pass.setup != first->setup; });
    body += element("h2", "Estimated time on " + first->setup) + stacked_bars({first, last}, most_us) +
            element("h2", "Share of the time on " + first->setup) + stacked_bars({first, last}, 0);
    first = last;
  }
  for (const ForwardPass& pass : drawn_) {
    if (!pass.table.empty()) body += element("h2", pass.heading) + html_table(pass.table);
  }
  return html_page("The matmuls of " + std::string(source), body);
}

}  // namespace tilingcalc

#include "tilingcalc/report/explain/pictures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/report/svg.hpp"

namespace tilingcalc {
namespace {

constexpr double kWidth = 920, kLetterWidth = 7.7, kLineHeight = 16;
// The margins around the matrix hold the axes' labels.
constexpr double kLeft = 56, kTop = 22, kRight = 24;
constexpr double kMatrixWidth = kWidth - kLeft - kRight, kMatrixHeight = 360;
constexpr double kLeastBlockSide = 22, kLeastBaseSide = 7, kMostBaseSide = 120, kStripHeight = 30;
constexpr int64_t kMostBlocksAlong = 64, kMostBlocks = 192;

double width_of(std::string_view text) { return kLetterWidth * static_cast<double>(text.size()); }

// The first `shown` blocks of an axis, over a length in pixels.
struct Ruler {
  int64_t size, single, base, blocks, shown;
  double pixels = 0;

  Ruler(const Problem& problem, const Tiling& tiling, Axis axis)
      : size(problem.size[axis]),
        single(tiling.single(axis)),
        base(tiling.base(axis)),
        blocks(ceil_div(size, single)),
        shown(std::min(blocks, kMostBlocksAlong)) {}

  int64_t start(int64_t block) const { return std::min(size, block * single); }
  int64_t length(int64_t block) const { return start(block + 1) - start(block); }
  double span() const { return static_cast<double>(start(shown)); }
  double at(int64_t element) const { return pixels * static_cast<double>(element) / span(); }
  bool shows_base_blocks() const { return base >= std::min(single, size) || at(base) >= kLeastBaseSide; }

  std::vector<double> base_cuts() const {
    std::vector<double> cuts;
    for (int64_t block = 0; block < shown && shows_base_blocks(); ++block) {
      for (int64_t cut = start(block) + base; cut < start(block + 1); cut += base) cuts.push_back(at(cut));
    }
    return cuts;
  }

  // The blocks' edges whose labels have `room` each, with the end always among them.
  std::vector<int64_t> labelled_edges(double room) const {
    std::vector<int64_t> edges;
    for (int64_t block = 0; block < shown; ++block) {
      const double place = at(start(block));
      if ((edges.empty() || place - at(edges.back()) >= room) && pixels - place >= room) edges.push_back(start(block));
    }
    edges.push_back(start(shown));
    return edges;
  }
};

struct Cell {
  int64_t core = 0;
  std::string label, tip;
};

// Draws blocks in rows and columns, or in one row if `down` is null.
template <typename CellAt>
Html grid_picture(std::string_view label, const Ruler& across, const Ruler* down, const CellAt& cell_at) {
  const double height = down != nullptr ? down->pixels : kStripHeight;
  const double left = down != nullptr ? std::max(kLeft, width_of(std::to_string(down->start(down->shown))) + 8) : kLeft;
  Html fills, lines, words;
  for (int64_t row = 0; row < (down != nullptr ? down->shown : 1); ++row) {
    for (int64_t column = 0; column < across.shown; ++column) {
      const Cell cell = cell_at(row, column);
      const Box box{left + across.at(across.start(column)), kTop + (down != nullptr ? down->at(down->start(row)) : 0),
                    across.at(across.length(column)), down != nullptr ? down->at(down->length(row)) : height};
      fills += svg_rect(box, series_colour(cell.core), cell.tip, kInk);
      const bool fits = width_of(cell.label) <= box.width;
      const std::string shown = fits ? cell.label : std::to_string(cell.core);
      if (box.width < width_of(shown) || box.height < kLineHeight - 3) continue;
      words += svg_text({box.x + box.width / 2, box.y + box.height / 2}, shown, "middle");
    }
  }
  for (const double x : across.base_cuts()) lines += svg_line({left + x, kTop}, {left + x, kTop + height}, "#fff");
  const double label_width = width_of(std::to_string(across.start(across.shown)));
  for (const int64_t edge : across.labelled_edges(label_width + 2 * kLetterWidth)) {
    words += svg_text({left + across.at(edge), kTop / 2}, std::to_string(edge), "middle");
  }
  if (down != nullptr) {
    for (const double y : down->base_cuts())
      lines += svg_line({left, kTop + y}, {left + across.pixels, kTop + y}, "#fff");
    for (const int64_t edge : down->labelled_edges(kLineHeight)) {
      words += svg_text({left - 6, kTop + down->at(edge)}, std::to_string(edge), "end");
    }
  }
  return svg(left + kMatrixWidth + std::max(kRight, label_width / 2), kTop + height + kLineHeight / 2, label,
             fills + element("g", {{"opacity", 0.7}, {"pointer-events", "none"}}, lines) +
                 element("g", {{"pointer-events", "none"}}, words));
}

// Says what the picture leaves out along an axis.
std::string omissions(const Ruler& ruler, Axis axis) {
  std::string text;
  if (ruler.shown < ruler.blocks)
    text +=
        fmt::format(" Only the first {} of {} blocks along {} are drawn.", ruler.shown, ruler.blocks, name_of(axis));
  if (!ruler.shows_base_blocks()) text += fmt::format(" Base blocks are too fine to draw along {}.", name_of(axis));
  return text;
}

Html caption(const std::string& text) { return element("p", {{"class", "note"}}, text); }

Html c_picture(const Problem& problem, const Tiling& tiling) {
  Ruler down(problem, tiling, Axis::m), across(problem, tiling, Axis::n);
  while (down.shown * across.shown > kMostBlocks) --(down.shown > across.shown ? down : across).shown;
  const int64_t parts = blocks_along(problem, tiling, Axis::k);

  // The picture is to scale, unless blocks would be too thin to label.
  const double scale = std::min({kMatrixWidth / across.span(), kMatrixHeight / down.span(),
                                 kMostBaseSide / std::min(down.span(), 1.0 * tiling.baseM)});
  const double label_room = parts > 1 ? 7 * kLeastBlockSide : kLeastBlockSide;
  across.pixels =
      std::min(kMatrixWidth, std::max(scale * across.span(), label_room * static_cast<double>(across.shown)));
  down.pixels =
      std::min(kMatrixHeight, std::max(scale * down.span(), kLeastBlockSide * static_cast<double>(down.shown)));
  const double stretch = across.pixels / across.span() / (down.pixels / down.span());

  const Html picture = grid_picture("C cut into blocks", across, &down, [&](int64_t row, int64_t column) {
    const auto core = [&](int64_t part) { return core_of(problem, tiling, {{row, column, part}}); };
    std::string cores = std::to_string(core(0));
    if (parts > 1) cores += fmt::format(", {}", core(1));
    if (parts > 2) cores += fmt::format("{} {}", parts > 3 ? " ..." : ",", core(parts - 1));
    return Cell{core(0), cores,
                fmt::format("core {}: {} x {} at row {}, column {}", cores, down.length(row), across.length(column),
                            down.start(row), across.start(column))};
  });
  const bool has_lines = !down.base_cuts().empty() || !across.base_cuts().empty();
  return picture + caption(fmt::format("C{}, with M down and N across{}. Each block bears its {}; {} {} x {}.{}{}",
                                       problem.batch > 1 ? " (the batch's first matrix)" : "",
                                       std::max(stretch, 1 / stretch) > 1.05 ? ", not to scale" : "",
                                       parts > 1 ? "cores, one for each part of K, or the first of them" : "core",
                                       has_lines ? "white lines mark base blocks of" : "a base block is", tiling.baseM,
                                       tiling.baseN, omissions(down, Axis::m), omissions(across, Axis::n)));
}

Html k_picture(const Problem& problem, const Tiling& tiling) {
  Ruler across(problem, tiling, Axis::k);
  across.pixels = kMatrixWidth;
  const Html picture = grid_picture("K cut into parts", across, nullptr, [&](int64_t /*row*/, int64_t part) {
    const int64_t core = core_of(problem, tiling, {{0, 0, part}});
    return Cell{core, std::to_string(core),
                fmt::format("core {}: {} of K from {}", core, across.length(part), across.start(part))};
  });
  return picture +
         caption(fmt::format("K for the first block of C: {} parts, whose results are summed, in base blocks of {}.{}",
                             across.blocks, tiling.baseK, omissions(across, Axis::k)));
}

// An operand keeps its colour from buffer to buffer.
std::string_view colour_of(const BarPart& part, const LabelledBar& bar) {
  constexpr std::array<std::string_view, 7> kItems{
      "A", "B", "C", "bias", "A's scales", "B's scales", "dequantisation scales"};
  const auto item = static_cast<size_t>(std::ranges::find(kItems, part.name) - kItems.begin());
  return item < kItems.size() ? series_colour(item) : bar.stands_out ? kAlarm : kFaintInk;
}

}  // namespace

Html cut_pictures(const Problem& problem, const Tiling& tiling) {
  return c_picture(problem, tiling) + (splits_k(problem, tiling) ? k_picture(problem, tiling) : Html());
}

Html bar_picture(std::string_view label, std::span<const LabelledBar> bars) {
  constexpr double kBarLeft = 72, kBarWidth = 380, kBarHeight = 20, kPitch = 26, kGap = 10;
  double amount_width = 0, remark_width = 0;
  for (const LabelledBar& bar : bars) {
    amount_width = std::max(amount_width, width_of(bar.amount));
    remark_width = std::max(remark_width, width_of(bar.remark));
  }
  const double amount_end = kBarLeft + kBarWidth + kGap + amount_width;

  Html shapes;
  double top = 2;
  for (const LabelledBar& bar : bars) {
    const double middle = top + kBarHeight / 2;
    // An overfull bar is shrunk to fit, and a mark shows where its room ends.
    const double unit = kBarWidth / std::max(1.0, bar.fraction());
    shapes += svg_text({kBarLeft - kGap, middle}, bar.label, "end") +
              svg_rect({kBarLeft, top, kBarWidth, kBarHeight}, kBackdrop);
    double x = kBarLeft;
    for (const BarPart& part : bar.parts) {
      const double width = unit * part.fraction;
      shapes += svg_rect({x, top, width, kBarHeight}, colour_of(part, bar), part.name);
      if (bar.parts.size() > 1 && width > width_of(part.name) + 4)
        shapes += svg_text({x + width / 2, middle}, part.name, "middle");
      x += width;
    }
    if (bar.fraction() > 1)
      shapes += svg_line({kBarLeft + unit, top - 2}, {kBarLeft + unit, top + kBarHeight + 2}, kAlarm, 3);
    const std::string_view ink = bar.stands_out ? kAlarm : kInk;
    shapes += svg_text({amount_end, middle}, bar.amount, "end", ink) +
              svg_text({amount_end + 2 * kGap, middle}, bar.remark, "start", ink);
    top += kPitch;
  }
  return svg(std::max(kWidth, amount_end + 2 * kGap + remark_width), top, label, shapes);
}

}  // namespace tilingcalc

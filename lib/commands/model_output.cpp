#include "tilingcalc/commands/model_output.hpp"

#include "tilingcalc/core/file.hpp"

namespace tilingcalc {
namespace {

// These are the token counts for which a page has room.
constexpr uint64_t kMostPassTables = 16, kMostBars = 128;

}  // namespace

bool ModelOutput::serves(const SweepPlan& plan) {
  const std::string& format = plan.output.format;
  return plan.fields.empty() &&
         (format == "html" || format == "markdown" || (format == "table" && plan.search.top == 1));
}

ModelOutput::ModelOutput(const SweepPlan& plan, std::vector<Key> swept, std::string left_out)
    : plan_(plan), left_out_(std::move(left_out)), passes_(std::move(swept)) {}

bool ModelOutput::has_tables() const {
  return plan_.output.format != "html" || plan_.model.tokens->size() <= kMostPassTables;
}

std::string ModelOutput::add(const Record& record) {
  std::optional<ForwardPass> pass = passes_.add(record);
  if (!pass) return "";
  if (plan_.output.format == "table") return pass_text(*pass, plan_.output.style());
  if (plan_.output.format == "markdown") return pass_markdown(*pass);
  if (!has_tables()) pass->table = {};
  const uint64_t counts = plan_.model.tokens->size(), index = pass_count_++ % counts,
                 stride = (counts - 1) / kMostBars + 1;
  if (index % stride == 0 || index + 1 == counts) drawn_.push_back(std::move(*pass));
  return "";
}

std::string ModelOutput::finish(std::vector<std::string> notes) const {
  if (plan_.output.format != "html") return left_out_ + "\n";
  notes.insert(notes.begin(), "Times are estimates from a cost model. " + left_out_);
  if (drawn_.size() < pass_count_)
    notes.emplace_back("There are too many token counts to draw, so the bars are evenly spaced samples.");
  return model_page(source_name(plan_.path), drawn_, notes);
}

}  // namespace tilingcalc

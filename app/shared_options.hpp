// The flags that several commands share.
#pragma once

#include "options.hpp"
#include "tilingcalc/commands/answer_files.hpp"
#include "tilingcalc/commands/measured_files.hpp"
#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/commands/tiling_source.hpp"
#include "tilingcalc/commands/trial_folder.hpp"

namespace tilingcalc {

// Both give a flag for each request key. The first hands its value over as text.
Options key_options(const std::function<void(Key, Text)>& take);
Options request_options(Request& request);

// The first gives --top, --wide and --exhaustive.
Options search_options(SearchOptions& search);
Options wide_option(SearchOptions& search);

// The first gives -o, --json and --out.
Options output_options(OutputOptions& output, const std::vector<std::string>& formats);
Options out_option(OutputOptions& output);

Options set_option(std::vector<Edit>& edits);
Options verify_option(bool& verify);
Options encoding_option(InputEncoding& encoding);
Options measured_option(MeasuredFiles& measured);
Options answers_option(AnswerFiles& answers);
// It sets `search.top` to 0, so that the command can tell whether --top was given.
Options trial_option(TrialFolder& trial, SearchOptions& search);

}  // namespace tilingcalc

// The flags that several commands share. What they write to must outlive the command.
#pragma once

#include <functional>
#include <string>

#include "command.hpp"
#include "tilingcalc/commands/answer_files.hpp"
#include "tilingcalc/commands/measured_files.hpp"
#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/commands/tiling_source.hpp"
#include "tilingcalc/commands/trial_folder.hpp"
#include "tilingcalc/core/request.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/matmul/choose/search/search.hpp"
#include "tilingcalc/matmul/review/edit.hpp"

namespace tilingcalc {

// A flag for each request key, handed over as text.
void add_key_options(Command& command, const std::function<void(Key, const std::string&)>& take);

// The same, parsed into `request`.
void add_request_options(Command& command, Request& request);

// Throws InputError for an empty value, since an unset shell variable must not pass for the default.
const std::string& non_empty(const std::string& text);

// --top, --wide and --exhaustive.
void add_search_options(Command& command, SearchOptions& search);
void add_wide_option(Command& command, SearchOptions& search);

void add_offset_option(Command& command, Offset& offset);
void add_set_option(Command& command, std::vector<Edit>& edits);
void add_verify_option(Command& command, bool& verify);
void add_strict_option(Command& command, bool& strict, const char* help = "Fail on a warning too");

// -o, --json and --out.
void add_output_options(Command& command, OutputOptions& output, const std::vector<std::string>& formats);
// --out alone.
void add_out_option(Command& command, OutputOptions& output);

void add_encoding_option(Command& command, InputEncoding& encoding);
void add_measured_option(Command& command, MeasuredFiles& measured);
void add_answers_option(Command& command, AnswerFiles& answers);
// It sets `search.top` to 0, so that the command can tell whether --top was given.
void add_trial_option(Command& command, TrialFolder& trial, SearchOptions& search);
// FILE, --offset, --encoding, --set and the request flags.
void add_tiling_source_options(Command& command, TilingSource& source);

}  // namespace tilingcalc

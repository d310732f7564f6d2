// The flags that several commands share.
#pragma once

#include "options.hpp"
#include "tilingcalc/commands/arguments.hpp"

namespace tilingcalc {

Options files_option(Arguments& arguments, const char* help);
Options offset_option(Arguments& arguments);
Options encoding_option(Arguments& arguments);
// Gives what Arguments::encoding holds. Throws InputError for an unknown name.
std::string parse_encoding(const std::string& name);

// Both give a flag for each request key. The first hands its value over as text.
Options key_options(const Arguments& arguments, const std::function<void(Key, Text)>& take);
Options request_options(Arguments& arguments);

// Gives the flags that name an author's own operator and describe a call of it.
Options operator_options(OwnOperator& own);

// Gives the flags that say how a model is served, but for --tokens, which each command takes in its own way.
Options model_options(ModelOptions& model);
inline constexpr const char* kModelGroup = "Model (config.json)";

// The first gives --top, --wide, --exhaustive, --measured and --answers.
Options search_options(Arguments& arguments);
Options wide_option(Arguments& arguments);
Options measured_option(Arguments& arguments);
Options trial_option(Arguments& arguments);

Options set_option(Arguments& arguments);
Options verify_option(Arguments& arguments);

// The first gives -o, --json and --out. The first format is the default.
Options output_options(Arguments& arguments, const std::vector<std::string>& formats);
Options out_option(Arguments& arguments);

}  // namespace tilingcalc

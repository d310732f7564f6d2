// The flags that several commands share. What they write to must outlive the command.
#pragma once

#include <functional>
#include <string>

#include "command.hpp"
#include "tilingcalc/core/request.hpp"
#include "tilingcalc/input/tilings/entry.hpp"
#include "tilingcalc/matmul/choose/search/search.hpp"
#include "tilingcalc/matmul/review/edit.hpp"

namespace tilingcalc {

// A flag for each request key, handed over as text.
void add_key_options(Command& command, const std::function<void(Key, const std::string&)>& take);

// The same, parsed into `request`.
void add_request_options(Command& command, Request& request);

// Throws InputError when both are given.
void expect_one_chip(bool has_soc, bool has_platform);

// Throws InputError for an empty value, since an unset shell variable must not pass for the default.
const std::string& non_empty(const std::string& text);

// --top, --wide and --exhaustive.
void add_search_options(Command& command, SearchOptions& search);
void add_wide_option(Command& command, SearchOptions& search);
// Warns of a --top whose runners-up will not be printed.
void warn_of_hidden_runners_up(const SearchOptions& search, const std::string& format);

void add_offset_option(Command& command, Offset& offset);
void add_set_option(Command& command, std::vector<Edit>& edits);
void add_verify_option(Command& command, bool& verify);
void add_strict_option(Command& command, bool& strict, const char* help = "Fail on a warning too");

}  // namespace tilingcalc

// The flags that several commands share.
#pragma once

#include <functional>
#include <string>

#include "command.hpp"
#include "tilingcalc/core/request.hpp"
#include "tilingcalc/matmul/search/search.hpp"

namespace tilingcalc {

// A flag for each request key, handed over as text.
void add_key_options(Command& command, const std::function<void(Key, const std::string&)>& take);

// The same, parsed into `request`. Like `search` below, it must outlive the command.
void add_request_options(Command& command, Request& request);

// --top and --exhaustive.
void add_search_options(Command& command, SearchOptions& search);

}  // namespace tilingcalc

// What an exported header says about itself, and the names in it.
#pragma once

#include <set>
#include <string>

#include "tilingcalc/report/ship/export_header.hpp"

namespace tilingcalc {

std::string origin_comment(std::span<const std::string> command);

// Tells the request, how well it is served, and what the kernel must declare and do.
std::string plan_comment(const DynamicM& plan, bool declares_types);

// With several chips, each has a name of its own.
std::string name_on_chip(const ExportedFunction& function, const DynamicM& plan);

// Throws InputError when the header has that name already.
void claim_name(std::set<std::string>& names, const std::string& name);

}  // namespace tilingcalc

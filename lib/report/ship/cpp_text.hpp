// Users' words as parts of generated C++.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tilingcalc {

// "q_proj" from "q proj" or "q.proj". Throws InputError when no safe identifier can be made of the name.
std::string identifier_from(std::string_view name);

std::string string_literal(std::string_view text);

// Gives a `//` line that nothing in the text can end early or run on from.
std::string comment_line(std::string_view text);

// Quotes the words so that a shell would read them back.
std::string shell_words(std::span<const std::string> words);

// Puts the body between an include guard, and in an inline namespace. Both are named after the content, so that
// programs may hold different headers that define one name.
std::string guarded(const std::string& preamble, const std::string& body);

}  // namespace tilingcalc

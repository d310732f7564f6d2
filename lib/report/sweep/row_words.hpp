// A sweep's record in a few words, for its line in the table, the summary and the plot.
#pragma once

#include <span>
#include <string>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

// A key's value in a result, where `dtype` and `batch` are A's and `soc` is the chip that was used.
std::string key_text(const Record& record, Key key);

// What differs from the defaults, chip and shape aside: "dtype=int8 trans_b". Leaves out the keys in `shown`.
std::string settings_text(const Request& request, std::span<const Key> shown = {});

// "128x256x64", or empty without a tiling.
std::string block_text(const Record& record, const PerAxis<Field>& fields);

// Tells whether the record is a layer that came from a config.json.
bool is_model_layer(const Record& record);
// The chip, the `swept` keys and a model's devices: "Ascend910B3 l2=warm, tp 4".
std::string pass_setup(const Record& record, std::span<const Key> swept);

// Why the record is not ok.
std::string reason_text(const Record& record);

// Words with a space between them; empty ones take no room.
void append_word(std::string& text, std::string_view word, std::string_view separator = " ");

}  // namespace tilingcalc

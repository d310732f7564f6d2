// Estimates, requests and tilings in words, for tables, CSV cells and messages.
#pragma once

#include <span>
#include <string>

#include "tilingcalc/core/finding_forms.hpp"
#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

// "about 12.3 us, typically within 8%; bound by cube, cube utilisation 85%".
std::string estimate_text(const Estimate& estimate);

// "11.9 us (the median of 3 runs), the fastest tiling that was timed; the model's own choice took 12.4 us".
std::string measured_text(const Measured& measured);

// "1024 x 1024 x 1024", or empty for a request without a shape.
std::string shape_text(const Request& request);

// "stepKa 4, depthA1 8": the chosen fields in which it differs from `against`. Empty when their blocks differ too.
std::string window_differences(const Tiling& tiling, const Tiling& against);

// The carried column that names the row, such as `layer`, and its value. Empty when there is none.
std::string_view name_column(const Record& record);
std::string name_in(const Record& record);

// Gives the extras with `input_` before this one's name, so that it is not taken for a value of the result.
Value disowned(const Value& extras, std::string_view name);

// A key's value in a result, where `dtype` and `batch` are A's and `soc` is the chip that was used.
std::string key_text(const Record& record, Key key);

// What differs from the defaults, chip and shape aside: "dtype=int8 trans_b". Leaves out the keys in `shown`.
std::string settings_text(const Request& request, std::span<const Key> shown = {});

// "128x256x64".
std::string block_text(const Tiling& tiling, const PerAxis<Field>& fields);
std::string percent_text(double fraction);
// "--trans-b --format-b nz".
std::string changes_text(const std::vector<Change>& changes);

// Tells whether the record is a layer that came from a config.json.
bool is_model_layer(const Record& record);
// The chip, the `swept` keys and a model's devices: "Ascend910B3 l2=warm, tp 4".
std::string pass_setup(const Record& record, std::span<const Key> swept);

// Says why the record is not ok.
std::string reason_text(const Record& record);

// Puts the separator between words. An empty word takes no room.
void append_word(std::string& text, std::string_view word, std::string_view separator = " ");

}  // namespace tilingcalc

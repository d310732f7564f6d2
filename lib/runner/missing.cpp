#include "tilingcalc/runner/missing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

struct Owner {
  // Both are lists with spaces between: what a header's path may hold, and what a name may begin with.
  std::string_view header_parts, name_starts;
  std::string_view words;
};

constexpr std::array kOwners{
    Owner{"atvoss elewise_tiling broadcast_tiling reduce_tiling",
          "ElewiseBaseTiling BroadcastBaseTiling ReduceOpTiling Tiling4ReduceOp BroadcastCompileInfo "
          "ElewiseCompileInfo EleBaseTilingData ReduceOpCompileInfo ReduceTilingData ReduceOpInputParam",
          "the vendor's template library (atvoss), which tilingcalc does not have"},
    Owner{"kernel_operator kernel_common kernel_utils matmul_intf basic_api simt_api",
          "__aicore__ __gm__ __ubuf__ __global__ GM_ADDR LocalTensor GlobalTensor",
          "the device side, which only the vendor's kernel compiler builds; keep kernel code out of what op_host "
          "includes"},
    Owner{"adv_api/ lib/activation/ lib/normalization/ lib/math/ lib/pad/ lib/transpose/ lib/conv/ tiling/activation/ "
          "tiling/normalization/ tiling/math/ tiling/pad/ tiling/transpose/ tiling/conv/",
          "SoftMaxFlashV3 LogSoftMaxTiling LayerNormGrad GetLayerNormGrad GetLayerNormNDTilling DeepNormTiling "
          "GetDeepNorm BatchNormTiling GetBatchNorm GroupNormTiling GetGroupNorm PadTiling UnPadTiling "
          "ConfusionTransposeTiling GetConfusionTranspose TransDataConfig SinConfig CosConfig Conv3dTiling "
          "TConv3DApiTiling",
          "one of the vendor's tiling APIs that tilingcalc does not have"},
    Owner{"tuning_tiling_registry tuning_bank_key_registry runtime_kb", "tuningtiling RuntimeKb",
          "the vendor's tuning bank. Its operator repositories have the headers in common/inc/op_host, so keep the "
          "operator in its repository, or give that folder with -I"},
    Owner{"nlohmann/", "nlohmann", "the JSON library nlohmann/json; install it, or give its folder with -I"},
    Owner{"opdev/ aclnn acl/ runtime/rt runtime/base runtime/kernel hccl/", "aclnn aclrt aclTensor",
          "the vendor's runtime and aclnn layer, which needs CANN"},
};
constexpr const Owner& kOtherTilingApi = kOwners[2];

const Owner* owner_of(std::string_view word) {
  const bool is_header = word.ends_with(".h") || word.ends_with(".hpp");
  for (const Owner& owner : kOwners) {
    for (const std::string_view sign : split(is_header ? owner.header_parts : owner.name_starts, ' ')) {
      if (is_header ? word.find(sign) != std::string_view::npos : word.starts_with(sign)) return &owner;
    }
  }
  // Nearly every vector API has such a function for the size of its scratch buffer.
  const bool gives_scratch_size =
      word.starts_with("Get") && (word.ends_with("TmpSize") || word.ends_with("TmpBufferFactorSize"));
  return gives_scratch_size ? &kOtherTilingApi : nullptr;
}

// What follows "error: " on each line that has it.
std::vector<std::string_view> errors_in(std::string_view messages) {
  constexpr std::string_view kMark = "error: ";
  std::vector<std::string_view> errors;
  for (const std::string_view line : split(messages, '\n')) {
    if (const size_t mark = line.find(kMark); mark != std::string_view::npos)
      errors.push_back(line.substr(mark + kMark.size()));
  }
  return errors;
}

}  // namespace

std::string missing_header(std::string_view messages) {
  for (const std::string_view error : errors_in(messages)) {
    // g++ says it in the first way, and clang++ in the second.
    if (const size_t end = error.find(": No such file"); end != std::string_view::npos)
      return std::string(error.substr(0, end));
    if (const size_t end = error.find("' file not found"); end != std::string_view::npos)
      return std::string(error.substr(1, end - 1));
  }
  return "";
}

std::string owner_of_missing(std::string_view text) {
  std::string words(text);
  std::ranges::replace_if(
      words, [](char c) { return !is_in_name(c) && c != '/' && c != '.'; }, ' ');
  for (const std::string_view word : split(words, ' ')) {
    if (const Owner* owner = owner_of(word)) return fmt::format("{} belongs to {}", word, owner->words);
  }
  return "";
}

std::string explain_compile_failure(std::string_view messages) {
  if (const std::string header = missing_header(messages); !header.empty()) {
    const std::string owner = owner_of_missing(header);
    return owner.empty()
               ? header +
                     " is not among the operator's headers or tilingcalc's; if it is yours, give its folder with -I"
               : owner;
  }
  for (const std::string_view error : errors_in(messages)) {
    if (std::string owner = owner_of_missing(error.substr(0, error.find("; did you mean"))); !owner.empty())
      return owner;
  }
  // For an unknown base class, g++ shows the name only in the line of code that it quotes.
  const size_t unnamed = messages.find("error: expected ");
  const size_t quoted = messages.find('\n', unnamed);
  return quoted == std::string_view::npos
             ? ""
             : owner_of_missing(messages.substr(quoted, messages.find('\n', quoted + 1) - quoted));
}

}  // namespace tilingcalc

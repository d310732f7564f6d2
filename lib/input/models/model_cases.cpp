#include "tilingcalc/input/models/model_cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/models/layers.hpp"
#include "tilingcalc/input/models/quantisation.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"
#include "tilingcalc/op/matmul.hpp"

namespace tilingcalc {
namespace {

// ModelSlim, Ascend's own quantiser, writes this beside a config.json that says nothing of it.
constexpr const char* kModelSlimFile = "quant_model_description.json";
constexpr int64_t kMostDevices = 1024, kMostSetups = 1024, kMostTokenCounts = 1 << 20;

std::vector<int64_t> values_of(const SweepAxis& axis) {
  std::vector<int64_t> values;
  for_each_combination({}, {&axis, 1}, [&](const Request& one) { values.push_back(one.get(axis.key)); });
  return values;
}

// One chip with the flags for it, and the 16-bit type of the model there.
struct Device {
  Request flags;
  std::shared_ptr<const Target> target;
  Dtype dtype = Dtype::float16;

  // Gives a layer's types and storage, as vllm-ascend has them.
  Request operands(const Scheme& scheme, bool is_linear) const {
    const Profile& chip = *target->chip;
    const Dtype input = scheme.activation.value_or(dtype);
    Request request;
    request.set(Key::dtype_a, input).set(Key::dtype_b, scheme.weight.value_or(dtype)).set(Key::dtype_c, dtype);
    // The vendor's kernel for scales in groups is made for a plain, untransposed weight.
    const bool has_groups = !scheme.activation && scheme.k_unit > 0;
    if (has_groups) request.set(Key::antiquant_group, scheme.k_unit);
    // A W8A16 weight is turned to [K, N] when it is loaded.
    const bool is_turned = !scheme.activation && scheme.weight == Dtype::int8;
    request.set(Key::trans_b, is_linear && !has_groups && !is_turned);
    if ((scheme.weight && !has_groups) || chip.matmul.converts_nd_in_ub) request.set(Key::format_b, Format::nz);
    if (!scheme.activation) return request;
    const bool needs_vector_cores = chip.split_cores && (scheme.per_token || dtype != Dtype::float16);
    return request.set(Key::dequant, needs_vector_cores ? Dequant::vector : Dequant::tensor)
        .set(Key::per_token, needs_vector_cores && scheme.per_token);
  }

  // The rules know best which types a chip takes, so they are asked about a small, aligned matmul.
  bool runs(const Scheme& scheme) const try {
    Request probe = parse_request("m=64 n=1024 k=2048");
    return run_matmul(*target, probe.fill_from(operands(scheme, true))).status == Status::ok;
  } catch (const InputError&) {
    return false;
  }

  Device with(Dtype other) const { return {flags, target, other}; }
};

Device device_for(const ModelConfig& model, const Request& flags, Targets& targets) {
  for (const Key key : kKeys) {
    const bool is_settled = info_of(key).group == KeyGroup::shape || key == Key::dtype_c;
    if (!flags.has(key) || (!is_settled && (key != Key::dtype_b || flags.get(key) == flags.get(Key::dtype_a))))
      continue;
    throw InputError(flag_of(key) +
                     " does not go with a model, whose sizes and types come from --tokens, --tp, --dtype and --quant");
  }
  Device device{flags, targets.of(flags)};
  device.flags.unset(Key::dtype_a).unset(Key::dtype_b);
  std::vector<std::string> usable;
  for (const Dtype dtype : {Dtype::bfloat16, Dtype::float16}) {
    if (device.with(dtype).runs({})) usable.emplace_back(name_of(dtype));
  }
  const bool is_flag = flags.has(Key::dtype_a);
  const std::string advice = usable.empty() ? "" : "; give --dtype " + join_or(usable);
  if (!is_flag && model.dtype.empty()) throw InputError("dtype and torch_dtype are missing" + advice);
  device.dtype = is_flag ? flags.get<Dtype>(Key::dtype_a) : parse_dtype(model.dtype);
  // vLLM serves a float32 checkpoint in 16 bits.
  if (!is_flag && device.dtype == Dtype::float32 && !usable.empty()) device.dtype = parse_dtype(usable.front());
  if (std::ranges::count(usable, name_of(device.dtype)) != 0) return device;
  throw InputError(fmt::format("{} is {}, in which {} does not run a model{}", is_flag ? "--dtype" : model.dtype_key,
                               name_of(device.dtype), device.target->chip->name, advice));
}

Quantisation quantisation_for(const ModelConfig& model, const Reading& reading) try {
  if (reading.model.quant) return Quantisation(*reading.model.quant);
  if (!model.quantization.is_null()) return Quantisation(model.quantization);
  std::error_code ignored;
  if (std::filesystem::exists(std::filesystem::path(reading.source).replace_filename(kModelSlimFile), ignored))
    throw InputError(fmt::format("it is missing, but {} shows that the weights are quantised", kModelSlimFile));
  return Quantisation(Quant::none);
} catch (const InputError& error) {
  throw InputError(
      fmt::format("{}: {}; give --quant none, w8a8, w8a16 or w4a16", model.quantization_key, error.what()));
}

// The blocks in which a layer has one scheme.
struct LayerUse {
  Layer layer;
  Scheme scheme;
  int64_t calls = 0;
};

class ModelReader {
 public:
  // Refuses what cannot run, before any case is given.
  ModelReader(const Value& file, const Reading& reading)
      : reading_(reading), model_(read_model_config(file)), quantisation_(quantisation_for(model_, reading)) {
    const ModelOptions& options = reading_.model;
    if (!options.tokens)
      throw InputError("this is a model; say how many tokens a forward pass has, as in --tokens 1,16,2048");
    const SweepAxis tp_axis = options.tp.value_or(parse_axis(Key::m, "1"));
    std::vector<SweepAxis> axes = reading_.axes;
    axes.push_back(tp_axis);
    if (arrange_axes(axes) > kMostSetups || options.tokens->size() > kMostTokenCounts)
      throw InputError(fmt::format("the limit is {} token counts, and {} combinations of other flags", kMostTokenCounts,
                                   kMostSetups));
    tps_ = values_of(tp_axis);
    for_each_combination({}, reading_.axes, [&](const Request& flags) {
      devices_.push_back(device_for(model_, flags, *reading_.targets));
      for (const int64_t tp : tps_) expect_to_run(devices_.back(), tp);
    });
  }

  void read() {
    const std::vector<int64_t> token_counts = values_of(*reading_.model.tokens);
    reading_.note_model(fmt::format(
        "The totals are of one device's matmuls in a {}. They leave out attention, communication{} and other vector "
        "work.",
        phase_ == Phase::decode ? "decode step" : "prefill", model_.has_vision_tower ? ", the vision tower" : ""));
    for (const Device& device : devices_) {
      const bool has_float32 = device.with(Dtype::float32).runs({});
      for (const int64_t tp : tps_) {
        const std::vector<LayerUse> uses = uses_on(device, tp, ep_);
        for (const int64_t tokens : token_counts) {
          for (const LayerUse& use : uses)
            reading_.take(case_of(use, use.layer.prefers_float32 && has_float32 ? device.with(Dtype::float32) : device,
                                  tp, tokens));
        }
      }
    }
  }

 private:
  std::vector<LayerUse> uses_on(const Device& device, int64_t tp, int64_t ep) {
    std::vector<LayerUse> uses;
    for (const Layer& layer : layers_of(model_, tp, ep, phase_)) {
      const size_t blocks = layer.blocks == Blocks::head ? 1 : model_.has_experts.size(), first = uses.size();
      std::vector<Scheme>& schemes = schemes_[layer.name];
      if (schemes.empty()) schemes = quantisation_.schemes_of(layer.modules, blocks);
      for (size_t block = 0; block < blocks; ++block) {
        if (layer.blocks == (model_.has_experts[block] ? Blocks::dense : Blocks::with_experts)) continue;
        Scheme scheme = schemes[block];
        if (scheme.weight && !scheme.activation) scheme.k_unit = device.flags.get(Key::antiquant_group, scheme.k_unit);
        auto use =
            std::ranges::find(uses.begin() + static_cast<ptrdiff_t>(first), uses.end(), scheme, &LayerUse::scheme);
        if (use == uses.end()) use = uses.insert(use, {layer, scheme});
        ++use->calls;
      }
    }
    return uses;
  }

  // The weights that share a scale must stay on one device.
  std::string obstacle(const Device& device, int64_t tp, int64_t ep) {
    if (std::string reason = split_obstacle(model_, tp, ep); !reason.empty()) return reason;
    for (const auto& [layer, scheme, calls] : uses_on(device, tp, ep)) {
      const bool is_k = layer.split == Split::k,
                 is_whole = tp == 1 || layer.split == Split::none || (layer.groups > 0 && ep > 1);
      const int64_t size = is_k ? layer.k : layer.n_part, unit = is_k ? scheme.k_unit : scheme.n_unit;
      if (is_whole || unit == 0 || size % unit == 0) continue;
      return fmt::format("--tp {} leaves {} {} of {}, which {} {} of {} does not divide", tp, layer.name,
                         is_k ? "a K" : "parts of N", size, scheme.n_unit > 0 ? "weight_block_size" : "group_size",
                         unit, quantisation_.origin());
    }
    return "";
  }

  void expect_to_run(const Device& device, int64_t tp) {
    if (const std::string reason = obstacle(device, tp, ep_); !reason.empty()) {
      const bool is_of_ep = reason.starts_with("--ep");
      std::vector<std::string> working;
      for (int64_t count = 1; count <= kMostDevices; ++count) {
        if (obstacle(device, is_of_ep ? tp : count, is_of_ep ? count : ep_).empty())
          working.push_back(std::to_string(count));
      }
      throw InputError(reason +
                       (working.empty() ? "" : fmt::format("; {} can be {}", reason.substr(0, 4), join_or(working))));
    }
    std::vector<Scheme> tried{{}};
    for (const LayerUse& use : uses_on(device, tp, ep_)) {
      const Scheme scheme = use.scheme;
      if (std::ranges::count(tried, scheme) != 0 || device.runs(tried.emplace_back(scheme))) continue;
      std::vector<std::string> working;
      for (size_t i = 0; i < kQuantNames.size(); ++i) {
        if (device.runs(scheme_of(static_cast<Quant>(i)))) working.emplace_back(kQuantNames[i]);
      }
      throw InputError(fmt::format(
          "{} multiplies {} by {} weights{}, which is not tiled on {}; give --quant {}", quantisation_.origin(),
          name_of(scheme.activation.value_or(device.dtype)), name_of(scheme.weight.value_or(device.dtype)),
          scheme.k_unit > 0 && !scheme.activation ? fmt::format(" in groups of {}", scheme.k_unit) : "",
          device.target->chip->name, join_or(working)));
    }
  }

  Case case_of(const LayerUse& use, const Device& device, int64_t tp, int64_t tokens) const {
    const Layer& layer = use.layer;
    // Only the positions that are sampled reach the head. Spread experts get the rows of every replica, on average.
    const int64_t rows = layer.groups > 0 ? ceil_div(tokens * model_.experts_per_token, ep_ > 1 ? tp : 1)
                         : layer.blocks == Blocks::head && phase_ == Phase::prefill ? 1
                                                                                    : tokens;
    Case row{.record = {.request = device.flags}, .is_layer = true};
    Request own = device.operands(use.scheme, layer.groups == 0 && layer.batch == 0);
    // The Bs of a batch are weights here, so they come from memory like any other.
    if (layer.batch > 0) own.set(Key::batch, layer.batch).set(Key::l2, L2State::cold);
    if (layer.groups > 0) own.set(Key::groups, layer.groups);
    if (layer.bias) own.set(Key::bias, true);
    // The bias has the model's type where the chip takes that, and otherwise the accumulator's.
    const auto takes_bias = [&](const TypeRow& types) {
      return types.a.contains(device.dtype) && types.bias.contains(device.dtype);
    };
    if (layer.bias && !use.scheme.activation && std::ranges::any_of(device.target->chip->matmul.types, takes_bias))
      own.set(Key::dtype_bias, device.dtype);
    // Some chips cannot write rows as short as a router's, unless they are padded.
    const bool is_ragged = bytes_of(layer.n, bits_of(device.dtype)) % kBlockBytes != 0;
    if (is_ragged && device.target->chip->matmul.aligned_c_positions.contains(Position::gm))
      own.set(Key::format_c, Format::nz);
    own.set(Key::m, narrow(rows)).set(Key::n, narrow(layer.n)).set(Key::k, narrow(layer.k));
    if (std::max({rows, layer.n, layer.k}) > limits::kMaxSize)
      row.refuse(fmt::format("a size exceeds the limit of {}", limits::kMaxSize));
    row.record.request.unset(Key::antiquant_group).fill_from(own);
    Value& carried = row.record.extras;
    carried.add(extra::kLayer, layer.name);
    carried.add(extra::kCalls, use.calls);
    carried.add(extra::kTokens, tokens);
    carried.add(extra::kTp, tp);
    carried.add(extra::kEp, ep_);
    return row;
  }

  const Reading& reading_;
  ModelConfig model_;
  Quantisation quantisation_;
  int64_t ep_ = reading_.model.ep.value_or(1);
  Phase phase_ = reading_.model.phase.value_or(Phase::decode);
  std::map<std::string_view, std::vector<Scheme>> schemes_;
  std::vector<Device> devices_;
  std::vector<int64_t> tps_;
};

}  // namespace

std::string config_or_file(const std::string& path) {
  std::error_code ignored;
  const std::filesystem::path config = std::filesystem::path(path) / "config.json";
  return !path.empty() && std::filesystem::exists(config, ignored) ? config.string() : path;
}

void read_model(const Value& file, const Reading& reading) {
  at_place(reading.source, [&] { return ModelReader(file, reading); }).read();
}

}  // namespace tilingcalc

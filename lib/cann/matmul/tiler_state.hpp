// What is behind a matmul_tiling object. GetTiling turns its public data into a Request, and hands that to solve().
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/cann/answers/setter_log.hpp"
#include "tilingcalc/cann/matmul/conversions.hpp"
#include "tilingcalc/cann/matmul/public_data.hpp"

namespace tilingcalc {

// The API's return values. The second is also its "not set".
inline constexpr int32_t kAccepted = 0, kRefused = -1, kNotSet = -1;

// Whether GetTiling can go on after a refusal. It cannot when it would tile some other matmul than the caller's.
enum class Weight : uint8_t { optional, essential };

class TilerState {
 public:
  // Both fill in the chip's part of the public data. With a platform that is no chip of ours, GetTiling fails.
  TilerState(matmul_tiling::MatmulTilerData& data, const platform_ascendc::PlatformAscendC& platform);
  TilerState(matmul_tiling::MatmulTilerData& data, const matmul_tiling::PlatformInfo& platform);

  // Returns what GetTiling should.
  int64_t get_tiling(matmul_tiling::MatmulTilerData& data, std::string_view tiler_class);
  const Tiling* last_tiling() const { return last_.answer.best ? &last_.answer.best->tiling : nullptr; }
  // Null after a failure, and when CANN answered a request that we cannot read.
  const Problem* last_problem() const { return last_.answer.best && last_.problem ? &*last_.problem : nullptr; }

  // What the public data has no place for.
  Request request;
  std::vector<std::string> notes;
  SetterLog log;

 private:
  friend class SetterCall;

  struct Refusal {
    std::string_view setter;
    std::string message;
    Weight weight;
  };

  void refuse(std::string_view setter, const std::string& reason, Weight weight);
  Problem make_problem(const TilingScope* scope, int32_t dim);
  bool solve_for_iterate_batch(const SearchOptions& search);
  void note_iterate_batch(const Request& options);
  void resolve_cores(ProfilePtr& chip, const Request& options, int32_t dim);

  ProfilePtr chip_;
  bool knows_part_ = true;
  std::vector<Refusal> refusals_;
  TilingCall last_;
};

// Lives for the length of a setter. It logs the call, and clears that setter's earlier refusal.
class SetterCall {
 public:
  template <typename... Arguments>
  SetterCall(TilerState& state, matmul_tiling::MatmulTilerData& data, std::string_view setter, Arguments... arguments)
      : state_(state), data_(data), setter_(setter) {
    if (state.log.is_kept()) state.log.begin_call(data, setter, {cpp_value(arguments)...});
    std::erase_if(state.refusals_, [&](const TilerState::Refusal& refusal) { return refusal.setter == setter; });
  }
  ~SetterCall() { state_.log.end_call(data_); }

  // Returns what the setter should.
  int32_t refuse(const std::string& reason, Weight weight = Weight::essential) const;
  // Sets all of the sizes or, if one is neither positive nor kNotSet, refuses.
  int32_t set_sizes(std::initializer_list<std::pair<Key, int32_t>> sizes, Weight weight = Weight::essential) const;

  // Refuses a value that is outside its enumeration, and tells whether it did.
  template <typename Theirs>
  bool refuses(Key key, Theirs value) const {
    return !from_api(value) && refuse(no_value_for(key, static_cast<int32_t>(value))) == kRefused;
  }

 private:
  TilerState& state_;
  matmul_tiling::MatmulTilerData& data_;
  std::string_view setter_;
};

}  // namespace tilingcalc

// What is behind a matmul_tiling object. GetTiling turns its public data into a Request, and hands that to solve().
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/matmul/matmul_tiling_types.h"
#include "tilingcalc/cann/answers/setter_log.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"

namespace tilingcalc {

// The API's return values. The second is also its "not set".
inline constexpr int32_t kAccepted = 0, kRefused = -1, kNotSet = -1;

// Whether GetTiling can go on after a refusal. It cannot when it would tile some other matmul than the caller's.
enum class Weight : uint8_t { optional, essential };

class TilerState {
 public:
  // A null profile makes GetTiling fail.
  explicit TilerState(ProfilePtr chip);
  explicit TilerState(const matmul_tiling::PlatformInfo& platform);

  // Both return what the setter should. A setter that is accepted clears its own earlier refusal.
  int32_t accept(std::string_view setter);
  int32_t refuse(std::string_view setter, const std::string& reason, Weight weight);

  // The room that a buffer's key has now.
  int64_t available(Key key) const;

  // Returns null on failure. `setters` are the calls that the log has recorded.
  const Tiling* get_tiling(std::vector<std::string> setters);
  const Tiling* last_tiling() const { return last_.answer.best ? &last_.answer.best->tiling : nullptr; }
  // Null after a failure, and when CANN answered a request that we cannot read.
  const Problem* last_problem() const { return last_.answer.best && last_.problem ? &*last_.problem : nullptr; }
  // What GetTiling returns after a failure.
  int64_t last_refusal() const { return last_.cann_return.value_or(kRefused); }
  const Profile* chip() const { return chip_.get(); }

  Request request;
  int32_t dim = 1;
  // The kernel calls IterateBatch, so a batch without a BatchNum is given one.
  bool needs_batch_num = false;
  std::vector<std::string> notes;
  SetterLog log;

 private:
  struct Refusal {
    std::string_view setter;
    std::string message;
    Weight weight;
  };

  Problem make_problem(const TilingScope* scope);
  bool solve_for_iterate_batch(const SearchOptions& search);
  void take_recorded_answer(const TilingScope& scope);
  void note_iterate_batch(const Request& options);
  void resolve_cores(ProfilePtr& chip, const Request& options);

  ProfilePtr chip_;
  bool knows_part_ = true;
  std::vector<Refusal> refusals_;
  TilingCall last_;
};

}  // namespace tilingcalc

#include "common/steadiness.hpp"

#include "common/random_requests.hpp"
#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc::tools {

Request usual_request(std::mt19937_64& engine) {
  const auto below = [&](int64_t count) { return static_cast<int64_t>(engine() % static_cast<uint64_t>(count)); };
  Request request;
  request.parse(Key::soc, std::array{"910b1", "910b3", "910b4", "950"}[below(4)]);
  const Dtype dtype = std::array{Dtype::float16, Dtype::bfloat16, Dtype::float32, Dtype::int8}[below(4)];
  request.set(Key::dtype_a, dtype).set(Key::dtype_b, dtype);
  if (dtype != Dtype::int8 && below(2) == 0) request.set(Key::dtype_c, dtype);
  for (const AxisKeys& keys : kAxisKeys) {
    const int64_t power = int64_t{1} << below(14), size = power + below(power);
    request.set(keys.size, round_up(size, std::array{1, 16, 128}[below(3)]));
  }
  request.set(Key::trans_a, below(4) == 0);
  request.set(Key::trans_b, below(2) == 0);
  request.set(Key::split_k, below(4) == 0);
  if (below(6) == 0) request.set(Key::distribution, Distribution::cyclic);
  return request;
}

Unsteadiness unsteadiness_of(const Request& request, std::mt19937_64& engine) {
  const ProfilePtr chip = target_of(request).chip;
  const Problem problem = to_problem(request, chip);
  Unsteadiness worst;
  const auto compare = [&](const Request& one, const Request& neighbour) {
    const Answer own = solve(to_problem(one, chip)), other = solve(to_problem(neighbour, chip));
    // A tiling that carries a warning or leaves the conventions comes from a larger space.
    if (!own.best || !other.best || own.findings.size() < other.findings.size() ||
        own.notes.size() < other.notes.size())
      return;
    const double gain = own.best->estimate.time_us / other.best->estimate.time_us;
    if (gain > worst.gain) worst = {gain, settings_text(neighbour)};
  };
  if (problem.cores > 1) {
    const auto fewer = static_cast<int64_t>(1 + engine() % static_cast<uint64_t>(problem.cores - 1));
    for (const int64_t cores : {fewer, problem.cores - 1}) compare(request, Request(request).set(Key::cores, cores));
  }
  if (const int64_t rows = problem.size[Axis::m] + 1; rows <= limits::kMaxSize) {
    const Request roomy = Request(request).set(Key::org_m, std::max(rows, problem.input[Side::a].org));
    compare(roomy, Request(roomy).set(Key::m, rows));
  }
  if (problem.split_k) compare(request, Request(request).set(Key::split_k, false));
  return worst;
}

}  // namespace tilingcalc::tools

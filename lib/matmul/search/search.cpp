#include "tilingcalc/matmul/search/search.hpp"

#include "tilingcalc/matmul/model/estimate.hpp"

namespace tilingcalc {

std::vector<Candidate> search(const Problem& problem, const Smallest& smallest, const SearchOptions& /*options*/) {
  return {{smallest.tiling, estimate(problem, smallest.tiling)}};
}

}  // namespace tilingcalc

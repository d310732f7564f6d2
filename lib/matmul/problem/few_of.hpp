// A list with a small, known limit to its length, which therefore allocates nothing.
#pragma once

#include <array>
#include <cstddef>

namespace tilingcalc {

template <typename Item, size_t kMost>
class FewOf {
 public:
  void push(const Item& item) { items_.at(count_++) = item; }
  const Item* begin() const { return items_.data(); }
  const Item* end() const { return items_.data() + count_; }

 private:
  std::array<Item, kMost> items_;
  size_t count_ = 0;
};

}  // namespace tilingcalc

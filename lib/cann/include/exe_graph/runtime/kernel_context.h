// The root of the contexts. A TilingParse function may take one, and cast it to what it is.
#pragma once

namespace gert {

class KernelContext {
 public:
  KernelContext(const KernelContext&) = delete;
  KernelContext& operator=(const KernelContext&) = delete;

 protected:
  KernelContext() = default;
  ~KernelContext() = default;
};

}  // namespace gert

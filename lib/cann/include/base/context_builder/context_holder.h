// Owns a built context. What the builder borrowed must outlive it.
#pragma once

#include <memory>
#include <utility>

namespace gert {

template <typename ContextType>
class ContextHolder {
 public:
  ContextHolder() = default;
  explicit ContextHolder(std::unique_ptr<ContextType> context, std::shared_ptr<void> buffer = nullptr)
      : buffer_(std::move(buffer)), context_(std::move(context)) {}

  // Null when Build failed.
  ContextType* GetContext() const { return context_.get(); }

 private:
  std::shared_ptr<void> buffer_;
  std::unique_ptr<ContextType> context_;
};

}  // namespace gert

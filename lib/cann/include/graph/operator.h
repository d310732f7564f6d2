// A node of a graph, as check-support functions get it. They share files with tiling functions and so must compile,
// but tilingcalc has no graph: every query logs an error and throws.
#pragma once

#include <string>

#include "graph/tensor.h"
#include "toolchain/slog.h"

namespace ge {

class Operator {
 public:
  TensorDesc GetInputDesc(uint32_t) const { fail("ge::Operator::GetInputDesc"); }
  TensorDesc GetInputDesc(const std::string&) const { fail("ge::Operator::GetInputDesc"); }
  TensorDesc GetInputDescByName(const char_t*) const { fail("ge::Operator::GetInputDescByName"); }
  TensorDesc GetOutputDesc(uint32_t) const { fail("ge::Operator::GetOutputDesc"); }
  TensorDesc GetOutputDesc(const std::string&) const { fail("ge::Operator::GetOutputDesc"); }
  TensorDesc GetOutputDescByName(const char_t*) const { fail("ge::Operator::GetOutputDescByName"); }

  graphStatus GetInputConstData(const std::string&, Tensor&) const { fail("ge::Operator::GetInputConstData"); }
  template <typename T>
  graphStatus GetAttr(const std::string&, T&) const {
    fail("ge::Operator::GetAttr");
  }
  graphStatus GetName(AscendString&) const { fail("ge::Operator::GetName"); }
  graphStatus GetOpType(AscendString&) const { fail("ge::Operator::GetOpType"); }

 private:
  [[noreturn]] static void fail(const char* function) { ::tilingcalc::slog::fail_as_only_declared(function); }
};

}  // namespace ge

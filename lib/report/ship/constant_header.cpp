#include <fmt/core.h>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/report/explain/code.hpp"
#include "tilingcalc/report/ship/cpp_text.hpp"
#include "tilingcalc/report/ship/export_comments.hpp"

namespace tilingcalc {
namespace {

constexpr FieldSet kNotInStaticTiling{Field::batchM, Field::batchN, Field::singleBatchM, Field::singleBatchN};

// This must compile with CANN 8.1 too, which has no MatmulBiasParams.
std::string config_code(const Problem& problem, const Tiling& tiling) {
  std::string text = fmt::format(
      "constexpr MatmulConfig kConfig = [] {{\n"
      "  MatmulConfig config = GetMMConfig<MatmulConfigMode::CONFIG_{}>(\n"
      "      MatmulShapeParams{{{}, {}, {}, {}, {}, {}}});\n"
      "  config.enableSetBias = {};\n",
      upper_case(name_of(problem.kernel_template)), tiling.singleCoreM, tiling.singleCoreN, tiling.singleCoreK,
      tiling.baseM, tiling.baseN, tiling.baseK, problem.bias.on);
  for (const std::string& option : config_options(problem, &tiling)) text += fmt::format("  config.{};\n", option);
  return text + "  return config;\n}();\n";
}

std::string constant_code(const std::string& name, const DynamicM& plan) {
  if (!plan.chip->matmul.constant_tiling) {
    throw InputError("--constant", plan.chip->name + " has no constant tiling; export the host's function instead");
  }
  const RangeOfM& range = plan.ranges.front();
  const Problem problem = plan.problem_at(range.first);
  const Tiling tiling = plan.tiling_at(range.formula, range.first);
  std::string text = "\n" + plan_comment(plan, true) +
                     comment_line("- call SetOrgShape, since it may be given no tiling at run time.") +
                     fmt::format("namespace {}_types {{\nusing namespace AscendC;\n", name);
  for (const std::string& type : operand_types(problem, &tiling)) text += type + "\n";
  text += config_code(problem, tiling);
  text += fmt::format(
      "constexpr MatmulApiStaticTiling kDerived = GetMatmulApiTiling<AType, BType, CType, BiasType>(kConfig);\n"
      "}}  // namespace {0}_types\n\n"
      "// The fifth argument of Matmul. GetMatmulApiTiling chooses windows of its own, so every field is set again.\n"
      "constexpr MatmulApiStaticTiling {0} = [] {{\n"
      "  MatmulApiStaticTiling cube = {0}_types::kDerived;\n",
      name);
  for (const Field field : kFields) {
    // CANN 8.1 has another name for the last field, which only MX needs.
    if (kNotInStaticTiling.contains(field) || (field == Field::mxTypePara && !problem.mx)) continue;
    text += fmt::format("  cube.{} = {};\n", name_of(field), tiling[field]);
  }
  return text + fmt::format(
                    "  return cube;\n}}();\nconstexpr uint32_t {0}_block_dim = {1};\n"
                    "constexpr uint64_t {0}_workspace_size = {2};\nconstexpr uint64_t {0}_tiling_key = {3};\n",
                    name, block_dim_for(*plan.chip, problem.mode, tiling.usedCoreNum), workspace_for(problem, tiling),
                    range.formula.tiling_key);
}

}  // namespace

std::string constant_header(std::span<const ExportedFunction> functions, std::span<const std::string> command) {
  std::set<std::string> names;
  std::string body;
  for (const ExportedFunction& function : functions) {
    for (const DynamicM& plan : function.plans) {
      const std::string name = name_on_chip(function, plan);
      for (const char* suffix : {"", "_types", "_block_dim", "_workspace_size", "_tiling_key"})
        claim_name(names, name + suffix);
      body += constant_code(name, plan);
    }
  }
  return origin_comment(command) + comment_line("It is for the kernel: include it after lib/matmul_intf.h.") +
         guarded("#include <stdint.h>\n\n", body);
}

}  // namespace tilingcalc

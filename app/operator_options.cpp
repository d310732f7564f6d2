#include "shared_options.hpp"
#include "tilingcalc/commands/output.hpp"

namespace tilingcalc {
namespace {

Seconds parse_timeout(const std::string& text) {
  constexpr double kDay = 86400;
  const double seconds = Value(text.ends_with('s') ? text.substr(0, text.size() - 1) : text).as_real();
  if (seconds > 0 && seconds <= kDay) return Seconds(seconds);
  throw InputError(in_quotes(text) + " is not a number of seconds above 0 and up to 86400");
}

}  // namespace

Options operator_options(OwnOperator& own) {
  Options options;
  const auto add = [&](const char* names, const char* value_name, const char* help, bool repeatable, auto take) {
    const auto take_noted = [&own, names, take](Text text) {
      if (const std::string_view name = split(names, ',').front(); name != "--op") own.needs_code = name;
      take(text);
    };
    options.push_back({names, value_name, help, take_noted, "Your own operator", {}, repeatable});
  };
  add("--source", "PATH", "Compile and run this operator's folder, op_host or file; may be repeated", true,
      [&own](Text path) { own.add_source(path); });
  add("-I,--include", "FOLDER", "Look for its headers here too; may be repeated", true,
      [&own](Text folder) { own.code.sources.include_folders.push_back(folder); });
  add("-D,--define", "NAME[=VALUE]", "Define a macro for it; may be repeated", true,
      [&own](Text definition) { own.code.sources.definitions.push_back(definition); });
  add("-v,--verbose", "", "Say which sources and include roots were taken, and which were left out", false,
      [&own](Text on) {
        if (parse_switch(on)) own.code.sources.tell = print_diagnostic;
      });
  add("--lib", "FILE", "Run a shared library built with -I PREFIX/include/tilingcalc/cann/include", false,
      text_into(own.code.library));
  add("--timeout", "SECONDS", "How long its code may run for one call (default 10)", false,
      [&own](Text text) { own.code.timeout = parse_timeout(text); });
  add("--strict", "", "Fail on a warning too, such as a block dim beyond the cores", false, switch_into(own.strict));
  add("--op", "TYPE", "Take every operator as this type; without code, `matmul` for a custom matmul", false,
      text_into(own.type));
  add("--input", "TENSOR", "Its next input: [NAME=]DTYPE:SHAPE[:FORMAT][=VALUES] as in float16:8x2048, or `none`", true,
      [&own](Text text) { own.add_input(text); });
  add("--output-desc", "TENSOR", "Its next output, in the same form (default: from its infer functions)", true,
      [&own](Text text) { own.add_output(text); });
  add("--attr", "NAME=VALUE", "An attribute: axis=1, perm=0,2,1 or eps:float=1; may be repeated", true,
      [&own](Text text) { own.add_attribute(text); });
  return options;
}

}  // namespace tilingcalc

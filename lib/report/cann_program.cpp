#include "tilingcalc/report/cann_program.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/json.hpp"
#include "tilingcalc/report/ship/cpp_text.hpp"

namespace tilingcalc {
namespace {

// The fields are read by their place, since the last has another name in CANN 8.1.
constexpr std::string_view kCannProgramStart =
    R"text(// Asks CANN for the tilings of some matmuls. It needs no device. Made by `tilingcalc -o cann`.
// With CANN's set_env.sh sourced, build and run it, and then give cann.jsonl to `tilingcalc --answers`:
//
//   libraries="-L$ASCEND_HOME_PATH/lib64 -ltiling_api -lregister -lplatform -lm -ldl"
//   g++ -std=c++11 -D_GLIBCXX_USE_CXX11_ABI=0 -I$ASCEND_HOME_PATH/include ask.cpp -o ask $libraries
//   ./ask > cann.jsonl
#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <set>
#include <string>

#include "tiling/platform/platform_ascendc.h"
#include "tiling/tiling_api.h"

using namespace matmul_tiling;
using platform_ascendc::PlatformAscendC;

typedef int64_t (*Question)(PlatformAscendC& platform, optiling::TCubeTiling& tiling);

static const char* const kFields[] = {@FIELDS@};
static int failures = 0;

static int print_answer(const char* soc, const char* request, const char* setters, Question question) {
  PlatformAscendC* platform = platform_ascendc::PlatformAscendCManager::GetInstance(soc);
  optiling::TCubeTiling tiling;
  int32_t fields[sizeof kFields / sizeof *kFields] = {};
  if (platform == nullptr || tiling.GetDataSize() != sizeof fields) {
    std::fprintf(stderr, "this CANN does not know %s, or has another TCubeTiling\n", soc);
    return 1;
  }
  const long long status = question(*platform, tiling);
  tiling.SaveToBuffer(fields, sizeof fields);
  std::printf("{%s,\"setters\":\"%s\",\"cann_return\":%lld,", request, setters, status);
  std::printf(status == 0 ? "\"status\":\"ok\",\"tiling\":" : "\"status\":\"failed\",\"tiling\":null");
  for (size_t i = 0; status == 0 && i < sizeof fields / sizeof *fields; ++i) {
    std::printf("%c\"%s\":%d", i == 0 ? '{' : ',', kFields[i], fields[i]);
  }
  std::puts(status == 0 ? "}}" : "}");
  return std::fflush(stdout) == 0 ? 0 : 1;
}

// Each request has a process of its own, since CANN keeps one chip for a process, and may crash on a request.
static void ask(const char* soc, const char* request, const char* setters, Question question) {
  static std::set<std::string> asked;
  if (!asked.insert(std::string(request) + setters).second) return;
  const pid_t child = fork();
  if (child == 0) _exit(print_answer(soc, request, setters, question));
  int status = 0;
  if (child > 0 && waitpid(child, &status, 0) == child && status == 0) return;
  std::fprintf(stderr, "no answer on %s to: %s\n", soc, setters);
  ++failures;
}

// The line holds the very statements that ran, and tilingcalc finds the answer by them.
#define ASK(soc, request, ...)                                                                              \
  ask(soc, request, #__VA_ARGS__, [](PlatformAscendC& platform, optiling::TCubeTiling& tiling) -> int64_t { \
    (void)platform;                                                                                         \
    __VA_ARGS__ return tiler.GetTiling(tiling);                                                             \
  })

int main() {
)text";

void append_requests(std::string& out, const Record& record) {
  for (const Value& request : record.extras[extra::kCannRequests].items()) {
    const std::string members =
        fmt::format(R"("soc":{},"request":{})", to_json(record.soc), to_json(request["request"]));
    out += fmt::format("  ASK({}, {},", string_literal(record.soc), string_literal(members));
    for (const Value& statement : request["setters"].items()) out += "\n      " + statement.as_text();
    out += ");\n";
  }
}

}  // namespace

RowFormat cann_program_rows() {
  std::string fields;
  for (const Field field : kFields) {
    fields += fmt::format("{}\"{}\",", static_cast<size_t>(field) % 6 == 0 ? "\n    " : " ", name_of(field));
  }
  constexpr std::string_view kMark = "@FIELDS@";
  std::string start(kCannProgramStart);
  start.replace(start.find(kMark), kMark.size(), fields + "\n");
  return {append_requests, start, "", "  return failures == 0 ? 0 : 1;\n}\n"};
}

}  // namespace tilingcalc

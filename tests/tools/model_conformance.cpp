// scripts/conformance FOLDER: holds the layers that we read from real config.json files to the tables
// expected-layers.csv and expected-mla-decode.csv in the same folder. It fails on a row that is missing, or that we
// add.

#include <fmt/core.h>

#include <map>
#include <set>

#include "common/data_table.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/input/read_cases.hpp"

using namespace tilingcalc;

namespace {

using Layers = std::set<std::string>;

// The tables give the layers of both phases, and lm_head as in a decode step.
Layers layers_read(const std::string& path, const tools::DataRow& setup) {
  Layers layers;
  for (const Phase phase : {Phase::decode, Phase::prefill}) {
    Reading reading{.source = path};
    reading.model = {parse_axis(Key::m, setup["tokens"]), parse_axis(Key::m, setup["tp"]), std::stoi(setup["ep"]),
                     phase, Quant::none};
    reading.take = [&](const Case& row) {
      const auto carried = [&](const char* name) { return row.record.extras.find(name)->as_text(); };
      const Request& request = row.record.request;
      if (phase == Phase::prefill && carried(extra::kLayer) == "lm_head") return;
      layers.insert(fmt::format("{} {} {} {} {} {} {}", carried(extra::kLayer), carried(extra::kCalls),
                                request.get(Key::m), request.get(Key::n), request.get(Key::k),
                                request.text(Key::groups), request.text(Key::batch_b)));
    };
    InputFile file(path);
    read_cases(file, reading);
  }
  return layers;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw InputError("give the folder of the configurations");
  const std::string folder = std::string(argv[1]) + "/";
  std::map<std::string, std::pair<tools::DataRow, Layers>> setups;
  for (const char* table : {"expected-layers.csv", "expected-mla-decode.csv"}) {
    for (const tools::DataRow& row : tools::read_data(folder + table)) {
      auto& [setup, layers] =
          setups[fmt::format("{} tp {} ep {} tokens {}", row["config"], row["tp"], row["ep"], row["tokens"])];
      setup = row;
      layers.insert(fmt::format("{} {} {} {} {} {} {}", row["layer"], row["count"], row["m"], row["n"], row["k"],
                                row["groups"], row["batch"]));
    }
  }
  size_t rows = 0, faults = 0;
  for (const auto& [name, setup] : setups) {
    Layers ours = layers_read(folder + setup.first["config"], setup.first);
    rows += setup.second.size();
    for (const std::string& layer : setup.second) {
      if (ours.erase(layer) != 0) continue;
      fmt::print("{}: missing {}\n", name, layer);
      ++faults;
    }
    for (const std::string& layer : ours) fmt::print("{}: added {}\n", name, layer);
    faults += ours.size();
  }
  fmt::print("{} expected layers in {} setups, {} faults\n", rows, setups.size(), faults);
  return rows > 0 && faults == 0 ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}

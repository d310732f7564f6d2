#include "tilingcalc/input/tilings/locate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/core/tiling_places.hpp"
#include "tilingcalc/input/readers.hpp"

namespace tilingcalc {
namespace {

constexpr int kMostOddities = 5;
constexpr size_t kMostListed = 8;

struct Found {
  std::string_view bytes;
  std::vector<TilingPlace> places;
};

Found likeliest_reading(const Dump& dump) {
  Found best{dump.readings.front()};
  for (const std::string& bytes : dump.readings) {
    std::vector<TilingPlace> places = tiling_places(bytes, kMostOddities);
    if (places.empty() || (!best.places.empty() && best.places[0].oddities <= places[0].oddities)) continue;
    best = {bytes, std::move(places)};
  }
  // Whatever it holds, a dump of the struct's size is the struct.
  if (best.places.empty() && best.bytes.size() == kTilingBytes) best.places = {{0, 0}};
  return best;
}

// Writes an offset in the form that --offset takes.
std::string offset_text(size_t offset) {
  return offset % 4 == 0 ? std::to_string(offset / 4) : std::to_string(offset) + "B";
}

std::string size_text(size_t bytes) {
  return bytes % 4 == 0 ? fmt::format("{} words ({} bytes)", bytes / 4, bytes) : fmt::format("{} bytes", bytes);
}

std::string offsets_text(const std::vector<TilingPlace>& places) {
  return join_first(texts_of(places, [](const TilingPlace& place) { return offset_text(place.offset); }), kMostListed);
}

std::vector<TilingPlace> chosen_places(const Found& found, const Offset& offset, std::vector<std::string>& remarks) {
  const std::string size = size_text(found.bytes.size());
  if (found.bytes.size() < kTilingBytes) {
    throw InputError(
        fmt::format("the data has {}, too few for a TCubeTiling of {}: it may be another struct, or be cut short", size,
                    size_text(kTilingBytes)));
  }
  if (offset.bytes) {
    const auto start = static_cast<size_t>(*offset.bytes);
    const std::string seen = found.places.empty() ? "" : "; one is at --offset " + offsets_text(found.places);
    if (start + kTilingBytes > found.bytes.size()) {
      throw InputError(fmt::format("a TCubeTiling at byte {} would end past the data's {}; --offset counts words{}",
                                   start, size, seen));
    }
    if (std::ranges::count(found.places, start, &TilingPlace::offset) == 0) {
      remarks.push_back(
          fmt::format("the data at --offset {} does not look like a TCubeTiling{}", offset_text(start), seen));
    }
    return {{start, 0}};
  }
  if (found.places.empty()) {
    throw InputError(
        fmt::format("nothing in the data's {} looks like a TCubeTiling: it may be another struct; if one is there "
                    "whole, give --offset",
                    size));
  }
  if (found.places.size() > 1 && !offset.all) {
    throw InputError(fmt::format("the data holds {} TCubeTilings: choose with --offset {}, or --offset all",
                                 found.places.size(), offsets_text(found.places)));
  }
  return found.places;
}

}  // namespace

bool holds_tiling(const Dump& dump) { return !dump.readings.empty() && !likeliest_reading(dump).places.empty(); }

void locate_tilings(const Dump& dump, const Offset& offset, Case entry, const TakeCase& take) {
  Found found;
  try {
    if (dump.readings.empty()) {
      throw InputError(dump.fault.empty() ? "the tiling data is not numbers, hex or an escaped string" : dump.fault);
    }
    found = likeliest_reading(dump);
    found.places = chosen_places(found, offset, entry.notes);
  } catch (const InputError& error) {
    entry.refuse(error.what());
    return take(std::move(entry));
  }
  for (const TilingPlace& place : found.places) {
    Case located = entry;
    located.record.tiling = tiling_from_bytes(found.bytes.substr(place.offset));
    located.record.known = kAllFields;
    located.offset = place.offset;
    if (found.bytes.size() != kTilingBytes) {
      const std::string start = place.offset % 4 == 0 ? fmt::format("word {} (byte {})", place.offset / 4, place.offset)
                                                      : fmt::format("byte {}", place.offset);
      located.notes.push_back(
          fmt::format("TCubeTiling starts at {} of the data's {}", start, size_text(found.bytes.size())));
    }
    take(std::move(located));
  }
}

void read_raw(InputFile& input, const Reading& reading) {
  locate_tilings({{input.read_whole(limits::kFileBytes)}}, reading.offset, {}, [&](Case entry) {
    if (entry.error.empty()) return reading.take(std::move(entry));
    throw InputError(reading.source, fmt::format("{} (it was read as raw bytes; {})", entry.error, kEncodingAdvice));
  });
}

}  // namespace tilingcalc

#include "exe_graph/runtime/runtime_attrs.h"

#include <array>
#include <cstring>

namespace gert {
namespace {

constexpr size_t kWord = sizeof(uint64_t);
constexpr size_t kListHeaderWords = sizeof(ContinuousVector) / kWord;

bool is_list(AttrKind kind) { return kind >= AttrKind::kListBool && kind <= AttrKind::kListString; }

bool fits(int64_t value, const AttrRead& read) {
  if (read.size >= sizeof(int64_t)) return true;
  const int64_t span = int64_t{1} << (8 * read.size);
  return read.is_signed ? value >= -span / 2 && value < span / 2 : value >= 0 && value < span;
}

}  // namespace

const char* AttrKindName(AttrKind kind) {
  return std::array{"bool",       "int",         "float",         "string",          "list_bool", "list_int",
                    "list_float", "list_string", "list_list_int", "list_list_float", "list",      "another type"}
      .at(static_cast<size_t>(kind));
}

void RuntimeAttrs::add(AttrKind kind, const void* bytes, size_t size, size_t count) {
  constexpr size_t kUsualCount = 8;
  if (entries_.empty()) {
    entries_.reserve(kUsualCount);
    words_.reserve(2 * kUsualCount);
  }
  entries_.push_back({kind, words_.size()});
  is_list(kind) ? put_list(bytes, size, count) : put(bytes, size);
}

// A zero word follows, which ends any string and leaves room for a wider read.
void RuntimeAttrs::put(const void* bytes, size_t size, size_t room) {
  const size_t start = words_.size();
  words_.resize(start + (std::max(size, room) + kWord - 1) / kWord + 1);
  if (size > 0) std::memcpy(&words_[start], bytes, size);
}

// A word for each element, whatever its type, so that reading the list as another stays inside it.
void RuntimeAttrs::put_list(const void* bytes, size_t size, size_t count) {
  words_.insert(words_.end(), kListHeaderWords, count);  // capacity and size
  put(bytes, size, count * kWord);
}

void RuntimeAttrs::append(const std::vector<bool>& values) {
  add_list(AttrKind::kListBool, std::vector<uint8_t>(values.begin(), values.end()));
}

void RuntimeAttrs::append(const std::vector<std::string>& values) {
  std::string bytes;
  for (const std::string& value : values) bytes.append(value).push_back('\0');
  add(AttrKind::kListString, bytes.data(), bytes.size(), values.size());
}

void RuntimeAttrs::append(const std::vector<std::vector<int64_t>>& lists) {
  entries_.push_back({AttrKind::kListListInt, words_.size()});
  const size_t start = words_.size();
  words_.resize(start + 2 + lists.size());
  words_[start] = lists.size();
  for (size_t index = 0; index < lists.size(); ++index) {
    words_[start + 1 + index] = (words_.size() - start) * kWord;
    put_list(lists[index].data(), lists[index].size() * sizeof(int64_t), lists[index].size());
  }
}

const void* RuntimeAttrs::read(size_t index, const AttrRead& read) const {
  if (index >= entries_.size()) return nullptr;
  const Entry& entry = entries_[index];
  const uint64_t* address = &words_[entry.start];
  if (read.size == 0) return address;

  bool is_right = read.kind == entry.kind || (read.kind == AttrKind::kAnyList && is_list(entry.kind));
  if (is_right && read.kind == AttrKind::kInt) is_right = fits(static_cast<int64_t>(*address), read);
  const bool is_bool_as_byte = entry.kind == AttrKind::kBool && read.kind == AttrKind::kInt && read.size == 1;
  const bool is_byte_as_bool = entry.kind == AttrKind::kInt && read.kind == AttrKind::kBool && *address <= UINT8_MAX;
  if (is_right || is_bool_as_byte || is_byte_as_bool) return address;
  entry.misread_as = read.name;

  // The vendor returns the same address whatever the type. So do we, unless the reader would then leave the value.
  static constexpr std::array<uint64_t, 2> kZeros{};
  const bool wants_list = is_list(read.kind) || read.kind == AttrKind::kAnyList;
  const bool wants_lists = read.kind == AttrKind::kListListInt || read.kind == AttrKind::kListListFloat;
  if (wants_list) return is_list(entry.kind) ? address : kZeros.data();
  if (wants_lists) return entry.kind == AttrKind::kListListInt ? address : kZeros.data();
  return read.size <= sizeof kZeros ? address : nullptr;
}

}  // namespace gert

#include "tilingcalc/core/json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>
#include <istream>

#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

using Json = nlohmann::ordered_json;

// Hands the parser its characters, and knows the line that it has reached.
struct Cursor : std::streambuf {
  Cursor(std::streambuf& from, std::string_view name) : buffer(from), source(name) {}

  std::streambuf& buffer;
  std::string_view source;
  int line = 1;
  bool line_ended = false;
  size_t record_bytes = 0;

  bool at_end() const { return buffer.sgetc() == EOF; }
  int uflow() override {
    const int c = buffer.sbumpc();
    if (c == EOF) return c;
    // Counted late, since the parser reads one character past a number.
    if (std::exchange(line_ended, c == '\n') && line < INT32_MAX) ++line;
    // The parser would take it for the end of the text, and drop the rest.
    if (c == '\0') refuse(fmt::format("not valid JSON: it holds a NUL byte; {}", kEncodingAdvice));
    if (++record_bytes > limits::kFileBytes)
      refuse(fmt::format("one JSON value is longer than {}", format_bytes(limits::kFileBytes)));
    return c;
  }
  [[noreturn]] void refuse(std::string_view message) const { throw InputError(place_in(source, line), message); }
};

// The parser's events, gathered into Values.
class Builder {
 public:
  Builder(Cursor& cursor, bool stream_list, const std::function<void(Value)>& take)
      : cursor_(cursor), stream_list_(stream_list), take_(take) {}

  bool null() { return place({}); }
  bool boolean(bool value) { return place(value); }
  bool number_integer(int64_t value) { return place(value); }
  bool number_unsigned(uint64_t value) { return place(value); }
  bool number_float(double value, const std::string& /*text*/) { return place(value); }
  bool string(std::string& text) { return place(std::move(text)); }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  bool start_object(size_t /*size*/) { return has_opened_ = open(Value::object()); }
  bool end_object() { return close(); }
  bool start_array(size_t /*size*/) { return has_opened_ = std::exchange(stream_list_, false) || open(Value::list()); }
  bool end_array() { return open_.empty() || close(); }

  bool key(std::string& name) {
    const auto& keys = open_.back().value.keys();
    if (keys.size() == limits::kObjectKeys) cursor_.refuse(fmt::format("more than {} keys in one object", keys.size()));
    if (std::ranges::find(keys, name) != keys.end()) cursor_.refuse(fmt::format("key {} is repeated", in_quotes(name)));
    open_.back().key = std::move(name);
    return true;
  }

  bool parse_error(size_t /*position*/, const std::string& token, const Json::exception& error) {
    std::string_view cause = error.what();
    // The token ends at the offending byte, and no UTF-8 holds one of 0xfe or above.
    if (cause.find("ill-formed UTF-8") != std::string_view::npos || token.ends_with(kUndecodable) ||
        token.ends_with('\xff'))
      cursor_.refuse(undecodable_message());
    const size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    const bool is_cut = cursor_.at_end() &&
                        (cause.starts_with("unexpected end") ? has_opened_ : !open_.empty() && !token.ends_with('}'));
    cursor_.refuse("not valid JSON: " + printable(cause.substr(0, 160)) + (is_cut ? "; is it cut short?" : ""));
  }

 private:
  struct Open {
    Value value;
    std::string key;
  };

  bool open(Value container) {
    stream_list_ = false;
    if (open_.size() == limits::kNesting) cursor_.refuse(fmt::format("nested more than {} deep", limits::kNesting));
    container.set_line(cursor_.line);
    open_.push_back({std::move(container), {}});
    return true;
  }

  bool close() {
    Value container = std::move(open_.back().value);
    open_.pop_back();
    return place(std::move(container));
  }

  bool place(Value value) {
    if (value.line() == 0) value.set_line(cursor_.line);
    if (++nodes_ > limits::kNodes) cursor_.refuse(fmt::format("more than {} values in one record", limits::kNodes));
    if (open_.empty()) {
      nodes_ = cursor_.record_bytes = 0;
      take_(std::move(value));
    } else if (Open& parent = open_.back(); parent.value.is_list()) {
      parent.value.push(std::move(value));
    } else {
      parent.value.add(std::move(parent.key), std::move(value));
    }
    return true;
  }

  Cursor& cursor_;
  bool stream_list_, has_opened_ = false;
  const std::function<void(Value)>& take_;
  std::vector<Open> open_;
  size_t nodes_ = 0;
};

void parse(Cursor& cursor, bool streaming, const std::function<void(Value)>& take) {
  Builder builder(cursor, streaming, take);
  std::istream text(&cursor);
  Json::sax_parse(text, &builder, Json::input_format_t::json,
                  /*strict=*/!streaming, /*ignore_comments=*/true);
}

// Skips white space and whole-line comments, Markdown fences among them, between records.
bool has_more(Cursor& cursor) {
  for (bool in_comment = false; !cursor.at_end(); cursor.sbumpc()) {
    const auto c = static_cast<char>(cursor.buffer.sgetc());
    in_comment = c != '\n' && (in_comment || c == '/' || c == '#' || c == '`');
    if (!in_comment && !trim({&c, 1}).empty()) return true;
  }
  return false;
}

Json convert(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::null: return nullptr;
    case Value::Kind::boolean: return value.as_bool();
    case Value::Kind::integer: return value.is_negative() ? Json(value.as_integer()) : Json(value.as_unsigned());
    case Value::Kind::real: return value.as_real();
    case Value::Kind::text: return value.as_text();
    case Value::Kind::list: {
      Json list = Json::array();
      for (const Value& item : value.items()) list.push_back(convert(item));
      return list;
    }
    case Value::Kind::object: break;
  }
  Json object = Json::object();
  auto& members = object.get_ref<Json::object_t&>();
  members.reserve(value.keys().size());
  for (size_t i = 0; i < value.keys().size(); ++i) members.emplace_back(value.keys()[i], convert(value.items()[i]));
  return object;
}

}  // namespace

Value parse_json(std::string_view text, std::string_view source) {
  std::stringbuf buffer{std::string(text)};
  Cursor cursor(buffer, source);
  Value result;
  parse(cursor, false, [&](Value value) { result = std::move(value); });
  return result;
}

void for_each_json(std::istream& input, std::string_view source, const std::function<void(Value)>& take) {
  Cursor cursor(*input.rdbuf(), source);
  // The parser knows only the comments that begin with a slash.
  if (const int first = cursor.buffer.sgetc(); first == '#' || first == '`') has_more(cursor);
  do {
    parse(cursor, true, take);
  } while (has_more(cursor));
}

std::string to_json(const Value& value, int indent) {
  return convert(value).dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

}  // namespace tilingcalc

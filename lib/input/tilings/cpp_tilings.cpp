#include "tilingcalc/input/tilings/cpp_tilings.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/tilings/cpp_tokens.hpp"
#include "tilingcalc/input/tilings/field_lists.hpp"
#include "tilingcalc/input/tilings/heading.hpp"
#include "tilingcalc/matmul/derive.hpp"

namespace tilingcalc {
namespace {

using Kind = CppToken::Kind;

// Enough for any path or value, and a bound on the work for each.
constexpr size_t kMostTokens = 32;
constexpr std::string_view kSetter = "set_";

std::optional<Field> field_spelt(std::string_view name) {
  const auto* found = std::ranges::find(kFields, name, [](Field field) { return name_of(field); });
  return found != kFields.end() ? std::optional(*found) : std::nullopt;
}

// Finds the assignments to tiling fields, with the object and the branch of each.
class Walker {
 public:
  Walker(std::function<void(Assignment)> take, std::function<void(std::string_view)> take_comment)
      : take_(std::move(take)), take_comment_(std::move(take_comment)) {}

  void walk(std::string_view source) {
    std::vector<std::pair<size_t, CppToken>> asides;
    for (const CppToken& token : cpp_tokens(source)) {
      if (token.kind == Kind::comment || token.kind == Kind::directive) {
        asides.emplace_back(code_.size(), token);
      } else {
        code_.push_back(token);
      }
    }
    auto aside = asides.begin();
    for (size_t at = 0; at < code_.size(); ++at) {
      for (; aside != asides.end() && aside->first == at; ++aside) read_aside(aside->second);
      // An initialiser runs with the statement that holds it.
      if (text(at) == "{")
        scopes_.push_back({text(at + 1) == "." ? scopes_.back().branch : ++branches_, initialised_at(at)});
      if (text(at) == "}" && scopes_.size() > 1) scopes_.pop_back();
      if (code_[at].kind == Kind::word && is_access(at - 1)) read_member(at);
    }
  }

 private:
  struct Scope {
    int branch = 0;
    // If the braces are an initialiser, what they make.
    std::string object;
  };

  // Empty past either end.
  std::string_view text(size_t at) const { return at < code_.size() ? code_[at].text : ""; }
  bool is_word(size_t at) const { return at < code_.size() && code_[at].kind == Kind::word; }
  bool is_access(size_t at) const { return text(at) == "." || text(at) == "->"; }

  void read_aside(const CppToken& token) {
    if (token.kind == Kind::comment) return take_comment_(token.text);
    const std::string_view directive = trim(token.text.substr(1));
    if (directive.starts_with("if")) scopes_.push_back({++branches_});
    if (directive.starts_with("el")) scopes_.back().branch = ++branches_;
    if (directive.starts_with("endif") && scopes_.size() > 1) scopes_.pop_back();
  }

  // Where the path that ends before `end` starts, as in `op->cubes[1]`.
  size_t path_start(size_t end) const {
    size_t start = end;
    for (int depth = 0; start > 0 && end - start < kMostTokens; --start) {
      const std::string_view last = text(start - 1);
      const bool closes = last == "]" || last == ")", opens = last == "[" || last == "(";
      const bool is_joined = start == end || is_access(start) || text(start) == "[" || text(start) == "(";
      if (depth == 0 && !(is_joined ? is_word(start - 1) || closes : is_access(start - 1))) break;
      depth += closes ? 1 : opens ? -1 : 0;
    }
    return start;
  }

  std::string path_before(size_t end) const {
    std::string path;
    for (size_t at = path_start(end); at < end; ++at) path += is_access(at) ? "." : text(at);
    return path;
  }

  std::string initialised_at(size_t brace) const {
    const size_t end = brace - (text(brace - 1) == "=" ? 1 : 0);
    const bool is_member = text(end - 2) == "." && (text(end - 3) == "{" || text(end - 3) == ",");
    if (is_member) return scopes_.back().object.substr(0, kMostTokens * 8) + "." + std::string(text(end - 1));
    // An element of an array has no name.
    return is_word(end - 1) ? path_before(end) : "{" + std::to_string(brace);
  }

  // Up to the sign that ends it. Digit separators are dropped.
  std::string value_from(size_t start) const {
    std::string value;
    for (size_t at = start, depth = 0; at < std::min(code_.size(), start + kMostTokens); ++at) {
      const std::string_view token = text(at);
      if (depth == 0 && (token == ";" || token == "," || token == ")" || token == "}")) break;
      depth += token == "(" ? 1 : token == ")" ? -1 : 0;
      value.append(value.empty() || value == "-" ? "" : " ").append(token);
    }
    std::erase(value, '\'');
    return value;
  }

  void read_member(size_t at) {
    const std::string_view name = text(at), sign = text(at + 1);
    const bool is_setter = name.starts_with(kSetter) && sign == "(";
    const bool compares = sign == "==" || sign == "!=" || sign == "<=" || sign == ">=";
    const bool changes = sign == "++" || sign == "--" || (sign.size() > 1 && sign.ends_with('=') && !compares);
    if (!is_setter && !changes && sign != "=") return;
    const std::optional<Field> field = field_spelt(name.substr(is_setter ? kSetter.size() : 0));
    if (!field) return;
    Assignment assignment{.line = code_[at].line,
                          .field = field,
                          .value = value_from(at + (changes ? 1 : 2)),
                          .source = Assignment::Source::cpp};
    const size_t start = path_start(at - 1);
    if (start == at - 1 && scopes_.size() > 1) {
      assignment.owner = scopes_.back().object;
      assignment.branch = scopes_.back().branch;
    } else {
      const std::string_view before = text(start - 1);
      const bool starts_statement = start == 0 || before == ";" || before == "{" || before == "}";
      assignment.owner = path_before(at - 1);
      assignment.branch = starts_statement && text(start) != "if" ? scopes_.back().branch : ++branches_;
    }
    take_(std::move(assignment));
  }

  std::function<void(Assignment)> take_;
  std::function<void(std::string_view)> take_comment_;
  std::vector<CppToken> code_;
  std::vector<Scope> scopes_{1};
  int branches_ = 0;
};

}  // namespace

bool is_cpp_tiling_line(std::string_view line) {
  line = trim(line);
  if (line.find("base") == std::string_view::npos && line.find("singleCore") == std::string_view::npos) return false;
  // A log has no semicolons at the ends of its lines, and no initialisers.
  const std::vector<CppToken> tokens = cpp_tokens(line);
  for (size_t at = 1; at + 1 < tokens.size(); ++at) {
    const std::string_view before = tokens[at - 1].text, name = tokens[at].text;
    const bool is_setter = name.starts_with(kSetter);
    const std::optional<Field> field =
        before == "." || before == "->" ? field_spelt(name.substr(is_setter ? kSetter.size() : 0)) : std::nullopt;
    if (!field || !kTellingFields.contains(*field)) continue;
    const bool is_designated = at == 1 || tokens[at - 2].text == "{" || tokens[at - 2].text == ",";
    const auto following = std::span(tokens).subspan(at, std::min(kMostTokens, tokens.size() - at));
    if (is_setter || is_designated || std::ranges::count(following, ";", &CppToken::text) != 0) return true;
  }
  return false;
}

void read_cpp_tilings(std::string_view source, const TakeEntry& take) {
  // An operator's own struct may well have an M or a usedCoreNum.
  FieldSet telling = kChosenFields;
  telling.erase(Field::usedCoreNum);
  Request heading;
  FieldLists lists(telling, [&](TilingEntry entry) {
    entry.implied = heading;
    take(std::move(entry));
  });
  const auto read_comment = [&](std::string_view comment) {
    if (std::optional<Request> title = request_in_title(comment)) {
      lists.finish();
      heading = std::move(*title);
    }
    heading.fill_from(request_in_key_line(comment));
  };
  Walker([&](Assignment assignment) { lists.add(std::move(assignment)); }, read_comment).walk(source);
  lists.finish();
}

}  // namespace tilingcalc

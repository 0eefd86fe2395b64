#include "loose_json.h"

#include <charconv>
#include <unordered_map>

#include "../core/limits.h"
#include "../core/unicode.h"
#include "scan.h"

namespace thoughtgraph::reading {
namespace {

constexpr size_t kLongestKey = 200;

enum class Place { Key, Member, Item };

bool isDoubleQuote(char c) { return c == '"' || c == kCurlyQuote; }

bool startsComment(std::string_view text, size_t at) {
  // Cleaning has taken the stars from "/* */".
  return byteAt(text, at) == '#' || (byteAt(text, at) == '/' && !isDigit(byteAt(text, at + 1)));
}

bool startsKey(std::string_view text, size_t at) {
  const std::string_view near = text.substr(at, kLongestKey);
  if (!isQuote(byteAt(near, 0))) {
    const size_t end = skipWhile(near, 0, [](char c) { return isWordByte(c) || isAnyOf(c, " _-"); });
    return end > 0 && byteAt(near, end) == ':';
  }
  for (size_t i = 1; i < near.size(); ++i) {
    if (near[i] == '\\')
      ++i;
    else if (isQuote(near[i]) && isDoubleQuote(near[i]) == isDoubleQuote(near[0]) && !isLetter(byteAt(near, i + 1))) {
      const size_t next = skipWhile(near, i + 1, isGap);
      return next == near.size() || isAnyOf(near[next], ":=");
    }
  }
  return true;
}

/// Whether what follows a quote fits the end of a string. If not, the quote is one that the model did not escape.
bool fitsEndOfString(std::string_view text, size_t afterQuote, Place place) {
  size_t at = skipWhile(text, afterQuote, isGap);
  const char next = byteAt(text, at);
  if (at == text.size() || isAnyOf(next, "}]`")) return true;
  if (place == Place::Key) return isAnyOf(next, ":=,");
  if (at > afterQuote && startsComment(text, at)) return true;
  const bool separated = next == ',' || next == ';';
  if (!separated && !startsLine(text, at)) return false;
  if (separated) at = skipWhile(text, at + 1, isGap);
  if (at == text.size() || isAnyOf(text[at], "}]") || startsComment(text, at) || text.substr(at).starts_with("..")) {
    return true;
  }
  if (place == Place::Member) return startsKey(text, at);
  const std::string_view word = text.substr(at, skipWhile(text, at, isLetter) - at);
  return word.empty() || isWordAmong(word, " true false null none ");
}

/// Recursive descent that never backs up. Once `stopped_`, each level returns what it has.
class Descent {
 public:
  Descent(const CleanText& clean, size_t at) : clean_(clean), text_(clean.text()), at_(at) { found.span.start = at; }

  Candidate found;

  /// False if what opens here is no JSON at all.
  bool run() {
    found.value = container();
    found.span.end = at_;
    if (stopped_) found.ending = Ending::CutOff;
    return !tooDeep_ && (!stopped_ || begun_);
  }

 private:
  char peek() const { return byteAt(text_, at_); }
  void note(Repair repair) { found.repairs.add(repair); }
  Value stop() {
    stopped_ = true;
    return {};
  }

  void skipGaps() {
    while (startsComment(text_, at_ = skipWhile(text_, at_, isGap))) {
      const size_t start = at_;
      const bool isBlock = peek() == '/' && byteAt(text_, at_ + 1) != '/';
      at_ = skipWhile(text_, at_ + 1, [&](char c) { return c != '\n' && !(isBlock && c == '/'); });
      if (peek() == '/') ++at_;
      const std::string comment = lowercase(text_.substr(start, at_ - start));
      for (const char* sign : {"...", "rest of", "remaining", "omitted", "and so on"}) {
        if (contains(comment, sign)) found.ending = Ending::Elided;
      }
      note(Repair::Comment);
    }
  }

  /// Passes the gaps, commas and ellipses before the next entry, and tells whether there was a comma.
  bool skipToEntry(bool isFirst) {
    size_t commas = 0;
    for (skipGaps();; skipGaps()) {
      if (peek() == ',' || peek() == ';') {
        ++commas;
        ++at_;
      } else if (peek() != '[' && startsWithEllipsis(text_.substr(at_))) {
        found.ending = Ending::Elided;
        at_ = skipWhile(text_, at_, [](char c) { return !isAnyOf(c, ",]}\n"); });
      } else {
        break;
      }
    }
    if (commas != (isFirst || isAnyOf(peek(), "]}") || atEnd() ? 0 : 1)) note(Repair::Comma);
    return commas > 0;
  }

  bool atEnd() const { return at_ == text_.size() || peek() == '`' || peek() == '<'; }

  Value container() {
    if (++depth_ > limits::kJsonDepth) {
      tooDeep_ = true;
      return stop();
    }
    Value value = text_[at_++] == '[' ? array(']') : braced();
    --depth_;
    return value;
  }

  Value braced() {
    skipGaps();
    if (peek() == '{') {
      note(Repair::Braces);
      Value inner = container();
      if (byteAt(text_, skipWhile(text_, at_, isGap)) == '}') at_ = skipWhile(text_, at_, isGap) + 1;
      return inner;
    }
    if (peek() == '}' || startsKey(text_, at_) || (!isDigit(peek()) && isAssignment())) return object();
    note(Repair::Braces);
    return array('}');
  }

  bool isAssignment() const {
    const std::string_view near = text_.substr(at_, kLongestKey);
    return isAnyOf(byteAt(near, skipWhile(near, 0, [](char c) { return !isAnyOf(c, ":=,{}[\n"); })), ":=");
  }

  Value array(char closer) {
    Value::Array items;
    while (!stopped_) {
      const bool separated = skipToEntry(items.empty());
      if (isAnyOf(peek(), "]}")) {
        if (text_[at_++] != closer) note(Repair::Braces);
        break;
      }
      if (atEnd() || (!items.empty() && !separated && isWordByte(peek()) && !isDigit(peek()) && !skipAnd())) {
        stop();
        break;
      }
      skipAnd();
      Value item = value(Place::Item);
      begun_ |= !item.isString() && !stopped_;
      if (!stopped_ || !item.isNull()) items.push_back(std::move(item));
    }
    return items;
  }

  bool skipAnd() {
    const bool isAnd = text_.substr(at_).starts_with("and ") && numberAt(text_, at_ + 4);
    if (isAnd) at_ += 4;
    return isAnd;
  }

  Value object() {
    Value::Object members;
    while (!stopped_) {
      const size_t lastEnd = at_;
      const bool separated = skipToEntry(members.empty());
      if (peek() == '}') {
        ++at_;
        break;
      }
      if (atEnd() || (!members.empty() && !separated && !isQuote(peek()) && !startsKey(text_, at_))) {
        // Only the brace is missing, unless more was promised or the last number may have had more digits.
        const bool mayGoOn = lastEnd == text_.size() && isWordByte(text_.back());
        if (members.empty() || separated || mayGoOn || !(atEnd() || startsLine(text_, at_))) stop();
        note(Repair::Braces);
        if (!stopped_) at_ = lastEnd;
        break;
      }
      member(members);
    }
    return withoutRepeatedKeys(std::move(members), found.repairs);
  }

  void member(Value::Object& members) {
    const bool quoted = isQuote(peek());
    std::string key = quoted ? string(Place::Key) : bareText(":=,{}[]\n");
    skipGaps();
    if (stopped_ || !isAnyOf(peek(), ":=")) {
      begun_ |= quoted && atEnd();
      stop();
      return;
    }
    at_ += byteAt(text_, at_ + 1) == '>' ? 2 : 1;
    skipGaps();
    Value member = atEnd() ? stop() : value(Place::Member);
    begun_ |= quoted || member.isNumber();
    if (!stopped_ || !member.isNull()) members.emplace_back(std::move(key), std::move(member));
  }

  Value value(Place place) {
    if (peek() == '[' || peek() == '{') return container();
    if (isQuote(peek())) {
      std::string text = string(place);
      begun_ = true;
      return stopped_ ? Value() : Value(std::move(text));
    }
    if (const auto token = numberAt(text_, at_); token && !continuesAsWord(token->end)) {
      at_ = token->end;
      return place == Place::Member ? sum(token->value) : token->value;
    }
    if (startsWithEllipsis(text_.substr(at_))) found.ending = Ending::Elided;
    const std::string word = bareText(place == Place::Item ? ",:[]{}\n" : ",[]{}\n", false);
    if (word.empty() || isAnyOf(peek(), ":[{")) return stop();
    if (!isWordAmong(word, " true false null none ")) {
      note(Repair::Quotes);
      return word;
    }
    if (isUpper(word[0]) || word == "none") note(Repair::Literal);
    return toLower(word[0]) == 'n' ? Value() : Value(toLower(word[0]) == 't');
  }

  bool continuesAsWord(size_t at) const {
    const char next = byteAt(text_, at);
    return isWordByte(next) || (isAnyOf(next, "-/:.") && isDigit(byteAt(text_, at + 1)));
  }

  /// "2 + 3", "2 + 3 = 5", and a remark after either: "2 (both in the title)", "2 times".
  double sum(double total) {
    for (size_t at = 0; isAnyOf(byteAt(text_, at = skipWhile(text_, at_, isBlank)), "+=");) {
      const auto token = numberAt(text_, skipWhile(text_, at + 1, isBlank));
      if (!token) break;
      total = token->value + (text_[at] == '+' ? total : 0);
      at_ = token->end;
      note(Repair::Sum);
    }
    const size_t next = skipWhile(text_, at_, isBlank);
    const size_t wordEnd = skipWhile(text_, next, isLetter);
    if (byteAt(text_, next) == '(') {
      at_ = skipWhile(text_, next, [](char c) { return c != ')' && c != '\n'; });
      if (peek() == ')') ++at_;
      note(Repair::Comment);
    } else if (isWordAmong(text_.substr(next, wordEnd - next), " time times mention mentions occurrences ")) {
      at_ = wordEnd;
      note(Repair::Comment);
    }
    return total;
  }

  std::string bareText(std::string_view enders, bool isKey = true) {
    const size_t start = at_;
    at_ = skipWhile(text_, at_, [&](char c) { return !isAnyOf(c, enders); });
    if (isKey) note(Repair::Quotes);
    return unescaped(clean_.inReply({start, std::max(start, skipBackWhile(text_, at_, isGap))}).of(clean_.reply()));
  }

  std::string string(Place place) {
    const char opener = text_[at_];
    const size_t start = ++at_;
    if (opener != '"') note(Repair::Quotes);
    for (; at_ < text_.size(); ++at_) {
      const char c = text_[at_];
      if (c == '\\' && at_ + 1 < text_.size()) ++at_;
      if (c == '\n' && place == Place::Key) break;
      if (!isQuote(c) || isDoubleQuote(c) != isDoubleQuote(opener) || (c != opener && place == Place::Item)) continue;
      if (fitsEndOfString(text_, at_ + 1, place)) {
        const std::string_view written = clean_.between(start, at_++);
        if (contains(written, '\n')) note(Repair::LineBreak);
        return unescaped(written);
      }
      if (c == '"') note(Repair::Quotes);
    }
    stop();
    return {};
  }

  const CleanText& clean_;
  std::string_view text_;
  size_t at_;
  size_t depth_ = 0;
  bool begun_ = false;  ///< enough was read to tell JSON from a stray bracket
  bool stopped_ = false;
  bool tooDeep_ = false;
};

std::optional<char32_t> unitAt(std::string_view text, size_t at) {
  if (at + 6 > text.size() || !text.substr(at).starts_with("\\u")) return std::nullopt;
  uint32_t unit = 0;
  const char* end = text.data() + at + 6;
  return std::from_chars(end - 4, end, unit, 16).ptr == end ? std::optional<char32_t>(unit) : std::nullopt;
}

}  // namespace

std::optional<Candidate> LooseJson::readAt(size_t at) {
  Descent descent(clean_, at);
  const bool isJson = descent.run();
  tried_ = descent.found.span;
  return isJson ? std::optional(std::move(descent.found)) : std::nullopt;
}

size_t LooseJson::retryFrom() {
  if (tried_.size() > budget_) return std::max(tried_.end, tried_.start + 1);
  budget_ -= tried_.size();
  return tried_.start + 1;
}

std::string unescaped(std::string_view written) {
  std::string out;
  for (size_t at = 0; at < written.size(); ++at) {
    const char c = written[at];
    const char next = byteAt(written, at + 1);
    if (c == '\r' && next == '\n') continue;
    if (c != '\\') {
      out += c;
    } else if (const auto unit = unitAt(written, at)) {
      const auto low = *unit >= 0xD800 && *unit < 0xDC00 ? unitAt(written, at + 6) : std::nullopt;
      const bool isPair = low && *low >= 0xDC00 && *low < 0xE000;
      const char32_t alone = *unit >= 0xD800 && *unit < 0xE000 ? kReplacementCharacter : *unit;
      appendUtf8(out, isPair ? 0x10000 + ((*unit - 0xD800) << 10) + (*low - 0xDC00) : alone);
      at += isPair ? 11 : 5;
    } else if (const size_t named = std::string_view("nrtbf").find(next); named != kNowhere) {
      out += "\n\r\t\b\f"[named];
      ++at;
    } else {
      out += isAnyOf(next, "\"'\\/[]{}()_*-+.!#<>|&$`") ? written[++at] : c;
    }
  }
  return out;
}

Value::Object withoutRepeatedKeys(Value::Object members, Repairs& repairs) {
  if (members.size() < 2) return members;
  std::unordered_map<std::string_view, size_t> places;
  Value::Object kept;
  kept.reserve(members.size());
  for (auto& [key, value] : members) {
    const auto [place, isNew] = places.try_emplace(key, kept.size());
    if (isNew) {
      kept.emplace_back(key, std::move(value));
    } else {
      kept[place->second].second = std::move(value);
      repairs.add(Repair::RepeatedKey);
    }
  }
  return kept;
}

}  // namespace thoughtgraph::reading

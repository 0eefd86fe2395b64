#include "loose_json.h"

#include <unordered_map>

#include "../../core/limits.h"
#include "../choose/cues.h"
#include "../clean/scan.h"
#include "json_strings.h"

namespace thoughtgraph::reading {
namespace {

/// Recursive descent that never backs up. Once `stopped_`, each level returns what it has.
class Descent {
 public:
  Descent(const CleanText& clean, size_t at, Numerals numerals)
      : clean_(clean), text_(clean.text()), at_(at), numerals_(numerals) {
    found.span.start = at;
  }

  Candidate found;

  bool isTooDeep() const { return tooDeep_; }

  /// False if what opens here is no JSON at all.
  bool run() {
    found.value = container();
    found.span.end = at_;
    if (stopped_) found.ending = Ending::CutOff;
    return !tooDeep_ && (!stopped_ || begun_);
  }

 private:
  char peek() const { return byteAt(text_, at_); }
  bool atQuote() const { return quoteSize(text_, at_) > 0; }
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
      commented(text_.substr(start, at_ - start));
    }
  }

  void commented(std::string_view words) {
    const std::string comment = lowercase(words);
    for (const char* sign : {"...", "rest of", "remaining", "omitted", "and so on"}) {
      if (contains(comment, sign)) found.ending = Ending::Elided;
    }
    note(Repair::Comment);
  }

  /// Passes a remark in parentheses, and returns it.
  std::string_view skipRemark() {
    const size_t start = skipWhile(text_, at_, isBlank);
    if (byteAt(text_, start) != '(') return {};
    at_ = skipWhile(text_, start, [](char c) { return c != ')' && c != '\n'; });
    if (peek() == ')') ++at_;
    commented(text_.substr(start, at_ - start));
    return text_.substr(start, at_ - start);
  }

  /// "2 (added)" is a 2, but "2 (3 times)" and "(40 more)" stand for items that are not written.
  void skipRemarkAmongItems() {
    const std::string_view remark = skipRemark();
    if (!remark.empty() && Words(remark).mention("more|times|twice|x|repeat*|continue*|etc"))
      found.ending = Ending::Elided;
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
      // Skip the rest of the too deeply nested value, so that no inner part is taken for the answer.
      for (size_t open = depth_ - 1; open > 0 && at_ < text_.size(); ++at_) {
        if (isAnyOf(peek(), "[{")) ++open;
        if (isAnyOf(peek(), "]}")) --open;
      }
      return stop();
    }
    const char opener = text_[at_++];
    const bool holdsMembers = opener == '[' && startsQuotedKey();
    if (holdsMembers) note(Repair::Braces);
    Value value = holdsMembers ? object(']') : opener == '{' ? braced() : array(opener == '[' ? ']' : ')');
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
      // "[0, 9)" is an interval, and a longer list has only the wrong bracket.
      if (isAnyOf(peek(), "]}") || (peek() == ')' && (closer == ')' || items.size() > 2))) {
        if (text_[at_++] != closer || closer == ')') note(Repair::Braces);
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

  /// `["Peru": 2]` is an object in the wrong brackets.
  bool startsQuotedKey() const {
    const std::string_view near = text_.substr(at_, 80);
    const size_t open = skipWhile(near, 0, isGap);
    const size_t close = byteAt(near, open) == '"' ? near.find('"', open + 1) : kNowhere;
    return close != kNowhere && near[close - 1] != '\\' && byteAt(near, close + 1) == ':';
  }

  Value object(char closer = '}') {
    Value::Object members;
    while (!stopped_) {
      const size_t lastEnd = at_;
      const bool separated = skipToEntry(members.empty());
      if (peek() == '}' || peek() == closer) {
        ++at_;
        break;
      }
      if (atEnd() || (!members.empty() && !separated && !atQuote() && !startsKey(text_, at_))) {
        // Only the brace is missing, unless more was promised or the last number may have had more digits.
        const bool mayGoOn = lastEnd == text_.size() && isWordByte(text_.back());
        if (members.empty() || separated || mayGoOn || !(atEnd() || startsLine(text_, at_))) stop();
        note(Repair::Braces);
        found.isUnclosed = at_ == text_.size();
        if (!stopped_) at_ = lastEnd;
        break;
      }
      member(members);
    }
    return withoutRepeatedKeys(std::move(members), found.repairs);
  }

  void member(Value::Object& members) {
    const bool quoted = atQuote();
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
    const bool isTuple =
        peek() == '(' && (quoteSize(text_, at_ + 1) > 0 || (place == Place::Member && isDigit(byteAt(text_, at_ + 1))));
    if (peek() == '[' || peek() == '{' || isTuple) return container();
    if (atQuote()) {
      std::string text = string(place);
      begun_ = true;
      return stopped_ ? Value() : Value(std::move(text));
    }
    if (const auto token = numberAt(text_, at_); token && !continuesAsWord(token->end)) {
      return number(*token, place);
    }
    if (startsWithEllipsis(text_.substr(at_))) found.ending = Ending::Elided;
    const std::string word = bareText(place == Place::Item ? ",:[]{}\n" : ",[]{}\n", false);
    if (word.empty() || isAnyOf(peek(), ":[{")) return stop();
    if (!isWordAmong(word, " true false null none ")) {
      note(Repair::BareWord);
      return word;
    }
    if (isUpper(word[0]) || word == "none") note(Repair::Literal);
    return toLower(word[0]) == 'n' ? Value() : Value(toLower(word[0]) == 't');
  }

  Value number(NumberToken token, Place place) {
    const std::string_view written = Span{at_, token.end}.of(text_);
    at_ = token.end;
    if (place != Place::Member) {
      skipRemarkAmongItems();
    } else if (const double total = sum(token.value); total != token.value) {
      return total;
    }
    if (!staysText(written, numerals_)) return token.value;
    begun_ = true;
    if (numerals_ == Numerals::Marked) return kNumeralMark + std::string(written);
    note(Repair::Digits);
    return written;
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
    if (skipRemark().empty() &&
        isWordAmong(text_.substr(next, wordEnd - next), " time times mention mentions occurrences ")) {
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
    const size_t size = quoteSize(text_, at_);
    const StringEnd end = endOfString(text_, at_, place);
    if (peek() != '"' || end.repaired) note(Repair::Quotes);
    if (!end.closes) {
      at_ = end.at;
      stop();
      return {};
    }
    const std::string_view written = clean_.between(at_ + size, end.at);
    at_ = end.at + quoteSize(text_, end.at);
    if (contains(written, '\n')) note(Repair::LineBreak);
    return size == 1 ? unescaped(written) : unescaped(unescaped(written));
  }

  const CleanText& clean_;
  std::string_view text_;
  size_t at_;
  Numerals numerals_;
  size_t depth_ = 0;
  bool begun_ = false;  ///< enough was read to tell JSON from a stray bracket
  bool stopped_ = false;
  bool tooDeep_ = false;
};

}  // namespace

std::optional<Candidate> LooseJson::readAt(size_t at) {
  Descent descent(clean_, at, numerals_);
  const bool isJson = descent.run();
  tried_ = descent.found.span;
  if (descent.isTooDeep()) tried_.start = tried_.end - 1;
  return isJson ? std::optional(std::move(descent.found)) : std::nullopt;
}

size_t LooseJson::retryFrom() {
  if (tried_.size() > budget_) return std::max(tried_.end, tried_.start + 1);
  budget_ -= tried_.size();
  return tried_.start + 1;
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

#include "number_lists.h"

#include "../../core/json.h"
#include "../../core/numbers.h"
#include "../choose/cues.h"
#include "../clean/scan.h"
#include "loose_json.h"

namespace thoughtgraph::reading {
namespace {

/// "1,200, 15,000": some commas have a space after them, and each of the others has exactly three digits.
std::optional<Value> withThousands(std::string_view written) {
  if (written.starts_with('[')) written = written.substr(1, written.size() - 2);
  std::string joined = "[";
  bool anySpaced = false;
  bool anyTight = false;
  size_t digits = 0;
  for (size_t at = 0; at < written.size(); ++at) {
    const bool isTight = written[at] == ',' && isDigit(byteAt(written, at + 1));
    if (isTight && (digits == 0 || digits > 3 || skipWhile(written, at + 1, isDigit) != at + 4)) return std::nullopt;
    anyTight |= isTight;
    anySpaced |= written[at] == ',' && byteAt(written, at + 1) == ' ';
    digits = isDigit(written[at]) ? digits + 1 : 0;
    if (!isTight) joined += written[at];
  }
  const auto numbers = anySpaced && anyTight ? parseNumbers(joined + "]") : std::nullopt;
  return numbers ? std::optional(Value::arrayOf(*numbers)) : std::nullopt;
}

bool isContainer(const Value& value) { return value.isArray() || value.isObject(); }

class ListScanner {
 public:
  ListScanner(const CleanText& clean, bool singles) : text_(clean.text()), json_(clean), singles_(singles) {}

  Candidates run() {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c != '\n' && byteAt(text_, at_ - 1) == '\n' && (column() || table())) continue;
      if (at_ == 0 && (column() || table())) continue;
      if (c == '[' || c == '{') {
        bracketed();
      } else if (c == 's' && text_.substr(at_).starts_with("set()")) {
        addLaidOut({}, {at_, at_ + 5}, Ending::Complete, !startsLine(text_, at_));
      } else if (isLetter(c)) {
        at_ = skipWhile(text_, at_, [](char next) { return isAlphanumeric(next) || next == '_'; });
      } else if (!(isDigit(c) || c == '-') || !bare()) {
        at_ = isDigit(c) ? skipWhile(text_, at_, isDigit) : at_ + 1;
      }
    }
    return std::move(found_);
  }

 private:
  void add(Candidate list) {
    at_ = std::max(list.span.end, at_ + 1);
    if (auto numbers = list.ending == Ending::Complete ? withThousands(list.span.of(text_)) : std::nullopt) {
      list.value = std::move(*numbers);
      list.repairs.add(Repair::Thousands);
    }
    found_.push_back(std::move(list));
  }

  void addLaidOut(Value::Array numbers, Span span, Ending ending, bool needsLabel) {
    Candidate list{std::move(numbers), span, ending, {}, needsLabel};
    list.repairs.add(Repair::Layout);
    add(std::move(list));
  }

  void bracketed() {
    const size_t start = at_;
    auto list = json_.readAt(start);
    if (list && list->value.isObject() && list->span.size() == 2) list->value = Value::array();
    if (!list || !list->value.isArray()) {
      if (!list && text_[start] == '[' && skipWhile(text_, start + 1, isGap) == text_.size()) {
        return add({Value::array(), {start, text_.size()}, Ending::CutOff});
      }
      at_ = json_.retryFrom();
      return;
    }
    const Value::Array& items = list->value.items();
    if (auto numbers = asNumberList(list->value, list->repairs)) {
      list->value = std::move(*numbers);
      list->needsLabel = list->value.items().size() < 2 && looksLikeReference(list->span);
      const bool isIndex =
          list->needsLabel && (isAlphanumeric(byteAt(text_, start - 1)) || byteAt(text_, start - 1) == ']');
      if (!isIndex) return add(std::move(*list));
    } else if (list->ending != Ending::Complete && !items.empty() && items[0].isNumber()) {
      return add(std::move(*list));
    } else if (std::ranges::any_of(items, &Value::isObject) ||
               (list->ending == Ending::CutOff && std::ranges::none_of(items, isContainer))) {
      at_ = json_.retryFrom();
      return;
    }
    at_ = std::max(list->span.end, start + 1);
  }

  /// A citation, an index, a link or a tick box, and not a short list.
  bool looksLikeReference(Span span) const {
    if (byteAt(text_, span.end) == '(') return true;
    const size_t end = skipBackWhile(text_, span.start, isBlank);
    const size_t wordStart = skipBackWhile(text_, end, isLetter);
    if (startsLine(text_, span.start)) return isLetter(byteAt(text_, skipWhile(text_, span.end, isBlank)));
    return !isAnyOf(text_[end - 1], ":=>\"") &&
           !isWordAmong(text_.substr(wordStart, end - wordStart), " is are be get gives just only empty set list ");
  }

  /// Past the separator after a bare number. With `spaces`, a space alone will do.
  size_t afterSeparator(size_t at, bool spaces, bool arrows) const {
    size_t next = skipWhile(text_, at, isBlank);
    if (isAnyOf(byteAt(text_, next), ",;")) {
      next = skipWhile(text_, next + 1, isBlank);
      if (byteAt(text_, next) == '\n') next = skipWhile(text_, next + 1, isBlank);
    } else if (byteAt(text_, next) == '<') {
      next = skipWhile(text_, next + 1, [](char c) { return c == '=' || isBlank(c); });
    } else if (arrows && text_.substr(next).starts_with("->")) {
      next = skipWhile(text_, next + 2, isBlank);
    } else if (!spaces && !text_.substr(next).starts_with("and ")) {
      return at;
    }
    return text_.substr(next).starts_with("and ") && !startsWithEllipsis(text_.substr(next)) ? next + 4 : next;
  }

  bool bare() {
    const size_t start = at_;
    const size_t lead = skipBackWhile(text_, start, [](char c) { return isBlank(c) || c == '('; });
    const bool setOff = lead == 0 || isAnyOf(text_[lead - 1], "\n:=>");
    if (isAnyOf(byteAt(text_, start - 1), ".0123456789")) return false;
    Value::Array numbers;
    size_t end = start;
    size_t next = start;
    bool arrows = setOff;
    while (const auto token = numberAt(text_, next)) {
      if (isLetter(byteAt(text_, token->end))) break;
      numbers.emplace_back(token->value);
      end = token->end;
      // After "3, 1, 2" an arrow leads to another list.
      arrows &= byteAt(text_, end) != ',';
      next = afterSeparator(end, setOff, arrows);
      if (next == end) break;
    }
    if (numbers.empty()) return false;
    at_ = end;

    if (startsWithEllipsis(text_.substr(next)) && numbers.size() > 1) {
      addLaidOut(std::move(numbers), {start, lineEnd(text_, next)}, Ending::Elided, !setOff);
    } else if (skipWhile(text_, next, isGap) == text_.size() && contains(Span{end, next}.of(text_), ',')) {
      addLaidOut(std::move(numbers), {start, text_.size()}, Ending::CutOff, !setOff);
    } else if (numbers.size() > 1 && setOff &&
               Words(text_.substr(end, 24)).mention("are in both|appear in both|occur in both")) {
      addLaidOut(std::move(numbers), {start, end}, Ending::Complete, false);
    } else if (endsClause(end) && (numbers.size() > 2 || !contains(Span{start, end}.of(text_), '>'))) {
      const bool alone = skipBackWhile(text_, start, isGap) == 0 && skipWhile(text_, end, isGap) == text_.size();
      const bool needsLabel = !alone && (numbers.size() == 1 || !(lead == 0 || isAnyOf(text_[lead - 1], "\n>")));
      if (numbers.size() > 1 || singles_ || alone)
        addLaidOut(std::move(numbers), {start, end}, Ending::Complete, needsLabel);
    }
    return true;
  }

  bool endsClause(size_t at) const {
    at = skipWhile(text_, at, isBlank);
    if (at == text_.size() || isAnyOf(text_[at], "\n(<\"`]|")) return true;
    return isAnyOf(text_[at], ".)!") && !isDigit(byteAt(text_, at + 1)) && !opensListItem(at);
  }

  /// Whether the point at `at` is that of "2. Compare them".
  bool opensListItem(size_t at) const {
    return isBlank(byteAt(text_, at + 1)) && startsLine(text_, skipBackWhile(text_, at, isDigit));
  }

  /// Lines of one number each, with or without bullets.
  bool column() {
    Value::Array numbers;
    Span span{at_, at_};
    size_t line = at_;
    size_t content = 0;
    while (const auto token = numberAt(text_, content = afterBullet(text_, line))) {
      const size_t end = skipWhile(text_, token->end, isBlank);
      if (end < text_.size() && text_[end] != '\n') break;
      numbers.emplace_back(token->value);
      span.end = token->end;
      line = skipWhile(text_, end, isGap);
    }
    if (numbers.size() < 2) return false;
    const bool isEmptyItem =
        line < text_.size() && skipWhile(text_, line, [](char c) { return isAnyOf(c, "- \n"); }) == text_.size();
    const Ending ending = isEmptyItem                                 ? Ending::CutOff
                          : startsWithEllipsis(text_.substr(content)) ? Ending::Elided
                                                                      : Ending::Complete;
    addLaidOut(std::move(numbers), span, ending, false);
    return true;
  }

  /// A table's one row of numbers, or else its last column.
  bool table() {
    size_t line = skipWhile(text_, at_, isBlank);
    if (byteAt(text_, line) != '|' || line < noTableBefore_) return false;
    std::vector<Value::Array> rows;
    Span span{line, line};
    Ending ending = Ending::Complete;
    for (; byteAt(text_, line) == '|'; line = skipWhile(text_, span.end + 1, isBlank)) {
      span.end = lineEnd(text_, line);
      const std::string_view row = trim(text_.substr(line, span.end - line));
      if (span.end == text_.size() && !row.ends_with('|')) ending = Ending::CutOff;
      if (contains(row, "...")) ending = Ending::Elided;
      if (contains(row, "--")) rows.clear();
      Value::Array cells;
      for (const std::string_view cell : split(row, '|')) {
        if (const auto number = parseNumber(trim(cell))) cells.emplace_back(*number);
      }
      if (!cells.empty()) rows.push_back(std::move(cells));
    }
    noTableBefore_ = span.end;
    Value::Array numbers = rows.size() == 1 ? rows[0] : Value::Array();
    for (size_t i = 0; rows.size() > 1 && i < rows.size(); ++i) {
      // A second column may only number the rows. Anything else is a tally or a comparison.
      const bool isNumbered = rows[i].size() == 2 && rows[i][0].number() == static_cast<double>(i + 1);
      if (rows[i].size() > 1 && !isNumbered) return false;
      numbers.push_back(rows[i].back());
    }
    if (numbers.size() < 2) return false;
    addLaidOut(std::move(numbers), span, ending, false);
    return true;
  }

  std::string_view text_;
  LooseJson json_;
  bool singles_;
  size_t at_ = 0;
  size_t noTableBefore_ = 0;
  Candidates found_;
};

}  // namespace

Candidates numberLists(const CleanText& clean, bool singles) { return ListScanner(clean, singles).run(); }

std::optional<Value> asNumberList(const Value& value, Repairs& repairs) {
  if (value.isString()) {
    const std::string_view text = trim(value.text());
    const auto numbers = parseNumbers(text.starts_with('[') ? std::string(text) : "[" + std::string(text) + "]");
    if (!numbers || text.empty()) return std::nullopt;
    repairs.add(Repair::NumberAsText);
    return Value::arrayOf(*numbers);
  }
  if (!value.isArray()) return std::nullopt;
  const Value::Array& items = value.items();
  if (std::ranges::all_of(items, &Value::isNumber)) return value;
  if (items.size() == 1) {
    if (items[0].isArray()) repairs.add(Repair::Wrapper);
    return asNumberList(items[0], repairs);
  }
  Value::Array numbers;
  for (const Value& item : items) {
    const auto number = item.isNumber() ? item.number() : parseNumber(trim(CleanText(item.text()).text()));
    if (!number) return std::nullopt;
    numbers.emplace_back(*number);
  }
  repairs.add(Repair::NumberAsText);
  return numbers;
}

}  // namespace thoughtgraph::reading

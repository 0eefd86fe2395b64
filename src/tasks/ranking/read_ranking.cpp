#include "read_ranking.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "../../text/letters.h"
#include "../../core/text.h"
#include "../../reading/reply.h"

namespace thoughtgraph::ranking {
namespace {

constexpr size_t npos = std::string_view::npos;

std::string faultsIn(const Numbers& ids, size_t count) {
  // So few of each kind that all three fit in the reason that the model is given.
  constexpr size_t kMostNamed = 6;
  std::vector<size_t> seen(count + 1);
  Numbers missing;
  Numbers repeated;
  Numbers unknown;
  for (const double id : ids) {
    if (id < 1 || id > static_cast<double>(count) || id != std::trunc(id)) {
      unknown.push_back(id);
    } else if (++seen[static_cast<size_t>(id)] == 2) {
      repeated.push_back(id);
    }
  }
  for (size_t id = 1; id <= count; ++id) {
    if (seen[id] == 0) missing.push_back(static_cast<double>(id));
  }
  const auto sentence = [&](const char* label, Numbers some) -> std::string {
    if (some.empty()) return "";
    const std::string more =
        some.size() > kMostNamed ? " and " + std::to_string(some.size() - kMostNamed) + " more" : "";
    some.resize(std::min(some.size(), kMostNamed));
    return label + formatNumbers(some) + more + ".";
  };
  return sentence(" Missing: ", missing) + sentence(" Repeated: ", repeated) + sentence(" Unknown: ", unknown);
}

Found<Numbers> ifPermutation(Found<Numbers> found, size_t count) {
  const std::string faults = faultsIn(*found.value, count);
  if (faults.empty()) return found;
  return {
      std::nullopt,
      {},
      {{"no_answer", "The list must hold each id from 1 to " + std::to_string(count) + " once." + faults, found.span}}};
}

void skipAny(std::string_view& rest, std::string_view characters) {
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(characters)));
}

bool skipWord(std::string_view& rest, std::string_view word) {
  if (!startsWithIgnoringCase(rest, word)) return false;
  rest.remove_prefix(word.size());
  return true;
}

/// Takes a whole number that is not the start of a word or of a decimal.
std::optional<double> takeNumber(std::string_view& rest) {
  constexpr size_t kMostDigits = 6;
  size_t size = 0;
  double number = 0;
  for (; size < rest.size() && size < kMostDigits && isDigit(rest[size]); ++size)
    number = (number * 10) + (rest[size] - '0');
  const std::string_view after = rest.substr(size);
  const bool goesOn =
      !after.empty() && (isAlphanumeric(after[0]) || (after.size() > 1 && after[0] == '.' && isDigit(after[1])));
  if (size == 0 || goesOn) return std::nullopt;
  rest = after;
  return number;
}

/// Takes "[3]", "(3)", "#3", "Item 3" or "id: 3".
std::optional<double> takeMarkedId(std::string_view& text) {
  std::string_view rest = text;
  skipAny(rest, "[(#");
  if (skipWord(rest, "item") || skipWord(rest, "id")) skipAny(rest, " :#[");
  const auto id = rest.size() < text.size() ? takeNumber(rest) : std::nullopt;
  if (!id || rest.starts_with(',')) return std::nullopt;
  skipAny(rest, "])");
  text = rest;
  return id;
}

/// Takes what may stand between two ids of a row.
void skipSeparator(std::string_view& rest, bool isInBrackets) {
  for (size_t before = npos; before != rest.size();) {
    before = rest.size();
    skipAny(rest, " \t,;>=#()\"'\x01\x02");
    if (isInBrackets) skipAny(rest, "\r\n");
    for (const char* word : {"->", "→", "≻", "&gt;", "and ", "then ", "item ", "id "}) skipWord(rest, word);
  }
}

struct Candidate {
  Numbers ids;
  Span span;
  bool isExplicit = false;  ///< in brackets, or joined by ">"
};

class Reader {
 public:
  Reader(const reading::Reply& reply, const std::vector<std::string>& items) : reply_(reply), count_(items.size()) {
    for (size_t i = 0; i < items.size(); ++i) {
      // Equal texts are chained, so that each mention takes the next of them.
      const auto [entry, isNew] = byText_.emplace(keyOf(items[i]), i);
      nextEqual_.push_back(isNew ? i : nextEqual_[entry->second]);
      if (!isNew) nextEqual_[entry->second] = i;
    }
  }

  std::optional<Candidate> read() {
    size_t rowsRead = 0;
    for (const std::string_view line : split(reply_.text(), '\n')) {
      const Span span = spanOf(line, reply_.text());
      if (span.start < rowsRead || trim(line).empty()) continue;
      const Entry entry = readEntry(trim(line));
      if (entry == Entry::None && !isSpace(line[0])) closeList();
      if (entry != Entry::QuotesItem) rowsRead = readRows(span);
    }
    closeList();
    return best_;
  }

 private:
  enum class Entry : uint8_t { None, Id, QuotesItem };

  static std::string keyOf(std::string_view text) {
    constexpr std::string_view kDressing = " *\"`.:";
    skipAny(text, kDressing);
    return foldedText(text.substr(0, text.find_last_not_of(kDressing) + 1));
  }

  size_t* itemWithText(std::string_view text) {
    if (text.empty()) return nullptr;
    const auto found =
        byText_.find(keyOf(reply_.clean().inReply(spanOf(text, reply_.text())).of(reply_.clean().reply())));
    return found == byText_.end() ? nullptr : &found->second;
  }

  /// A line of a list: "[3] text", "1. [3] text", "1. 3", "- text", "1. text (id 3)" or "3. text".
  Entry readEntry(std::string_view line) {
    std::string_view rest = line;
    if (!skipWord(rest, "- ") && !skipWord(rest, "* ")) skipWord(rest, "• ");
    std::string_view counted = rest;
    auto ordinal = takeNumber(counted);
    if (ordinal && (skipWord(counted, ". ") || skipWord(counted, ") ") || skipWord(counted, ": "))) {
      rest = trim(counted);
    } else {
      ordinal.reset();
    }

    const bool isListed = rest.size() < line.size();
    auto id = takeMarkedId(rest);
    size_t* quoted = itemWithText(rest);
    if (!id && quoted) id = static_cast<double>(std::exchange(*quoted, nextEqual_[*quoted]) + 1);
    if (!id) {
      std::string_view after = rest;
      id = takeNumber(after);
      if (!after.empty() && !after.starts_with(':') && !after.starts_with(" -") && !after.starts_with(" (")) id.reset();
    }
    for (size_t at = 0; !id && isListed && (at = rest.find_first_of("[(", at)) != npos && at < kLongestLead; ++at) {
      std::string_view inside = rest.substr(at, kLongestMark);
      // "(1999)" after a text is seldom an id.
      if (inside.size() > 1 && (inside[0] == '[' || !isDigit(inside[1]))) id = takeMarkedId(inside);
    }
    if (!id && !ordinal) return Entry::None;

    if (id && ordinal == 1 && list_.ids.size() >= count_) closeList();
    const Span span = spanOf(line, reply_.text());
    list_.span = {list_.ids.empty() ? span.start : list_.span.start, span.end};
    list_.ids.push_back(id ? *id : *ordinal);
    onlyCounts_ |= !id;
    return quoted ? Entry::QuotesItem : Entry::Id;
  }

  void closeList() {
    // In "1. …, 2. …, 3. …" the numbers are places, and say nothing about which item is meant.
    if (!std::exchange(onlyCounts_, false) || !isAsShown(list_.ids)) consider(list_);
    list_ = {};
  }

  /// Reads the rows of ids that start in the line, and gives where the last ends.
  size_t readRows(Span line) {
    const std::string_view text = reply_.text();
    size_t at = line.start;
    while (at < line.end) {
      const bool startsNumber = isDigit(text[at]) && (at == 0 || !isAlphanumeric(text[at - 1]));
      at = startsNumber ? std::max(at + 1, readRow(at)) : at + 1;
    }
    return at;
  }

  size_t readRow(size_t start) {
    const std::string_view text = reply_.text();
    const size_t lead = start == 0 ? npos : text.find_last_not_of(" \t\r\n\"'\x01\x02", start - 1);
    bool isInBrackets = lead != npos && text[lead] == '[';
    Candidate row{{}, {isInBrackets ? lead : start, start}, isInBrackets};
    std::string_view rest = text.substr(start);
    while (const auto id = takeNumber(rest)) {
      row.ids.push_back(*id);
      const size_t end = row.span.end = text.size() - rest.size();
      skipSeparator(rest, isInBrackets);
      if (skipWord(rest, "]")) {
        row.span.end = text.size() - rest.size();
        // "[3] > [1]" goes on, but "[3, 1]" is whole, and in "[3] 12 eggs" the item's text follows.
        if (row.ids.size() > 1 && text[text.find_last_not_of("0123456789", end - 1)] != '[') break;
        skipSeparator(rest, false);
        if (!rest.starts_with('[')) break;
      }
      isInBrackets |= skipWord(rest, "[");
      row.isExplicit |= contains(text.substr(end, text.size() - rest.size() - end), '>');
    }
    if (row.ids.size() > 1 || count_ == 1) consider(row);
    return row.span.end;
  }

  static bool isAsShown(const Numbers& ids) {
    for (size_t i = 0; i < ids.size(); ++i) {
      if (ids[i] != static_cast<double>(i + 1)) return false;
    }
    return true;
  }

  /// Of equals the last wins, since a model that corrects itself ends with its answer.
  void consider(const Candidate& candidate) {
    if (candidate.ids.empty()) return;
    const bool isLong = candidate.ids.size() * 2 > count_;
    const bool isEcho = !candidate.isExplicit && isAsShown(candidate.ids);
    const bool isPermutation = candidate.ids.size() == count_ && faultsIn(candidate.ids, count_).empty();
    // A list in the order shown may only repeat the prompt, so it gives way to any serious attempt, even a faulty one.
    const bool isAttempt = !isEcho && (isPermutation || (isLong && candidate.isExplicit));
    const int merit = (isAttempt ? 8 : 0) + (isPermutation ? 4 : 0) + (isLong ? 2 : 0) + (candidate.isExplicit ? 1 : 0);
    if (merit < bestMerit_) return;
    bestMerit_ = merit;
    best_ = candidate;
  }

  static constexpr size_t kLongestLead = 2000;
  static constexpr size_t kLongestMark = 20;

  const reading::Reply& reply_;
  size_t count_;
  std::unordered_map<std::string, size_t> byText_;
  std::vector<size_t> nextEqual_;
  Candidate list_;
  bool onlyCounts_ = false;
  std::optional<Candidate> best_;
  int bestMerit_ = 0;
};

}  // namespace

Found<Numbers> readRanking(std::string_view text, const std::vector<std::string>& items) {
  const reading::Reply reply(text);
  auto best = Reader(reply, items).read();
  if (!best) return reply.missing<Numbers>("list of the items' ids");
  return ifPermutation(reply.found(std::move(best->ids), best->span), items.size());
}

Found<Numbers> readBareRanking(std::string_view text, size_t count) {
  auto ids = parseNumbers(trim(text));
  if (!ids) return Found<Numbers>::nothing("The reply is not a list of ids in brackets.");
  return ifPermutation({std::move(ids), spanOf(trim(text), text)}, count);
}

}  // namespace thoughtgraph::ranking

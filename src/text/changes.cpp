#include "changes.h"

#include <utility>

#include "../core/text.h"
#include "changes/pairing.h"

namespace thoughtgraph {
namespace {

using changes::Pair;
using changes::Version;
using Kind = TextChange::Kind;

/// Goes through both texts at once, and writes down what it passes.
class Redline {
 public:
  Redline(const Version& before, const Version& after) : before_(before), after_(after) {}

  std::vector<TextChange> all() {
    for (const Pair& lines : changes::pairedLines(before_, after_)) {
      const Pair tokens{tokensOf(before_, lines.before), tokensOf(after_, lines.after)};
      const Span a = before_.bytesOf(tokens.before);
      const Span b = after_.bytesOf(tokens.after);
      passTo(a.start, b.start, true);
      if (before_.lines[lines.before.start].isRow) {
        compareCells(tokens);
      } else {
        compareWords(tokens);
      }
      passTo(a.end, b.end);
    }
    passTo(before_.text.size(), after_.text.size(), true);
    flush();
    return std::move(changes_);
  }

 private:
  static Span tokensOf(const Version& version, Span lines) {
    return {version.lines[lines.start].tokens.start, version.lines[lines.end - 1].tokens.end};
  }

  /// A row's cells, each with the bar that ends it.
  static std::vector<Span> cellsOf(const Version& version, Span row) {
    std::vector<Span> cells;
    for (size_t i = row.start; i < row.end; ++i) {
      if (i + 1 == row.end || version.bytesOf({i, i + 1}).of(version.text) == "|")
        cells.push_back({cells.empty() ? row.start : cells.back().end, i + 1});
    }
    return cells;
  }

  void compareCells(Pair rows) {
    const std::vector<Span> a = cellsOf(before_, rows.before);
    const std::vector<Span> b = cellsOf(after_, rows.after);
    if (a.size() != b.size()) {
      compareWords(rows);
      return;
    }
    for (size_t i = 0; i < a.size(); ++i) compareWords({a[i], b[i]});
  }

  void compareWords(Pair tokens) {
    for (const Pair& run : changes::keptRuns(before_, after_, tokens)) {
      for (size_t i = 0; i < run.before.size(); ++i) {
        const changes::Token& a = before_.tokens[run.before.start + i];
        const changes::Token& b = after_.tokens[run.after.start + i];
        passTo(a.start, b.start);
        passTo(a.end, b.end);
      }
    }
  }

  /// What lies before these two bytes is the same, or else changed but for the space around it. Whole lines keep their
  /// line break, so that the old and the new do not run together.
  void passTo(size_t a, size_t b, bool areLines = false) {
    std::string_view removed = Span{at_.before.end, a}.of(before_.text);
    std::string_view added = Span{at_.after.end, b}.of(after_.text);
    if (removed == added) {
      keep(removed.size());
      return;
    }
    size_t leading = 0;
    while (leading < removed.size() && leading < added.size() && isSpace(removed[leading]) &&
           removed[leading] == added[leading])
      ++leading;
    keep(leading);
    removed.remove_prefix(leading);
    added.remove_prefix(leading);
    size_t trailing = 0;
    const bool keepsBreaks = areLines && !trim(removed).empty() && !trim(added).empty();
    for (; !keepsBreaks && !removed.empty() && added.ends_with(removed.back()) && isSpace(removed.back()); ++trailing) {
      removed.remove_suffix(1);
      added.remove_suffix(1);
    }
    at_.before.end += removed.size();
    at_.after.end += added.size();
    keep(trailing);
  }

  void flush() {
    if (at_.before.size() > 0) changes_.push_back({Kind::Removed, at_.before.of(before_.text)});
    if (at_.after.size() > 0) changes_.push_back({Kind::Added, at_.after.of(after_.text)});
  }

  void keep(size_t size) {
    if (size == 0) return;
    flush();
    const size_t earlier = !changes_.empty() && changes_.back().kind == Kind::Same ? changes_.back().text.size() : 0;
    if (earlier > 0) changes_.pop_back();
    changes_.push_back({Kind::Same, before_.text.substr(at_.before.end - earlier, earlier + size)});
    at_ = {{at_.before.end + size, at_.before.end + size}, {at_.after.end + size, at_.after.end + size}};
  }

  const Version& before_;
  const Version& after_;
  Pair at_;  ///< the bytes that have changed since the last that were kept
  std::vector<TextChange> changes_;
};

}  // namespace

std::vector<TextChange> changesBetween(std::string_view before, std::string_view after) {
  const Version earlier(before);
  const Version later(after);
  return Redline(earlier, later).all();
}

}  // namespace thoughtgraph

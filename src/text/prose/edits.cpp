#include "edits.h"

#include <algorithm>

namespace thoughtgraph::prose {
namespace {

/// A figure is worth less than a word, so that a row of a table is known by its words.
int worthOf(const Term& term) {
  if (term.sense == Sense::Figure) return 7;
  return term.isContent() ? 8 : 4;
}

/// More than a small word is worth.
constexpr int kCostOfARun = 5;

/// The best score for the first terms of each wording: in any way, and with the last two paired.
struct Cell {
  int16_t best = 0;
  int16_t paired = INT16_MIN;
};

/// Joins a run to the next if the second wording repeats it just before that one, as parallel list items do. `runs` is
/// in descending order.
void joinRuns(std::vector<Run>& runs, Terms after) {
  for (size_t i = 1; i < runs.size();) {
    Run& next = runs[i - 1];
    const Run run = runs[i];
    if (run.before + run.size != next.before ||
        !std::ranges::equal(after.subspan(run.after, run.size), after.first(next.after).last(run.size), {}, &Term::code,
                            &Term::code)) {
      ++i;
      continue;
    }
    next = {run.before, next.after - run.size, run.size + next.size};
    runs.erase(runs.begin() + static_cast<ptrdiff_t>(i));
  }
}

/// A word or two at the end, which the second wording has only far from the rest, are there by chance.
void dropStray(std::vector<Run>& runs) {
  if (runs.size() < 2) return;
  const auto [early, late] =
      std::minmax(runs.back(), runs[runs.size() - 2], [](const Run& a, const Run& b) { return a.before < b.before; });
  constexpr size_t kFar = 8;
  const bool isFar = late.after - early.after > late.before - early.before + kFar;
  if (isFar && runs.back().size <= 2 && runs[runs.size() - 2].size >= kFar) runs.pop_back();
}

/// The runs of two wordings that differ only in their parties and two more places, as when two words are swapped. Else
/// none.
std::vector<Run> runsInPlace(Terms before, Terms after) {
  std::vector<Run> runs;
  if (before.size() != after.size()) return runs;
  for (size_t i = 0, start = 0, differing = 0; i <= before.size(); ++i) {
    if (i < before.size() && before[i].code == after[i].code) continue;
    if (i < before.size() && !(before[i].sense == Sense::Party && after[i].sense == Sense::Party) && ++differing > 2)
      return {};
    if (i > start) runs.push_back({start, start, i - start});
    start = i + 1;
  }
  return runs;
}

}  // namespace

std::vector<Run> commonRuns(Terms before, Terms after) {
  if (auto runs = runsInPlace(before, after); !runs.empty()) return runs;
  const size_t shorter = std::min(before.size(), after.size());
  size_t head = 0;
  while (head < shorter && before[head].code == after[head].code) ++head;
  size_t tail = 0;
  while (head + tail < shorter && before[before.size() - 1 - tail].code == after[after.size() - 1 - tail].code) ++tail;
  // A short start may be chance, and the true one come later.
  constexpr size_t kSure = 4;
  if (head < kSure) head = 0;
  if (tail < kSure) tail = 0;

  const Terms a = before.subspan(head, before.size() - head - tail);
  const Terms b = after.subspan(head, after.size() - head - tail);
  const size_t width = b.size() + 1;
  std::vector<Cell> cells((a.size() + 1) * width);
  // A run at either end costs nothing.
  cells[0].paired = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    const Cell* above = &cells[i * width];
    Cell* row = &cells[(i + 1) * width];
    for (size_t j = 0; j < b.size(); ++j) {
      Cell& cell = row[j + 1];
      if (a[i].code == b[j].code) {
        const int bonus = i + 1 == a.size() && j + 1 == b.size() ? kCostOfARun : 0;
        cell.paired =
            static_cast<int16_t>(std::max<int>(above[j].paired, above[j].best - kCostOfARun) + worthOf(a[i]) + bonus);
      }
      cell.best = std::max(cell.paired, std::max(above[j + 1].best, row[j].best));
    }
  }

  std::vector<Run> runs;
  const auto prepend = [&](Run run) {
    if (!runs.empty() && runs.back().before == run.before + run.size && runs.back().after == run.after + run.size) {
      run.size += runs.back().size;
      runs.pop_back();
    }
    if (run.size > 0) runs.push_back(run);
  };
  prepend({before.size() - tail, after.size() - tail, tail});
  bool isInRun = false;
  for (size_t i = a.size(), j = b.size(); i > 0 && j > 0;) {
    const Cell cell = cells[(i * width) + j];
    if (!isInRun && cell.best == cells[(i * width) + j - 1].best) {
      --j;
    } else if (!isInRun && cell.best == cells[((i - 1) * width) + j].best) {
      --i;
    } else {
      prepend({head + --i, head + --j, 1});
      const Cell last = cells[(i * width) + j];
      isInRun = last.paired >= last.best - kCostOfARun;
    }
  }
  prepend({0, 0, head});
  joinRuns(runs, after);
  dropStray(runs);
  std::ranges::reverse(runs);
  dropStray(runs);
  return runs;
}

size_t weightOf(Terms terms) { return terms.size() + countContent(terms); }

size_t weightOf(const std::vector<Run>& runs, Terms before) {
  size_t weight = 0;
  for (const Run& run : runs) weight += weightOf(before.subspan(run.before, run.size));
  return weight;
}

}  // namespace thoughtgraph::prose

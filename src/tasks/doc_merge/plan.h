#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "../shared/problem.h"
#include "outline.h"
#include "writing/excerpts.h"

namespace thoughtgraph::merging {

/// How `verbatim` and `auto` share out the work: the outline, the sections that a model writes, and the batches of
/// pairs that a judge relates. `verbatim` has no sections. For `auto`, sources that fit one prompt are one *whole*
/// section, and have no outline.
class Plan {
 public:
  explicit Plan(const Problem& problem);

  const Sources& sources() const { return sources_; }
  const Value& saved() const { return saved_.value(); }
  bool isWhole() const { return saved()["whole"].flag(); }
  const Outline& outline() const { return outline_; }
  const std::vector<Span>& sections() const { return sections_; }
  size_t sectionCount() const { return isWhole() ? 1 : sections_.size(); }
  const Value& batches() const { return saved()["batches"]; }
  /// The pairs with neither slot in a section.
  std::vector<size_t> pairsOutsideSections() const { return pairsThat(false); }
  /// The pairs of which a model writes one slot without seeing the other.
  std::vector<size_t> pairsAcrossSections() const { return pairsThat(true); }

  /// These take a section's state.
  Excerpts excerptsOf(const State& state) const;
  std::string headingsOf(const State& state) const;
  std::string_view parentOf(const State& state) const;

 private:
  Value make(const Problem& problem);
  void read();
  std::vector<size_t> pairsThat(bool areWritten) const;
  Span slotsOf(const State& state) const { return sections_[indexIn(state, "section", sections_.size())]; }

  Sources sources_;
  Outline outline_;
  std::vector<Span> sections_;
  size_t roomForHeadings_ = 0;
  Field saved_;
};

}  // namespace thoughtgraph::merging

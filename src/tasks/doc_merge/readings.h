#pragma once

#include <cstddef>
#include <vector>

#include "../../text/prose/differences.h"
#include "findings.h"
#include "pairing.h"

namespace thoughtgraph::merging {

/// A sentence of the sources laid against a counterpart in the answer.
class Reading {
 public:
  Reading(const Comparison& comparison, const Pairing& pairing, size_t which, const Counterpart& there);
  /// The revision points into the terms.
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;

  /// Whether a difference is more than a possibility.
  bool isFaulty() const;
  Finding findingOf(const prose::Difference& difference) const;
  /// Which term of the answer one of `after` is.
  size_t indexOf(const prose::Term& term) const { return counterpart.terms[static_cast<size_t>(&term - after.data())]; }

  const size_t sentence;
  const Counterpart& counterpart;
  const bool isCopy;  ///< the counterpart is a copy of another sentence
  const std::vector<prose::Term> before, after;
  const prose::Revision revision;
  const std::vector<prose::Difference> differences;
};

}  // namespace thoughtgraph::merging

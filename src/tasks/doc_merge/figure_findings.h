#pragma once

#include <cstddef>
#include <vector>

#include "findings.h"
#include "readings.h"

namespace thoughtgraph::merging {

/// Finds the figures and dates that the answer lacks or made up.
class FigureCheck {
 public:
  explicit FigureCheck(const Comparison& comparison);

  /// Whether the value of one of a source sentence's figures is anywhere in the answer.
  bool hasAnyOf(size_t sentence) const;
  bool isLost(size_t figure) const;
  /// Two sources give one fact if its figure stands beside the same word in sentences that are much alike.
  void keepThoseOf(const Reading& reading);
  void addFindings(std::vector<Finding>& findings) const;

 private:
  bool isWritten(const Figure& figure) const;

  const Comparison& comparison_;
  Table written_;  ///< the values of the answer, with their units and without
  std::vector<bool> isKept_;
};

}  // namespace thoughtgraph::merging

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
  /// Marks a source sentence's figures as kept where a similar sentence of the answer has them. So one figure of the
  /// answer can keep the same fact from two sources.
  void keepThoseOf(const Reading& reading);
  void addFindings(std::vector<Finding>& findings) const;

 private:
  bool isWritten(const Figure& figure) const;

  const Comparison& comparison_;
  Table written_;  ///< the values of the answer, with their units and without
  std::vector<bool> isKept_;
};

}  // namespace thoughtgraph::merging

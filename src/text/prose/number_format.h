#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "hash.h"

namespace thoughtgraph::prose {

/// How some texts write numbers. It settles what one line cannot: whether 1.250 is a thousand, or "(5)" a label.
class NumberFormat {
 public:
  enum class Place : uint8_t { Start, BeforeBracket };

  explicit NumberFormat(std::span<const std::string_view> texts);
  /// A merge is read as its sources are, so that a copied figure keeps its value.
  NumberFormat(std::span<const std::string_view> merged, NumberFormat sources);

  /// Whether these digits fit the numbering of the texts. Nothing if they never stand in such a place.
  std::optional<bool> isInSequence(std::string_view digits, Place place) const;

  /// A point or a comma; 0 if the texts use both.
  char decimalMark = '.';
  /// Some line starts like "-milk", so "-2 eggs" has no minus sign.
  bool gluesBullets = false;

 private:
  void addLabels(std::span<const std::string_view> texts);

  Table labels_;
};

}  // namespace thoughtgraph::prose

#include "unicode_data.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace thoughtgraph::unicode_data {
namespace {

#include "unicode_tables.inc"

/// The bytes are variable-length numbers, each a step from one cell to the next. Its lowest bit says that a count of
/// repeats follows, and the bit above that the step is down.
std::vector<uint32_t> unpack(std::span<const uint8_t> bytes) {
  size_t at = 0;
  const auto nextNumber = [&] {
    uint32_t number = 0;
    for (uint32_t shift = 0;; shift += 7) {
      number |= (bytes[at] & 0x7FU) << shift;
      if (bytes[at++] < 0x80) return number;
    }
  };
  std::vector<uint32_t> cells;
  for (uint32_t cell = 0; at < bytes.size();) {
    const uint32_t step = nextNumber();
    for (uint32_t count = (step & 1) != 0 ? nextNumber() : 1; count > 0; --count) {
      cell = (step & 2) != 0 ? cell - (step >> 2) : cell + (step >> 2);
      cells.push_back(cell);
    }
  }
  return cells;
}

/// Stored column after column. The first column holds code points, ascending.
class Table {
 public:
  Table(std::span<const uint8_t> bytes, size_t columns) : cells_(unpack(bytes)), rows_(cells_.size() / columns) {}

  /// The last row that starts at or before `code`, else the first.
  size_t rowOf(char32_t code) const {
    const uint32_t* second = cells_.data() + 1;
    return static_cast<size_t>(std::upper_bound(second, cells_.data() + rows_, code) - second);
  }

  uint32_t cell(size_t row, size_t column) const { return cells_[(column * rows_) + row]; }

 private:
  std::vector<uint32_t> cells_;
  size_t rows_;
};

}  // namespace

bool has(char32_t code, Property property) {
  static const Table kTable(kProperties, 2);
  return (kTable.cell(kTable.rowOf(code), 1) & static_cast<uint32_t>(property)) != 0;
}

uint32_t combiningRankOf(char32_t code) {
  static const Table kTable(kCombiningRanks, 2);
  return kTable.cell(kTable.rowOf(code), 1);
}

char32_t lowerCaseOf(char32_t code) {
  static const Table kTable(kLowerCase, 2);
  const size_t row = kTable.rowOf(code);
  return kTable.cell(row, 0) == code ? kTable.cell(row, 1) : code;
}

Decomposition decompositionOf(char32_t code) {
  Decomposition parts{code};
  static const Table kTable(kDecompositions, 1 + parts.size());
  if (const size_t row = kTable.rowOf(code); kTable.cell(row, 0) == code) {
    for (size_t i = 0; i < parts.size(); ++i) parts[i] = kTable.cell(row, 1 + i);
  }
  return parts;
}

}  // namespace thoughtgraph::unicode_data

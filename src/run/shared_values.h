#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "../core/field.h"

/// JSON in which each long text, array and object stands once, in a table. Elsewhere {"$": 3} stands for the table's
/// fourth entry, and {"$": [object]} for an object that itself has the key "$". An entry refers only to earlier ones.
namespace thoughtgraph {

/// Takes the start of a long text while the rest is still being written, so that the writer need not hold it all.
using TakePiece = std::function<void(std::string_view)>;
inline constexpr size_t kPieceBytes = 64 * size_t{1024};

class SharingReader;

class SharingWriter {
 public:
  static constexpr size_t kUsual = 128;
  static constexpr size_t kOnlyTexts = SIZE_MAX;

  /// An array or object is shared if its JSON has `shortestJson` bytes or more.
  explicit SharingWriter(size_t shortestJson = kUsual) : shortestJson_(shortestJson) {}

  /// Goes on with the table that `reader` has read. Its entries cannot be appended again.
  explicit SharingWriter(const SharingReader& reader);

  /// The value itself is written in place, and its long parts go into the table.
  void append(std::string& out, const Value& value) { writeInPlace(out, value); }

  /// The value itself goes into the table too, if it is long.
  void appendShared(std::string& out, const Value& value) { write(out, value); }

  size_t entryCount() const { return entries_.size(); }
  void appendEntry(std::string& out, size_t index) const;

 private:
  /// A text, or else the JSON of an array or object.
  struct Entry {
    Value text;
    std::string json;
  };

  struct Known {
    Value value;  ///< held, so that its address is not used again
    size_t index;
    double weight;
  };

  /// These give the value's weight: about its size if nothing were shared.
  double write(std::string& out, const Value& value);
  double writeInPlace(std::string& out, const Value& value);
  size_t indexOf(Entry entry);

  size_t shortestJson_;
  std::deque<Entry> entries_;
  std::unordered_map<std::string_view, size_t> byText_;
  std::unordered_map<std::string_view, size_t> byJson_;
  /// Many states share one value, which need not be gone through again for each.
  std::unordered_map<const void*, Known> byAddress_;
};

/// Undoes SharingWriter. What was shared in the file is shared in memory.
class SharingReader {
 public:
  SharingReader() = default;
  explicit SharingReader(const Field& table) { extend(table); }

  /// Adds entries to the end of the table.
  void extend(const Field& entries);

  Value read(const Field& written) const { return unpack(written.value(), written, 0).value; }

 private:
  friend class SharingWriter;

  struct Unpacked {
    Value value;
    double weight = 0;
    size_t height = 0;
  };

  Unpacked unpack(const Value& value, const Field& whole, size_t depth) const;

  std::vector<Unpacked> entries_;
};

}  // namespace thoughtgraph

#include "utf16_offsets.h"

#include "../core/unicode.h"

namespace thoughtgraph {
namespace {

constexpr size_t kStride = 128;

}  // namespace

Utf16Offsets::Utf16Offsets(std::string_view text) : text_(text) {
  for (size_t at = 0; at + kStride <= text.size(); at += kStride)
    units_.push_back(units_.back() + utf16Length(text.substr(at, kStride)));
}

size_t Utf16Offsets::unitsAt(size_t at) const {
  return units_[at / kStride] + utf16Length(text_.substr(at - (at % kStride), at % kStride));
}

}  // namespace thoughtgraph

#pragma once

#include <cstddef>

namespace thoughtgraph::limits {

inline constexpr size_t kMegabyte = size_t{1} << 20;
inline constexpr size_t kInputBytes = 32 * kMegabyte;
inline constexpr size_t kReplyBytes = 8 * kMegabyte;
inline constexpr size_t kSavedRunBytes = 256 * kMegabyte;
inline constexpr size_t kJsonDepth = 128;
inline constexpr size_t kRequests = 200'000;

}  // namespace thoughtgraph::limits

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "../cpp/reader_promises.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string broken = thoughtgraph::brokenPromises({reinterpret_cast<const char*>(data), size});
  if (broken.empty()) return 0;
  std::fputs(broken.c_str(), stderr);
  std::abort();
}

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "../cpp/quote_promises.h"

// An input is a quote, a form feed and a text.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::string_view quote = input.substr(0, input.find('\f'));
  const std::string_view text = input.substr(std::min(quote.size() + 1, size));
  const size_t tokens = 4 + quote.size();
  const std::string broken = thoughtgraph::brokenPromiseOfFinder(text, quote) +
                             thoughtgraph::brokenPromiseOfSplitter(text, tokens, size % ((tokens / 2) + 1));
  if (broken.empty()) return 0;
  std::fputs(broken.c_str(), stderr);
  std::abort();
}

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace thoughtgraph {

/// Stands in for a model in tests, benchmarks and demos, and says nothing about the quality of a real one. It reads
/// only the prompt, and its reply depends only on the seed, the request's id and the prompt.
struct SimulatedModel {
  uint64_t seed = 0;
  /// Its chance of a mistake for each 16 items or sentences.
  double errorRate = 0;

  std::string reply(std::string_view id, std::string_view prompt) const;
};

}  // namespace thoughtgraph

#pragma once

#include <optional>

#include "../../src/run/run.h"
#include "bridge.h"

namespace thoughtgraph::bridge {

/// A run that JavaScript holds. A constructor cannot report an error, so it is empty until `create` or `open`. The
/// methods take the arguments of those in lib/run.ts.
class BoundRun {
 public:
  Value create(const Arguments& arguments);
  Value open(const Arguments& arguments);

  Value answer(const Arguments& arguments);
  Value fail(const Arguments& arguments);
  Value replace(const Arguments& arguments);

  /// One turn of `solve`: takes `afresh`, and then the id, the reply, and the prompt or null of each request that has
  /// been answered. Gives [requests, error]: those that have come up since the last turn, or all if `afresh`, each
  /// group of samples as {prompt, promptTokens, ids, schema?, role?, check?}; and the first reply's refusal, if any.
  Value exchange(const Arguments& arguments);

  Value pending(const Arguments& arguments);
  Value result(const Arguments& arguments);
  Value thoughts(const Arguments& arguments);
  Value requests(const Arguments& arguments);
  Value steps(const Arguments& arguments);
  Value problem(const Arguments& arguments);
  Value graph(const Arguments& arguments);
  Value estimate(const Arguments& arguments);
  Value save(const Arguments& arguments);
  Value exportReferenceGraph(const Arguments& arguments);

 private:
  Value announce();

  std::optional<Run> run_;
  size_t announced_ = 0;  ///< how many of its requests `solve` has been told of
};

}  // namespace thoughtgraph::bridge

#pragma once

#include <algorithm>

#include "../../core/task.h"

/// For a task that tests its model on a sample whose answer code knows.
namespace thoughtgraph {

/// The state that asks for the test. The state of a reply to it has `passed`.
inline State modelTest() { return Value::object({{"test", true}}); }

/// Whether a test was asked for, and no reply passed it.
inline bool hasFailedTest(const States& states) {
  const auto any = [&](const char* key) {
    return std::ranges::any_of(states, [&](const State& state) { return state[key].flag(); });
  };
  return any("test") && !any("passed");
}

}  // namespace thoughtgraph

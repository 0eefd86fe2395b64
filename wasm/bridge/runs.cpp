#include "runs.h"

#include <map>

#include "../../src/core/error.h"

namespace thoughtgraph::bridge {
namespace {

std::map<double, OpenRun> runs;
double lastHandle = 0;

OpenRun& idleRun(const Value& handle) {
  const auto found = runs.find(handle.number());
  if (found == runs.end()) throw Error("disposed", "The run has been disposed");
  if (found->second.busy) invalidArgument("A task's code cannot use the run that is calling it");
  return found->second;
}

}  // namespace

Value keepRun(Run run) {
  runs.emplace(++lastHandle, OpenRun{std::move(run)});
  return lastHandle;
}

HeldRun::HeldRun(const Value& handle) : open_(idleRun(handle)) { open_.busy = true; }

void dropRun(const Value& handle) {
  idleRun(handle);
  runs.erase(handle.number());
}

}  // namespace thoughtgraph::bridge

#pragma once

#include "../run/run.h"
#include "runs.h"

/// What a run will use with a model that makes no mistakes and does not reason aloud, found by a dry run. For a task
/// that is not built in it is a lower bound: each reply is taken to give one thought, and each check to pass.
namespace thoughtgraph {

Usage estimate(const Value& problem, const Run::TaskSource& source = planTask);

/// For the requests that have no reply yet.
Usage estimateRest(const Run& run, const Run::TaskSource& source = planTask);

}  // namespace thoughtgraph

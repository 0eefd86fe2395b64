#pragma once

#include "../../../core/task.h"
#include "../writing/draft_checks.h"

/// Asks a judge about the findings on a draft that code cannot decide.
namespace thoughtgraph::merging {

/// Adds the check "judged", which fails while there is something to ask; the selector "questions", which gives a state
/// for each request; the step "answer"; and the selector "verdicts", which lays the answers over the draft's state.
void addJudgeOfDoubts(Task& task, const Assess& assess, const ExcerptsOf& excerptsOf, const std::string& instruction);

}  // namespace thoughtgraph::merging

#pragma once

#include <memory>
#include <string_view>

#include "../run/run.h"

/// From a problem to a run. A program with tasks of its own passes a `source` that falls back on planTask.
namespace thoughtgraph {

/// The code for a problem; null if its task is not built in and it brings no JSON `definition`.
std::shared_ptr<const Task> planTask(const Value& data);

/// `problem` is {task, input, method?, reading?, options?, graph?, definition?}. A mistake in it throws an Error.
Run createRun(const Value& problem, const Run::TaskSource& source = planTask);

/// Opens what Run::save wrote, or the text of a journal. Without the code of its task, a run can be viewed but cannot
/// go on.
Run openRun(std::string_view saved, const Run::TaskSource& source = planTask);

/// Goes on with the journal that has been read. Throws `journal_mismatch` unless `problem` is null or the journal's
/// own. `other` is as for Run::resume.
Run resumeRun(JournalReader& journal, const Value& problem, const Run::TaskSource& source = planTask,
              const Run* other = nullptr);

}  // namespace thoughtgraph

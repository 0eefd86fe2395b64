#pragma once

#include "../merge.h"
#include "assessment.h"

namespace thoughtgraph::merging {

/// Adds a model's text to the end of a merge, with where each paragraph is from and all that was found.
void appendDraft(const Assessment& assessment, const Sources& sources, Merge& merge);

/// A model's merge of the whole sources as a run's result, by code alone.
Conclusion concludeMerge(const Sources& sources, const Value& merged, bool isOfFormat1 = false);

}  // namespace thoughtgraph::merging

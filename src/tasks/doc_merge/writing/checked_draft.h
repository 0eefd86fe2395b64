#pragma once

#include "../findings.h"
#include "excerpts.h"

namespace thoughtgraph::merging {

/// A model's text, laid against its excerpts by code.
///
/// Code is sure of a fault only where the model kept close to the sources' words. Where it fused sentences, took them
/// apart for a conflict marker or wrote afresh, the same finding is a fault that a tested judge may clear.
struct CheckedDraft {
  CheckedDraft(Excerpts given, Value written);

  Excerpts excerpts;
  Value text;
  Comparison comparison;
  Findings findings;
};

}  // namespace thoughtgraph::merging

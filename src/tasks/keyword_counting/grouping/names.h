#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "spellings.h"

/// The model gives each term the usual name of its thing. Names can be compared in code, also between prompts, so the
/// requests grow with the terms and not with their pairs. A name only points to other terms, and is never in an answer.
namespace thoughtgraph::counting {

/// The lists to ask about. A question has `term`, a place among the spellings, or `control`, one in kControls.
Selection listsToName(const Spellings& spellings);

struct Naming {
  std::string name;  ///< empty if no reply gave one
  size_t list = 0;
  /// Its list's reply gave each control's two terms one name, and no other term that name.
  bool isTested = false;
};

/// For each spelling, from the lists that got a reply.
std::vector<Naming> namingsIn(const States& lists, const Spellings& spellings);

/// Two spellings that may be one thing.
struct Pair {
  size_t first;
  size_t second;
  /// The model gave them one name. Otherwise only code sees a likeness.
  bool isProposed;
};

/// At most one pair for each spelling.
std::vector<Pair> pairsToConfirm(const Spellings& spellings, const std::vector<Naming>& namings);

}  // namespace thoughtgraph::counting

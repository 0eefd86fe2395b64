#pragma once

#include "outcome.h"

/// The ties of a whole round share new windows, which are shown once. Items that are near equal stay split however
/// often they are shown, so a round gets only a few such windows, and the best places come first.
///
/// A tie-break's state is that of an order, with `windows`: those to which its vote goes.
namespace thoughtgraph::ranking {

/// `mostOrders` is how often each may be shown, 1 or 2.
States tieBreaks(const Rounds& rounds, const Standing& standing, const States& windows, size_t mostOrders);

/// The windows among the states, with the votes of the tie-breaks that follow them.
States withTieBreaks(const States& states);

}  // namespace thoughtgraph::ranking

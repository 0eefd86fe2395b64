#include "findings.h"

#include "losses.h"

namespace thoughtgraph::merging {

Findings::Findings(const Comparison& comparison) {
  using Kind = Finding::Kind;
  using Weight = Finding::Weight;
  const Losses losses(comparison);
  keptAs = losses.keptAs;
  if (losses.lostMostText) all.push_back({Kind::LostText, Weight::Fault});
  for (const Loss& loss : losses.lost)
    all.push_back({static_cast<Kind>(loss.kind), loss.isFigure() ? Weight::Fault : Weight::Doubt, loss.clause, loss.span});
  for (const size_t i : losses.unsupported) {
    const Figure& figure = comparison.answer.figures[i];
    all.push_back({Kind::UnsupportedFigure, Weight::Fault, kNone, {}, figure.clause, figure.span});
  }
}

}  // namespace thoughtgraph::merging

#include "assessment.h"

#include <algorithm>
#include <utility>

#include "../../../core/prompt.h"
#include "../../../core/text.h"
#include "../../../core/tokens.h"
#include "../merge.h"

namespace thoughtgraph::merging {
namespace {

using Kind = Finding::Kind;
using Weight = Finding::Weight;

/// A part of a clause, quoted with the words around it.
std::string inContext(const Clauses& clauses, size_t clause, Span part) {
  constexpr size_t kLead = 50;
  if (clause == kNone) return "";
  const std::string_view text = clauses.texts[clauses[clause].text];
  Span shown = clauses[clause].span;
  if (part.size() == 0 || part.size() >= shown.size()) return quote(shown.of(text));
  if (part.start > shown.start + kLead && part.start < shown.end) {
    shown.start =
        std::min(part.start, part.start - kLead + std::min(kLead, text.substr(part.start - kLead, kLead).find(' ')));
  }
  return quote(part.of(text)) + " in " + quote(shown.of(text));
}

/// A long sentence is several clauses.
std::string sentenceOf(const Clauses& clauses, size_t clause) {
  constexpr size_t kLongest = 2000;
  const Span whole = clauses.spanOf(clauses[clause].sentence);
  return singleLine(whole.size() <= kLongest ? whole.of(clauses.texts[clauses[clause].text]) : clauses.textOf(clause));
}

}  // namespace

double Assessment::Asked::key() const {
  // As many bits as JSON holds exactly.
  return static_cast<double>(prose::mixed(prose::hashOf(text), static_cast<uint64_t>(question)) >> 16);
}

Assessment::Assessment(std::shared_ptr<const CheckedDraft> draft, const State& state, bool hasInstruction)
    : draft_(std::move(draft)), hasInstruction_(hasInstruction) {
  const auto says = [&](const char* verdict, const Asked& asked) {
    return std::ranges::find(state[verdict].items(), Value(asked.key())) != state[verdict].items().end();
  };
  bool lacksAClause = false;
  for (const Finding& finding : findings()) {
    Standing standing = weightOf(finding) == Weight::Doubt ? Standing::Doubt : Standing::Fault;
    size_t open = 0;
    bool isAffirmed = false;
    bool isLeftOut = false;
    for (const Asked& asked : state.has("judged") ? questionsOn(finding) : std::vector<Asked>()) {
      if (asked.question == Question::IsLeftOut) {
        isLeftOut = says("yes", asked);
      } else if (says("yes", asked)) {
        isAffirmed = true;
      } else {
        ++open;
        if (says("no", asked)) standing = Standing::Fault;
      }
    }
    if (isLeftOut) standing = Standing::LeftOut;
    if (isAffirmed && open == 0) standing = Standing::Cleared;
    standings_.push_back(standing);
    lacksAClause |= finding.kind == Kind::LostClause && standing <= Standing::Doubt;
  }
  for (size_t i = 0; i < standings_.size(); ++i) {
    if (findings()[i].kind == Kind::LostText && state.has("judged") && !lacksAClause) standings_[i] = Standing::Cleared;
  }
}

/// An instruction may ask for another language or form, where comparing words proves nothing. So a judge may then clear
/// lost or unsupported text.
Weight Assessment::weightOf(const Finding& finding) const {
  const bool isOfWords =
      finding.kind == Kind::LostClause || finding.kind == Kind::UnsupportedSentence || finding.kind == Kind::LostText;
  return hasInstruction_ && isOfWords && finding.weight == Weight::Fault ? Weight::DoubtfulFault : finding.weight;
}

std::vector<Assessment::Asked> Assessment::questionsOn(const Finding& finding) const {
  const Comparison& comparison = draft_->comparison;
  std::vector<Asked> questions;
  if (finding.kind == Kind::Repeated || finding.kind == Kind::LostText) return questions;
  if (weightOf(finding) != Weight::Fault) {
    // A changed sentence may have lost something or gained something, so both are asked.
    if (finding.clause != kNone)
      questions.push_back({Question::IsStated, sentenceOf(comparison.sources, finding.clause)});
    if (finding.place != kNone && !isLoss(finding))
      questions.push_back({Question::IsSupported, sentenceOf(comparison.answer, finding.place)});
  }
  const bool isShortened = finding.kind == Kind::ChangedMeaning &&
                           (finding.change == prose::Change::Condition || finding.change == prose::Change::Exception);
  if (hasInstruction_ && finding.clause != kNone && (isLoss(finding) || isShortened)) {
    const std::string sentence = sentenceOf(comparison.sources, finding.clause);
    const std::string part =
        singleLine(finding.span.of(comparison.sources.texts[comparison.sources[finding.clause].text]));
    questions.push_back(
        {Question::IsLeftOut, part.empty() || part == sentence ? sentence : "\"" + part + "\", from: " + sentence});
  }
  return questions;
}

size_t Assessment::count(Standing standing) const {
  return static_cast<size_t>(std::ranges::count(standings_, standing));
}

std::vector<Assessment::Asked> Assessment::openQuestions() const {
  std::vector<Asked> open;
  prose::Table seen;
  for (const Finding& finding : findings()) {
    for (Asked& asked : questionsOn(finding)) {
      if (seen.emplace(static_cast<Hash>(asked.key()), 0).second) open.push_back(std::move(asked));
    }
  }
  return open;
}

double Assessment::weight() const {
  // The doubts together never outweigh one fault.
  const auto doubts = static_cast<double>(count(Standing::Doubt));
  return static_cast<double>(count(Standing::Fault)) + (doubts / (doubts + 100));
}

std::string Assessment::originalOf(const Finding& finding) const {
  return inContext(draft_->comparison.sources, finding.clause, finding.span);
}

std::string Assessment::writtenOf(const Finding& finding) const {
  return inContext(draft_->comparison.answer, finding.place, finding.written);
}

std::string Assessment::faultIn(size_t index) const {
  const Finding& finding = findings()[index];
  if (finding.kind == Kind::LostText) return "";
  if (finding.kind == Kind::Repeated) return "Said more than once: " + writtenOf(finding) + ". ";
  const bool isSure = standings_[index] == Standing::Fault;
  if (finding.clause == kNone)
    return (isSure ? "In no source: " : "Perhaps in no source: ") + writtenOf(finding) + ". ";
  const std::string& source = draft_->excerpts.names()[draft_->comparison.sources[finding.clause].text];
  if (finding.kind != Kind::ChangedMeaning)
    return (isSure ? "Missing from " : "Perhaps missing from ") + source + ": " + originalOf(finding) + ". ";
  return "Changed " + std::string(prose::nameOf(finding.change)) + ": the draft has " + writtenOf(finding) +
         ", where " + source + " has " + originalOf(finding) + ". ";
}

std::string Assessment::feedback(size_t tokens) const {
  const std::string more = "There is more; check every line.";
  std::string feedback;
  size_t used = estimateTokens(more);
  // Faults come before doubts, and what is wrong before what is missing.
  for (const Standing standing : {Standing::Fault, Standing::Doubt}) {
    for (const bool ofLosses : {false, true}) {
      for (size_t i = 0; i < standings_.size(); ++i) {
        if (standings_[i] != standing || isLoss(findings()[i]) != ofLosses) continue;
        const std::string fault = faultIn(i);
        used += estimateTokens(escapeTags(fault));
        if (used > tokens) return feedback + more;
        feedback += fault;
      }
    }
  }
  return feedback.empty() ? "Most of the sources' text is missing." : feedback;
}

bool isLoss(const Finding& finding) { return finding.kind <= Kind::LostText; }

}  // namespace thoughtgraph::merging

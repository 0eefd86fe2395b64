#include "ranker.h"

#include "../clean/scan.h"

namespace thoughtgraph::reading {
namespace {

constexpr size_t kNear = 160;

std::string_view endOf(std::string_view text, size_t size) { return before(text, text.size(), size); }

/// Models miscopy long inputs, but seldom their start.
bool startsLike(const Value& value, const Value& echo) {
  constexpr size_t kEnough = 3;
  const Value::Array& a = value.items();
  const Value::Array& b = echo.items();
  return a.size() >= kEnough && b.size() >= kEnough && std::equal(a.begin(), a.begin() + kEnough, b.begin());
}

bool isMadeOfPieces(const Value& value) { return !value.members().empty() && !value.members()[0].second.isNumber(); }

/// Whether it is the label of the first line of a case in a prompt.
bool opensCase(std::string_view lead) {
  const Words words(lead);
  return words.text().starts_with(" input ") || words.text().starts_with(" set a ") || words.text() == " first ";
}

/// The length of the "and", "+" or "∩" that the text starts with.
size_t operatorSize(std::string_view text) {
  for (const std::string_view sign : {"and", "with", "+", "∪", "intersection"}) {
    if (text.starts_with(sign)) return sign.size();
  }
  return 0;
}

}  // namespace

Rank Ranker::next(const Candidate& candidate) {
  const Setting setting = settingOf(candidate);
  Label label = labelIn(setting);
  const bool inProgram = isInProgram(setting, label);
  if (belongsToExample(setting, label, inProgram)) label = Label::Example;

  explains_ |= best_ >= Rank::Described && opensExplanation(endOf(setting.gap, 2 * kNear));

  // "Here you go: 1, 2, 3" presents its numbers, though it does not say as what.
  const bool isPresented = label == Label::None && candidate.value.items().size() > 2 &&
                           (setting.setOff || Words(setting.lead).endWith("is|are"));
  const bool counts = !inProgram && (!candidate.needsLabel || isPresented || label >= Label::Described);
  const Rank rank = counts ? rankOf(setting, label) : Rank::Never;
  previous_ = candidate.span;
  previousLabel_ = label;
  previousInProgram_ = inProgram;
  sawStep_ |= label == Label::Step;
  best_ = std::max(best_, rank);
  return rank;
}

Ranker::Setting Ranker::settingOf(const Candidate& candidate) const {
  const Span span = candidate.span;
  const size_t from = std::min(previous_.end, span.start);
  const std::string_view gap = Span{from, span.start}.of(text_);
  const std::string_view rest = text_.substr(span.end, 80);
  const bool isEcho = std::ranges::find(echoes_, candidate.value) != echoes_.end();
  return {candidate,
          span,
          gap,
          leadOf(text_, from, span.start),
          trim(rest.substr(0, rest.find('\n'))),
          previous_.end > 0 && gap.size() < 80 && !contains(gap, '\n'),
          startsLine(text_, span.start) || isAnyOf(text_[skipBackWhile(text_, span.start, isBlank) - 1], ":>`"),
          isEcho,
          isEcho || std::ranges::any_of(echoes_, [&](const Value& echo) { return startsLike(candidate.value, echo); })};
}

Label Ranker::labelIn(const Setting& setting) const {
  const size_t start = setting.span.start;
  if (contains(Span{skipBackWhile(text_, start, [](char c) { return isGap(c) || c == '('; }), start}.of(text_),
               kBoxed)) {
    return Label::Answer;
  }
  const Words lead(setting.lead);
  Label label = labelOf(lead);
  // A sentence that ended above the value is about something else: "A 2 was missing from the input."
  const bool leadHasEnded = !setting.lead.empty() && isAnyOf(setting.lead.back(), ".!?") && startsLine(text_, start);
  if (leadHasEnded && label < Label::Step) return Label::None;
  // Only a name rules a value out: "Input", but not "the countries in the input".
  if (label == Label::Input && !isName(lead) && !setting.isOwnInput) label = Label::None;
  if (label == Label::Piece && (!isName(lead) || isMadeOfPieces(setting.candidate.value))) label = Label::Draft;
  // In "I corrected the ending [9, 7]" the cue word "corrected" does not describe the value.
  if (label >= Label::Described && !setting.setOff && isAlphanumeric(setting.lead.back()) && !leadsToValue(lead)) {
    label = Label::None;
  }
  if (label == Label::Example || (label == Label::Answer && setting.setOff)) return label;
  // "Piece 1: [3, 1] becomes [1, 3]" is about the piece throughout.
  if (setting.sharesLine && label != Label::Answer && previousLabel_ == Label::Piece) return Label::Piece;
  if (label != Label::Piece && isOperand(setting)) return Label::Input;
  const bool isOutcome = setting.sharesLine && previousLabel_ == Label::Input && label == Label::None &&
                         (setting.lead.ends_with('=') || lead.endWith("is|are|get"));
  return isOutcome ? Label::Described : label;
}

/// What is worked on: "to sort [2, 1]", and both sides of "[1] and [2]".
bool Ranker::isOperand(const Setting& setting) const {
  const size_t sign = operatorSize(setting.rest);
  if (sign > 0 && isAnyOf(byteAt(trim(setting.rest.substr(sign)), 0), "[{")) return true;
  const std::string_view link = setting.sharesLine ? trim(setting.gap) : "";
  if (link.ends_with('+') || (!link.empty() && operatorSize(link) == link.size())) return true;
  return !setting.setOff && isLetter(byteAt(setting.lead, setting.lead.size() - 1)) &&
         Words(setting.lead).endWith("sort|sorting|merge|merging|combine|combining");
}

bool Ranker::isInFence(size_t at) {
  for (; nextFence_ < at; inFence_ = !inFence_) {
    nextFence_ = text_.find("```", skipWhile(text_, nextFence_, [](char c) { return c == '`'; }));
  }
  return inFence_;
}

/// Part of a call, or the value of a variable whose name does not offer it as the answer.
bool Ranker::isInProgram(const Setting& setting, Label label) {
  const Span span = setting.span;
  if (byteAt(text_, span.start - 1) == '(' && isAlphanumeric(byteAt(text_, span.start - 2))) {
    const size_t name = skipBackWhile(text_, span.start - 1, [](char c) { return isAlphanumeric(c) || c == '_'; });
    return !isWordAmong(Span{name, span.start - 1}.of(text_), " array set counter dict list ");
  }
  if (previousInProgram_ && setting.sharesLine && trim(setting.gap) == ",") return true;
  if (!isInFence(span.start)) return false;
  if (setting.rest.starts_with('.') && isLower(byteAt(setting.rest, 1))) return true;
  if (setting.lead.ends_with('='))
    return label < Label::Described || setting.candidate.value == Value::array() || span.size() == 2;
  return !startsLine(text_, span.start) && label < Label::Described &&
         Words(setting.lead).mention("in|return|def|print|for");
}

/// Follows the reply into and out of examples: those that it names so, and inputs that it makes up.
bool Ranker::belongsToExample(const Setting& setting, Label label, bool inProgram) {
  const Candidate& candidate = setting.candidate;
  const bool isInput = inProgram || label == Label::Input;
  sawOwnInput_ |= setting.isOwnInput && isInput;
  if (example_ != Example::None) {
    const Words gap(endOf(setting.gap, kNear));
    if (setting.isEcho || setting.gap.size() > kNear || gap.mention("final|answer|your|here") || retracts(gap) ||
        (example_ == Example::ToParagraphEnd && contains(setting.gap, "\n\n"))) {
      example_ = Example::None;
    }
  }
  if (label == Label::Example) {
    example_ = Words(setting.lead).endWith("input") ? Example::ToItsOutput : Example::ToParagraphEnd;
    return true;
  }
  if (isInput && !setting.isOwnInput && candidate.ending == Ending::Complete) {
    // After its answer, a model may invent further cases in the prompt's format.
    const bool runsOn = best_ >= Rank::SetOff && opensCase(setting.lead) && !retracts(Words(endOf(setting.gap, kNear)));
    const bool isList = candidate.value.items().size() > 1;
    const bool isMadeUp = isList && !sawOwnInput_ && (inProgram || Words(endOf(setting.gap, 40)).mention("example"));
    if (!echoes_.empty() && (runsOn || isMadeUp)) example_ = Example::ToItsOutput;
    if (!echoes_.empty() && (runsOn || isList)) return false;
  }
  if (example_ == Example::None) return false;
  const bool isItsResult = example_ == Example::ToItsOutput ? label != Label::None : label == Label::Answer;
  if (label == Label::Answer) example_ = Example::None;
  return isItsResult || setting.sharesLine;
}

Rank Ranker::rankOf(const Setting& setting, Label label) const {
  const Words trail(setting.rest.substr(0, setting.rest.find_first_of(".[{")));
  if ((label == Label::None || label == Label::Input || label == Label::Draft) && !trail.mention("not") &&
      trail.mention(
          "already sorted|already in|is sorted|is the sorted|is the answer|is correct|final answer|in both")) {
    label = Label::Described;
  }
  if (trail.mention("is wrong|is incorrect|was wrong|was incorrect")) return Rank::Never;
  if (label != Label::Input && trail.mention("is not|isnt")) label = Label::Draft;
  switch (label) {
    case Label::Example:
    case Label::Input:
    case Label::Piece:
      return Rank::Never;
    case Label::Remark:
      return Rank::Remark;
    case Label::Draft:
      return Rank::Draft;
    case Label::Answer:
      return Rank::Answer;
    default:
      break;
  }
  if (best_ > Rank::Remark && !setting.isEcho && (setting.setOff || trail.empty()) &&
      retracts(Words(endOf(setting.gap, 300)))) {
    return Rank::Answer;
  }
  if (explains_) return Rank::Remark;
  const Candidate& candidate = setting.candidate;
  if (candidate.value.isObject() && candidate.repairs.has(Repair::Layout) && !setting.isEcho) {
    if (label == Label::Described) return Rank::DescribedTable;
    if (setting.setOff) return Rank::Table;
  }
  if (label == Label::Described) {
    if (setting.isEcho && !setting.setOff && !trail.empty()) return Rank::Echo;
    return setting.candidate.repairs.has(Repair::Layout) ? Rank::DescribedInProse : Rank::Described;
  }
  if (setting.isEcho) return setting.setOff ? Rank::Echo : Rank::Draft;
  if (!setting.setOff) return Rank::InProse;
  // A value alone in the reply's last paragraph is the result of the working above it.
  const bool closesWorking =
      best_ >= Rank::DescribedInProse && label == Label::None && !setting.lead.ends_with(':') &&
      startsLine(text_, setting.span.start) && contains(endOf(setting.gap, 20), "\n\n") &&
      skipWhile(text_, setting.span.end, [](char c) { return isGap(c) || c == '`'; }) == text_.size();
  if (closesWorking && !setting.candidate.repairs.has(Repair::Layout)) return Rank::Described;
  return sawStep_ || label == Label::Step ? Rank::Step : Rank::SetOff;
}

}  // namespace thoughtgraph::reading

#include "choose.h"

#include "cues.h"
#include "scan.h"

namespace thoughtgraph::reading {
namespace {

/// From worst to best.
enum class Rank : uint8_t { Never, Remark, Draft, InProse, Echo, SetOff, DescribedInProse, Described, Answer };

/// Work goes on until its end, so of two drafts or labelled answers the later counts. With no cue, the first does.
bool laterWins(Rank rank) { return rank == Rank::Draft || rank >= Rank::DescribedInProse; }

/// Tells, for places in ascending order, which code fence they are in.
class Fences {
 public:
  explicit Fences(std::string_view text) : text_(text), next_(text.find("```")) {}

  std::optional<size_t> openAt(size_t at) {
    for (; next_ < at; next_ = text_.find("```", skipWhile(text_, next_, [](char c) { return c == '`'; }))) {
      open_ = open_ ? std::nullopt : std::optional(next_);
    }
    return open_;
  }

 private:
  std::string_view text_;
  size_t next_;
  std::optional<size_t> open_;
};

class Ranker {
 public:
  Ranker(std::string_view text, const Value::Array& echoes) : text_(text), echoes_(echoes), fences_(text) {}

  /// Takes the candidates in order, since a value is judged by those before it too.
  Rank next(const Candidate& candidate) {
    const Span span = candidate.span;
    const size_t from = std::min(previous_.end, span.start);
    const std::string_view lead = leadOf(text_, from, span.start);
    const bool sharesLine =
        previous_.end > 0 && span.start - from < 80 && !contains(Span{from, span.start}.of(text_), '\n');
    Label label = isBoxed(span) ? Label::Answer : labelOf(Words(lead));
    // "Piece 1: [3, 1] becomes [1, 3]" is about the piece throughout, and an example's output is an example.
    if (sharesLine && label != Label::Answer && previousLabel_ == Label::Piece) label = Label::Piece;
    if (previousLabel_ == Label::Example && span.start - from < 160 && !Words(lead).mention("final|answer|your|here")) {
      if (label == Label::Answer || sharesLine) label = Label::Example;
    }

    const bool isEcho = std::ranges::find(echoes_, candidate.value) != echoes_.end();
    const auto fence = fences_.openAt(span.start);
    Rank rank = Rank::Never;
    if (isInProgram(span, lead, label, fence.has_value())) {
      if (!isEcho && !echoes_.empty() && candidate.value.items().size() > 1) label = Label::Example;
    } else if (!candidate.needsLabel || label >= Label::Described) {
      rank = rankOf(candidate, label, isEcho, from);
    }
    previous_ = span;
    previousLabel_ = label;
    anyAnswer_ |= rank > Rank::Remark;
    return rank;
  }

 private:
  bool isBoxed(Span span) const {
    const size_t start = skipBackWhile(text_, span.start, [](char c) { return isGap(c) || c == '('; });
    return contains(Span{start, span.start}.of(text_), kBoxed);
  }

  /// An argument of a call, or the value of a variable whose name does not offer it as the answer.
  bool isInProgram(Span span, std::string_view lead, Label label, bool inFence) const {
    const bool isArgument = byteAt(text_, span.start - 1) == '(' && isAlphanumeric(byteAt(text_, span.start - 2));
    if (isArgument) return !Words(lead).endWith("array|set|counter|dict|list");
    if (!inFence) return false;
    if (lead.ends_with('=')) return label < Label::Described || span.size() == 2;
    return !startsLine(text_, span.start) && label < Label::Described && Words(lead).mention("in|return|def|print|for");
  }

  Rank rankOf(const Candidate& candidate, Label label, bool isEcho, size_t from) const {
    const Span span = candidate.span;
    const std::string_view rest = text_.substr(span.end, 80);
    const Words trail(rest.substr(0, rest.find_first_of("\n.[{")));
    if (label == Label::None || label == Label::Input) {
      if (trail.mention("already sorted|already in|is sorted|is the sorted|is the answer|is correct|final answer")) {
        label = Label::Described;
      }
    }
    if (label != Label::Input && trail.mention("is wrong|is incorrect|was wrong|is not|isnt")) label = Label::Draft;
    const size_t lead = skipBackWhile(text_, span.start, isBlank);
    const bool setOff = startsLine(text_, span.start) || isAnyOf(text_[lead - 1], ":>`");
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
    if (anyAnswer_ && !isEcho && retracts(Words(before(text_, span.start, std::min<size_t>(span.start - from, 300))))) {
      if (setOff || trail.empty()) return Rank::Answer;
    }
    if (label == Label::Described) {
      if (isEcho && !setOff && !trail.empty()) return Rank::Echo;
      return candidate.repairs.has(Repair::Layout) ? Rank::DescribedInProse : Rank::Described;
    }
    if (isEcho) return setOff ? Rank::Echo : Rank::Draft;
    return setOff ? Rank::SetOff : Rank::InProse;
  }

  std::string_view text_;
  const Value::Array& echoes_;
  Fences fences_;
  Span previous_;
  Label previousLabel_ = Label::None;
  bool anyAnswer_ = false;
};

/// "[1, 2, ..., 9]" after the whole list only refers to it.
bool abbreviates(const Candidate& shorter, const Candidate& whole) {
  const Value::Array& part = shorter.value.items();
  const Value::Array& all = whole.value.items();
  return shorter.ending == Ending::Elided && whole.ending == Ending::Complete &&
         (part.empty() || (!all.empty() && part.front() == all.front()));
}

/// "The corrected list is:", and then nothing.
bool endsOnLabel(std::string_view text, size_t from) {
  const std::string_view lead = leadOf(
      text, from, skipBackWhile(text, text.size(), isGap) < from ? from : skipBackWhile(text, text.size(), isGap));
  return lead.ends_with(':') && labelOf(Words(lead)) >= Label::Described;
}

}  // namespace

Found<Value> choose(const Reply& reply, const Candidates& candidates, const std::string& what,
                    const Value::Array& echoes) {
  Ranker ranker(reply.text(), echoes);
  const Candidate* best = nullptr;
  Rank bestRank = Rank::Never;
  for (const Candidate& candidate : candidates) {
    const Rank rank = ranker.next(candidate);
    if (rank == Rank::Never || (bestRank >= Rank::Echo && abbreviates(candidate, *best))) continue;
    const bool completes = rank == bestRank && best->ending != Ending::Complete;
    if (rank > bestRank || completes || (rank == bestRank && laterWins(rank))) {
      best = &candidate;
      bestRank = rank;
    }
  }
  if (best == nullptr || (bestRank <= Rank::InProse && isRefusal(reply.text()))) return reply.missing<Value>(what);
  if (best->ending != Ending::Complete) {
    const char* fault = best->ending == Ending::Elided ? " has an ellipsis in place of some of it." : " is cut off.";
    return reply.cutOff<Value>("The " + what + fault, best->span);
  }
  if (bestRank < Rank::Answer && endsOnLabel(reply.text(), candidates.back().span.end)) {
    return reply.cutOff<Value>("The reply ends where its answer should begin.", best->span);
  }

  Notes notes = best->repairs.notes({});
  const std::string_view written = reply.clean().inReply(best->span).of(reply.clean().reply());
  if (best->value.isArray() && written != best->span.of(reply.text()) && !contains(written, '"')) {
    notes.push_back({"markup_removed", "Markup or typographic characters were read as plain ones."});
  }
  const auto others = std::ranges::count_if(
      candidates, [&](const Candidate& other) { return !other.needsLabel && !(other.value == best->value); });
  if (others > 0) {
    const char* reason = bestRank >= Rank::DescribedInProse ? "the one that it calls the answer"
                         : laterWins(bestRank)              ? "the last"
                                                            : "the first that is no draft, echo or aside";
    notes.push_back({"several_answers", "The reply holds more than one " + what + "; " + reason + " was taken."});
  }
  return reply.found(best->value, best->span, std::move(notes));
}

}  // namespace thoughtgraph::reading

#include "../candidates/exact_json.h"
#include "../candidates/json_strings.h"
#include "../candidates/json_values.h"
#include "../candidates/loose_json.h"
#include "../choose/choose.h"
#include "../choose/cues.h"
#include "../clean/scan.h"
#include "../readers.h"
#include "../schema/fit.h"

namespace thoughtgraph {
namespace {

using namespace reading;

constexpr const char* kWhat = "answer in the form asked for";

Found<Value> mismatch(const std::string& fault, Span span) {
  return {std::nullopt, {}, {{"no_answer", "The reply is not in the form asked for: " + fault + ".", span}}};
}

bool holdsScalar(const Value& value) {
  if (value.isArray()) return std::ranges::any_of(value.items(), holdsScalar);
  return !value.isObject() || std::ranges::any_of(value.members(), holdsScalar, &Value::Member::second);
}

bool isReshaped(const Candidate& candidate) {
  return candidate.repairs.has(Repair::Bare) || candidate.repairs.has(Repair::Renamed);
}

/// The JSON values of a reply, sorted by whether they fit.
struct Survey {
  Candidates fitting;  ///< and those that are cut off, which might have
  std::string fault;   ///< of the longest that does not fit
  Span faultSpan;

  void addFault(std::string itsFault, Span span) {
    if (span.size() < faultSpan.size()) return;
    fault = std::move(itsFault);
    faultSpan = span;
  }
};

/// Only whole values count: one good row of a faulty table is no answer.
Survey survey(const Reply& reply, Fitter& fitter) {
  const std::string_view text = reply.text();
  LooseJson json(reply.clean(), Numerals::Marked);
  Survey found;
  for (size_t at = 0; (at = text.find_first_of("[{", at)) != kNowhere;) {
    auto candidate = json.readAt(at);
    if (!candidate || isProseInBrackets(candidate->value, candidate->repairs)) {
      at = json.retryFrom();
      continue;
    }
    const Span span = candidate->span;
    at = std::max(span.end, at + 1);
    if (candidate->ending == Ending::Elided && !holdsScalar(candidate->value)) continue;
    // An unclosed object may fit and still be cut off before its optional members.
    if (candidate->isUnclosed) candidate->ending = Ending::CutOff;
    Fit fit = fitter.fit(candidate->value);
    const bool mightHaveFitted = candidate->ending != Ending::Complete &&
                                 (candidate->value.isObject() || startsLine(text, span.start) || at >= text.size());
    if (!fit.value && (fit.isEcho || !mightHaveFitted)) {
      found.addFault(std::move(fit.fault), span);
      continue;
    }
    // "[1]" in a sentence is a citation.
    candidate->needsLabel = candidate->value.isArray() && candidate->value.items().size() < 2 && span.size() < 6 &&
                            isAlphanumeric(byteAt(text, skipBackWhile(text, span.start, isBlank) - 1));
    candidate->value = fit.value.value_or(Value());
    candidate->repairs.add(fit.repairs);
    if (fit.isElided) candidate->ending = Ending::Elided;
    found.fitting.push_back(std::move(*candidate));
  }
  if (!std::ranges::all_of(found.fitting, isReshaped)) {
    for (Candidate& candidate : found.fitting) candidate.needsLabel |= isReshaped(candidate);
  }
  return found;
}

/// A reply that is one scalar, perhaps after a label or in a fence: 42, "Paris", Answer: yes.
std::optional<Candidate> loneScalar(const Reply& reply) {
  constexpr size_t kLongestBareText = 80;
  std::string_view text = trim(reply.text());
  if (text.starts_with("```") && text.ends_with("```") && contains(text, '\n')) {
    text = trim(Span{text.find('\n'), text.size() - 3}.of(text));
  }
  const size_t colon = text.substr(0, kLongestBareText).find(": ");
  if (colon != kNowhere && !isQuote(text[0]) && labelOf(Words(text.substr(0, colon))) == Label::Answer) {
    text = trim(text.substr(colon + 1));
  }
  if (text.empty()) return std::nullopt;
  if (text.ends_with('.') && !contains(text, ' ') && std::ranges::count(text, '.') == 1) text.remove_suffix(1);
  Candidate scalar{{}, spanOf(text, reply.text())};
  const std::string_view written = reply.clean().inReply(scalar.span).of(reply.clean().reply());
  if (text.size() > 1 && text[0] == '"' && exactEndOfString(text, 0) == text.size() - 1) {
    scalar.value = unescaped(reply.clean().between(scalar.span.start + 1, scalar.span.end - 1));
  } else if (!text.empty() && endOfNumber(text, 0) == text.size()) {
    scalar.value = kNumeralMark + std::string(text);
  } else if (text == "true" || text == "false") {
    scalar.value = text == "true";
  } else if (text != "null") {
    // A sentence without quotes is more often about the answer than the answer.
    if (text.empty() || text.size() > kLongestBareText || text.find_first_of("\n[{\"") != kNowhere ||
        isAnyOf(text.back(), ".:!?,") || isRefusal(text)) {
      return std::nullopt;
    }
    scalar.value = written;
    scalar.repairs.add(Repair::BareWord);
  }
  return scalar;
}

}  // namespace

Found<Value> readSchema(std::string_view text, const Value& schema, const ReadingHints& hints) {
  Fitter fitter(schema, text.size());
  if (const auto exact = exactJson(text, Numerals::Marked)) {
    Fit fit = fitter.fit(exact->value);
    if (!fit.value) return mismatch(fit.fault, exact->span);
    if (!fit.isElided) return {std::move(fit.value), exact->span, fit.repairs.notes(exact->span)};
  }
  const Reply reply(text);
  const Survey values = survey(reply, fitter);
  Found<Value> found = choose(reply, values.fitting, kWhat, hints);
  if (found.value || found.notes.back().code == "truncated") return found;
  if (!values.fault.empty()) return mismatch(values.fault, reply.clean().inReply(values.faultSpan));

  if (hints.mayBeEmpty && saysEmpty(reply.text())) {
    if (auto empty = fitter.fit(Value::array()).value) return reply.emptyInWords(std::move(*empty));
  }
  if (auto scalar = loneScalar(reply)) {
    Fit fit = fitter.fit(scalar->value);
    if (!fit.value) return mismatch(fit.fault, reply.clean().inReply(scalar->span));
    fit.repairs.add(scalar->repairs);
    return reply.found(std::move(*fit.value), scalar->span, fit.repairs.notes({}));
  }
  return found;
}

}  // namespace thoughtgraph

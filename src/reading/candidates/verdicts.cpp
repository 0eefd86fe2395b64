#include "verdicts.h"

#include "../choose/cues.h"
#include "../clean/scan.h"

namespace thoughtgraph::reading {
namespace {

constexpr size_t kLongestLead = 48;

/// From weakest to strongest.
enum class Force : uint8_t { None, Doubt, Stated, Labelled };

struct Statement {
  Force force = Force::None;
  StatedVerdict stated{};
};

bool isOpening(char c) { return isGap(c) || isQuote(c) || isAnyOf(c, "([#-"); }

size_t endOfSentence(std::string_view text, size_t at) {
  for (; at < text.size() && text[at] != '\n'; ++at) {
    if (isAnyOf(text[at], ".!?") && (at + 1 == text.size() || isGap(text[at + 1]))) return at + 1;
  }
  return at;
}

/// The verdict word at `at`, if its clause ends with it. "No number is missing" and "right up to the 5" have none.
std::optional<StatedVerdict> wordAt(const CleanText& clean, std::string_view text, size_t at) {
  const bool isNegated = startsWithIgnoringCase(text.substr(at), "not ");
  const size_t start = isNegated ? at + 4 : at;
  const size_t end = skipWhile(text, start, isLetter);
  const std::string_view word = Span{start, end}.of(text);
  Verdict verdict = Verdict::Unknown;
  if (isWordAmong(word, " yes true valid correct right ")) {
    verdict = isNegated ? Verdict::No : Verdict::Yes;
  } else if (isNegated ? !isWordAmong(word, " sure certain ")
                       : !isWordAmong(word, " unknown unsure uncertain unclear undetermined maybe ")) {
    if (isNegated || !isWordAmong(word, " no false invalid incorrect wrong ")) return std::nullopt;
    verdict = Verdict::No;
  }
  const size_t next = skipWhile(text, end, [](char c) { return isBlank(c) || isQuote(c); });
  const std::string_view rest = text.substr(next, kLongestLead);
  const std::string_view nextWord = rest.substr(0, skipWhile(rest, 0, isLetter));
  // Only "no" is also an adjective: "Yes it does" is a verdict, and so is "No it does not".
  const bool goesOnAsVerdict = isWordAmong(nextWord, " because since ") ||
                               (isWordAmong(word, " yes no ") && isWordAmong(nextWord, " it the this they "));
  // Cleaning has made hyphens of dashes, and only a real one joins "No-one".
  const bool isJoined =
      byteAt(text, end) == '-' && isLetter(byteAt(text, end + 1)) && clean.inReply({end, end + 1}).size() == 1;
  const bool offersChoice = Words(rest).text().starts_with(" no or ") || isAnyOf(byteAt(rest, 0), "/|?");
  if ((isAlphanumeric(byteAt(rest, 0)) && !goesOnAsVerdict) || isJoined || offersChoice) return std::nullopt;
  const size_t last = skipWhile(text, end, [](char c) { return isBlank(c) || isQuote(c) || isAnyOf(c, ".,;:!-)]"); });
  return StatedVerdict{
      verdict, {at, end}, {at, isWordByte(byteAt(text, last)) ? skipBackWhile(text, last, isQuote) : last}};
}

/// Whether the words are the subject of a verdict on the whole: "So the attempt is".
bool judgesWhole(std::string_view lead, bool opensSentence) {
  const size_t conclusion = lead.rfind(", so ");
  if (conclusion == kNowhere && !opensSentence) return false;
  if (conclusion != kNowhere) lead.remove_prefix(conclusion);
  const Words words(lead);
  if (!words.endWith("is|looks|its")) return false;
  return std::ranges::all_of(split(trim(words.text()), ' '), [](std::string_view word) {
    return isWordAmong(word, " so therefore thus overall hence the this it its attempt merge merged result is looks ");
  });
}

/// `sentence` is a view of the text up to the sentence's end, which starts at `start`.
Statement statementIn(const CleanText& clean, std::string_view sentence, size_t start, std::string_view tag,
                      std::string_view previous) {
  const size_t first = skipWhile(sentence, start, isOpening);
  Statement found;
  for (size_t at = first; at < sentence.size(); ++at) {
    if (!isLetter(sentence[at]) || isWordByte(byteAt(sentence, at - 1))) continue;
    auto word = wordAt(clean, sentence, at);
    if (!word) continue;
    const std::string_view lead = before(sentence, at, std::min(at - start, kLongestLead));
    const std::string_view label = at == first && previous.ends_with(':') ? previous : lead;
    const Words words(label);
    const bool isAfterColon = byteAt(label, skipBackWhile(label, label.size(), isOpening) - 1) == ':';
    const bool isCondition = words.mention("if|whether|unless");
    const bool closes = word->bare.end == sentence.size();
    if (!isCondition && (contains(lead, kBoxed) || (isAfterColon && namesVerdict(label, tag)) ||
                         words.endWith("answer is|verdict is"))) {
      if (std::ranges::count(words.text(), ' ') <= 5 && (at == first || lead.size() == at - start)) {
        word->bare.start = spanOf(label, sentence).start;
      }
      found = {Force::Labelled, *word};
    } else if (found.force == Force::Labelled || isCondition) {
      continue;
    } else if (at == first) {
      // "Is anything missing? No." answers another question, "Right, let me see" none, and "Valid: no" is a label.
      const bool answersOther = previous.ends_with('?') && !Words(previous).endWith("valid|correct|right");
      const bool isFiller = !closes && isWordAmong(word->span.of(sentence), " right maybe ");
      const bool isLabel = byteAt(sentence, word->span.end) == ':' &&
                           (isWordAmong(word->span.of(sentence), " valid correct right true ") ||
                            Words(sentence.substr(word->span.end, kLongestLead)).endWith("none|nothing"));
      word->bare.start = start;
      if (!answersOther && !isFiller && !isLabel) found = {Force::Stated, *word};
    } else if (closes && isWordAmong(word->span.of(sentence), " yes no ") &&
               words.endWith("so|therefore|thus|id say")) {
      found = {Force::Stated, *word};
    } else if (found.force == Force::None && judgesWhole(lead, lead.size() == at - start) &&
               (word->verdict != Verdict::Yes || byteAt(sentence, word->span.end) != ',')) {
      word->bare = {};
      found = {Force::Stated, *word};
    }
    at = word->span.end;
  }
  if (found.force == Force::None &&
      Words(sentence.substr(first, 200))
          .mention("cannot tell|cant tell|cannot say|cant say|cannot determine|cant determine|cannot be determined|"
                   "unable to tell|unable to determine|impossible to tell|hard to say|hard to tell|i do not know|"
                   "i dont know|i am not sure|im not sure|i am unsure|not enough information")) {
    return {Force::Doubt, {Verdict::Unknown, {first, sentence.size()}, {}}};
  }
  return found;
}

}  // namespace

bool namesVerdict(std::string_view words, std::string_view tag) {
  const Words name(words);
  return name.endWith("answer|verdict|output|judgement|judgment|decision|conclusion") ||
         name.endWith(trim(Words(tag).text()));
}

std::optional<StatedVerdict> verdictIn(const CleanText& clean, Span prose, std::string_view tag) {
  const std::string_view text = clean.text().substr(0, skipBackWhile(clean.text(), prose.end, isGap));
  Statement best;
  bool isSettled = true;
  bool isRetracted = false;
  std::string_view previous;
  for (size_t start = skipWhile(text, prose.start, isGap); start < text.size();) {
    const size_t end = endOfSentence(text, start);
    Statement next = statementIn(clean, text.substr(0, end), start, tag, previous);
    previous = before(text, end, std::min(end - start, kLongestLead));
    isRetracted |=
        best.force != Force::None && retracts(Words(text.substr(start, std::min(end - start, kLongestLead))));
    if (next.force > best.force) {
      best = next;
      isSettled = true;
    } else if (next.force == best.force && next.force != Force::None && next.stated.verdict != best.stated.verdict) {
      // Of two opposite verdicts, the later wins only if it is labelled, follows a retraction or ends the text. "Yes,
      // clause 1 is kept. No, clause 2 is not. …" settles nothing.
      isSettled =
          next.force == Force::Labelled || isRetracted || (end == text.size() && next.stated.span.end + 1 >= end);
      best = next;
      best.stated.isContested = true;
    }
    start = skipWhile(text, end, isGap);
  }
  return best.force != Force::None && isSettled ? std::optional(best.stated) : std::nullopt;
}

}  // namespace thoughtgraph::reading

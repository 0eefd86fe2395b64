// The readers of yes or no.
#include "../candidates/enclosed.h"
#include "../candidates/exact_json.h"
#include "../candidates/json_values.h"
#include "../candidates/verdicts.h"
#include "../choose/choose.h"
#include "../choose/cues.h"
#include "../clean/scan.h"
#include "../clean/tags.h"
#include "../readers.h"

namespace thoughtgraph {
namespace {

using namespace reading;

constexpr const char* kWhat = "yes or no";

std::optional<bool> asFlag(Verdict verdict) {
  return verdict == Verdict::Unknown ? std::nullopt : std::optional(verdict == Verdict::Yes);
}

/// Adds a text, or each of a list of texts.
void addWords(std::string& words, const Value& member) {
  for (const Value& item : member.items()) addWords(words, item);
  const std::string_view text = trim(member.text());
  if (!text.empty()) words.append(words.empty() ? "" : " ").append(text);
}

/// [verdict, reason], where the verdict is true, false or null.
std::optional<Value> asJudgement(const Value& object, std::string_view tag) {
  std::optional<Value> verdict;
  std::string reason;
  std::string otherWords;
  bool isSettled = false;
  for (const auto& [key, member] : object.members()) {
    const std::string_view name = std::string_view(key).substr(0, 80);
    if (Words(name).mention("reason*|explanation|rationale|justification|why")) {
      if (reason.empty()) addWords(reason, member);
    } else if (!isSettled && (namesVerdict(name, tag) || Words(name).endWith("correct"))) {
      isSettled = Words(name).endWith("verdict");
      const CleanText clean(member.text());
      const auto stated = verdictIn(clean, {0, clean.text().size()}, tag);
      const auto flag = stated ? asFlag(stated->verdict) : std::nullopt;
      if (member.isBool() || stated) verdict = flag ? Value(*flag) : member.isBool() ? member : Value();
    } else {
      addWords(otherWords, member);
    }
  }
  if (!verdict) return std::nullopt;
  return Value::array({*verdict, reason == "..." ? "" : reason.empty() ? otherWords : reason});
}

Judgement toJudgement(const Value& pair) {
  const Value& verdict = pair.items()[0];
  return {verdict.isBool() ? std::optional(verdict.flag()) : std::nullopt, pair.items()[1].text()};
}

/// The reply's own words on one line, without `bare`, its tags and its fences.
std::string reasonIn(const Reply& reply, Span bare) {
  const std::string_view text = reply.text();
  std::string reason;
  const auto add = [&](size_t start, size_t end) {
    std::string_view words = trim(Span{start, end}.of(text));
    for (const std::string_view label : {"reason:", "explanation:"}) {
      if (startsWithIgnoringCase(words, label)) words = trim(words.substr(label.size()));
    }
    if (words.starts_with("```") || std::ranges::none_of(words, isWordByte)) return;
    const Span span = spanOf(words, text);
    if (!reason.empty()) reason += ' ';
    reason += trim(reply.clean().between(span.start, span.end));
  };
  size_t start = 0;
  for (size_t at = 0; at < text.size();) {
    const auto tag = text[at] == '<' && !isBlank(byteAt(text, at + 1)) ? tagAt(text, at) : std::nullopt;
    const size_t skipTo = at >= bare.start && at < bare.end ? bare.end
                          : tag                             ? tag->span.end
                          : text[at] == '\n'                ? at + 1
                                                            : at;
    if (skipTo == at) {
      ++at;
      continue;
    }
    add(start, at);
    start = at = skipTo;
  }
  add(start, text.size());
  return reason;
}

Found<Judgement> judgementIn(std::string_view text, std::string_view tag) {
  if (const auto exact = exactJson(text, Numerals::Rounded)) {
    if (const auto pair = asJudgement(exact->value, tag)) return {toJudgement(*pair), exact->span};
  }
  const Reply reply(text);
  const std::string_view clean = reply.text();
  const Candidates objects = jsonValues(reply, [&](const Value& value, Repairs&) { return asJudgement(value, tag); });
  const Enclosed pair = enclosed(reply, tag);
  const bool isTagged = pair.content && !pair.lacksOpening;
  if (!isTagged && !objects.empty()) {
    Found<Value> json = choose(reply, objects, kWhat);
    const Note* fault = json.value ? nullptr : &json.notes.back();
    // Other JSON that is cut off may only be quoted from the attempt.
    if (fault == nullptr || (fault->span && Words(fault->span->of(text).substr(0, 200)).mention("reason|verdict"))) {
      std::erase_if(json.notes, [](const Note& note) { return note.code == "markup_removed"; });
      return std::move(json).map(toJudgement);
    }
  }
  // "<Valid>yes</Valid> or <Valid>no</Valid>" is the prompt's own wording.
  const bool isEcho =
      isTagged && pair.count > 1 &&
      Words(before(clean, pair.content->start, 40)).endWith(trim(Words(" or " + std::string(tag)).text()));
  const bool isOtherJson = !isTagged && trim(clean).starts_with('{') && trim(clean).ends_with('}');
  const auto stated = verdictIn(reply.clean(), isTagged ? *pair.content : Span{0, clean.size()}, tag);
  if (!stated || isEcho || isOtherJson) return reply.missing<Judgement>(kWhat);

  Notes notes;
  if (!isTagged) notes.push_back({"missing_tag", "The verdict is given in prose, not in the form asked for."});
  if (stated->isContested) notes.push_back({"several_answers", "The reply gives two verdicts; the last was taken."});
  return reply.found(Judgement{asFlag(stated->verdict), reasonIn(reply, stated->bare)}, stated->span, std::move(notes));
}

}  // namespace

Found<Judgement> readJudgement(std::string_view text) { return judgementIn(text, "Valid"); }

Found<bool> readVerdict(std::string_view text, std::string_view tag) {
  Found<Judgement> found = judgementIn(text, tag);
  if (found.value && !found.value->verdict) return Found<bool>::nothing("The reply says that it cannot tell.");
  // "Yes, there is a mistake" answers the opposite question.
  const Words reason(found.value && found.value->verdict == true ? found.value->reason.substr(0, 60) : "");
  if (reason.text().starts_with(" there ") && reason.mention("mistake*|error*|problem*|missing") &&
      !reason.mention("no|not|nothing|isnt|arent"))
    return Found<bool>::nothing("The reply says yes, and that there is a mistake.");
  return std::move(found).map([](const Judgement& judgement) { return *judgement.verdict; });
}

}  // namespace thoughtgraph

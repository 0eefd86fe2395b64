#include "cues.h"

#include "../clean/scan.h"

namespace thoughtgraph::reading {
namespace {

constexpr size_t kLongestLead = 240;

template <typename Test>
bool anyPhrase(std::string_view phrases, Test test) {
  for (size_t start = 0; start < phrases.size();) {
    const size_t end = std::min(phrases.find('|', start), phrases.size());
    if (test(phrases.substr(start, end - start))) return true;
    start = end + 1;
  }
  return false;
}

/// Whether one of the nouns has a number after it: "Piece 2", "sorted list 1".
bool numbers(std::string_view words, std::string_view nouns) {
  size_t start = 1;
  for (size_t end = 0; (end = words.find(' ', start)) != kNowhere; start = end + 1) {
    if (isDigit(byteAt(words, end + 1)) && isWordAmong(words.substr(start, end - start), nouns)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Words::Words(std::string_view text) {
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool isApostrophe = (c == '\'' || c == kCurlyApostrophe) && isLetter(byteAt(text, at - 1));
    if (isApostrophe) continue;
    const bool startsNumber = isDigit(c) && isLetter(words_.back());
    if ((!isWordByte(c) || startsNumber) && words_.back() != ' ') words_ += ' ';
    if (isWordByte(c)) words_ += toLower(c);
    if (c == '>' && isAnyOf(byteAt(text, at - 1), "-=")) words_ += "becomes ";
  }
  if (words_.back() != ' ') words_ += ' ';
}

bool Words::mention(std::string_view phrases) const {
  return !empty() && anyPhrase(phrases, [&](std::string_view phrase) {
    const bool isPrefix = phrase.ends_with('*');
    if (isPrefix) phrase.remove_suffix(1);
    // Scripts without spaces have no word boundaries to look for.
    if (!isAlphanumeric(phrase[0])) return contains(words_, phrase);
    for (size_t at = words_.find(phrase); at != kNowhere; at = words_.find(phrase, at + 1)) {
      if (words_[at - 1] == ' ' && (isPrefix || words_[at + phrase.size()] == ' ')) return true;
    }
    return false;
  });
}

bool Words::endWith(std::string_view phrases) const {
  return anyPhrase(phrases, [&](std::string_view phrase) {
    const std::string_view words = text().substr(0, words_.size() - 1);
    return words.ends_with(phrase) && byteAt(words, words.size() - phrase.size() - 1) == ' ';
  });
}

Label labelOf(const Words& lead) {
  if (lead.empty()) return Label::None;
  if (lead.endWith("not|instead of|rather than|than|unlike|compared to|compared with")) return Label::Remark;
  if (lead.mention("for example|for instance|e g|such as|suppose") || lead.endWith("example")) return Label::Example;
  if (lead.endWith("like|format|form") && !lead.mention("here|heres|sorted|result|answer|requested"))
    return Label::Remark;
  if (lead.mention("example|sample") && !lead.mention("final|answer")) return Label::Example;
  if (lead.mention("if|alternative*|descending|reverse*|without duplicates|duplicates removed|unique values")) {
    return Label::Remark;
  }
  if (lead.mention("final|finally|corrected|correction|fixed|revised|updated|should be|should read|i meant|"
                   "fully sorted|full sorted|complete sorted|最终")) {
    return Label::Answer;
  }
  const bool joins = lead.mention("merg*|combin*|join*|together|total|overall");
  if (!joins && numbers(lead.text(), " list sublist piece part chunk group sentence paragraph ")) return Label::Piece;
  if (lead.mention("incorrect*|wrong*")) return Label::Piece;
  if (lead.mention("attempt|draft|tentative*|previous*|earlier|maybe|guess|first try|first pass|"
                   "so far|partial*|intermediate|at first")) {
    return Label::Draft;
  }
  if (lead.mention("answer|output*|result|resulting|solution|correct|correctly|答案|输出|结果|respuesta|resultado|"
                   "réponse|résultat|antwort|ergebnis")) {
    return Label::Answer;
  }
  if (!joins && lead.mention("half|sublist*|chunk*|piece|negatives|positives|negative numbers|positive numbers|"
                             "missing|extra|excluded|only in|not in|unmatched|union|difference")) {
    return lead.mention("union|added|removed") ? Label::Draft : Label::Piece;
  }
  if (lead.text() == " before ") return Label::Input;
  const bool isAhead = lead.mention("unsorted|to be|before|to sort") && !lead.mention("after|is sorted|the sorted");
  if (!isAhead &&
      (joins ||
       lead.mention("sorted|ordered|in order|ascending|increasing|to largest|to greatest|to highest|"
                    "intersection|common|shared|share|in both|"
                    "counts|frequenc*|tally|sum|becomes|gives|yields|we get|obtain|results in|up with|arrive at|"
                    "排序后"))) {
    return Label::Described;
  }
  if (lead.mention("input*|original*|given|provided|unsorted|initial*|you gave|started with|set a|set b|set 1|set 2|"
                   "first list|second list|first set|second set|输入") ||
      lead.endWith("first|second") || lead.text() == " a " || lead.text() == " b ") {
    return Label::Input;
  }
  return numbers(lead.text(), " step pass round iteration swap stage ") ? Label::Step : Label::None;
}

bool isName(const Words& lead) {
  constexpr int kMostWords = 4;
  return std::ranges::count(lead.text(), ' ') <= kMostWords + 1 &&
         (lead.mention("only in|not in") || !lead.mention("in|on|from|of|for|by|into|with|without|i"));
}

bool leadsToValue(const Words& lead) {
  return lead.endWith(
      "is|are|be|was|to|as|get|have|gives|give|us|yields|produces|obtain|becomes|results in|up with|arrive at|read|"
      "meant|share|contain|contains|answer|output|result|list|order|set|elements|numbers|counts|thus|therefore|simply|"
      "just|only|now|then|namely");
}

std::string_view leadOf(std::string_view text, size_t from, size_t at) {
  std::string_view lead = before(text, at, std::min(at - from, kLongestLead));
  // Back over the gap, an opening fence, and lines without words.
  while (!lead.empty()) {
    const size_t lineStart = lead.rfind('\n') + 1;
    const std::string_view line = trim(lead.substr(lineStart));
    const bool isFence = line.starts_with("```") || line.starts_with("~~~") ||
                         (lineStart > 0 && isWordAmong(line, " json python text plaintext copy code "));
    if (!isFence && (std::ranges::any_of(line, isWordByte) || line.ends_with('>'))) {
      lead = lead.substr(lineStart);
      break;
    }
    lead = lead.substr(0, lineStart == 0 ? 0 : lineStart - 1);
  }
  // In a program, only the comment speaks of the value.
  for (const std::string_view sign : {" # ", " // "}) {
    if (const size_t comment = lead.rfind(sign); comment != kNowhere) lead.remove_prefix(comment);
  }
  lead = trim(lead);
  for (size_t i = lead.size(); i > 4; --i) {
    const bool endsSentence =
        isAnyOf(lead[i - 2], ".!?") && lead[i - 1] == ' ' && !lead.substr(0, i).ends_with("e.g. ");
    if (endsSentence) return lead.substr(i);
  }
  return lead;
}

bool retracts(const Words& words) {
  return words.mention(
      "wait|oops|actually|correction|my mistake|a mistake|an error|sorry|apolog*|i missed|i forgot|i dropped|"
      "i left out|i miscounted|that is wrong|thats wrong|not right|scratch that|let me redo|let me fix|try again");
}

bool opensExplanation(std::string_view text) {
  return std::ranges::any_of(split(text, '\n'), [](std::string_view line) {
    const std::string_view heading = line.substr(0, line.find(':'));
    return heading.size() < 40 && Words(heading).endWith("explanation|how|why|works|verification|breakdown|note|notes");
  });
}

bool opensRemarks(const Words& heading) {
  return heading.mention(
      "note|notes|remarks|comments|summary|statistics|observations|explanation|rationale|"
      "excluded|ignored|not counted|not included|left out");
}

bool isRefusal(std::string_view text) {
  text = trim(text).substr(0, 300);
  const Words opening(text.substr(0, text.find("\n\n")));
  return opening.mention(
      "i cannot|i cant|i can not|i wont|i will not|i am unable|im unable|i am not able|im not able|i am sorry|im sorry|"
      "i apologize|i apologise|i must decline|as an ai|i dont see|i do not see|i dont have|i do not have|"
      "could you please|could you provide|can you provide|please provide|please share|please paste|unable to help|"
      "cannot help|cannot assist");
}

bool saysEmpty(std::string_view text) {
  text = trim(text);
  if (isRefusal(text) || text.ends_with('?')) return false;
  const std::string_view ending = before(text, text.size(), kLongestLead);
  const Words last(ending.substr(ending.rfind('\n') + 1));
  if (last.mention("if|whether|not empty|but|except|other|else")) return false;
  return last.endWith("none|nothing|empty") ||
         last.mention(
             "is empty|empty set|empty list|disjoint|nothing in common|share nothing|share no|no common|no shared|"
             "no overlap|none of the|no match*|no intersection|not intersect|not overlap|"
             "no elements|no numbers|no countries|no country|no terms|not share any|not have any|"
             "not mention any|not name any|not contain any|doesnt mention any|dont share any");
}

}  // namespace thoughtgraph::reading

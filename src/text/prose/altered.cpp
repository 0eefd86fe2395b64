#include <algorithm>

#include "../../core/text.h"
#include "clauses.h"
#include "meaning.h"

namespace thoughtgraph::prose {
namespace {

struct Replacement {
  Span span;
  std::string text;
};

/// What to write for a word, in pairs.
constexpr std::string_view kReversals =
    "|before|after|after|before|prior to|after|at least|at most|at most|at least|more than|less than|less than|more "
    "than"
    "|minimum|maximum|maximum|minimum|without|with|unless|if|always|never|never|always|monthly|yearly|forbidden|allowed"
    "|prohibited|permitted";

std::string_view reversalOf(std::string_view word) {
  const std::vector<std::string_view> words = split(kReversals.substr(1), '|');
  for (size_t i = 0; i + 1 < words.size(); i += 2) {
    if (words[i] == word) return words[i + 1];
  }
  return {};
}

void addReplacements(const Clauses& clauses, const Term& term, bool isNegated, std::vector<Replacement>& found) {
  const std::string_view text = clauses.texts.front();
  const Span span = term.span();
  const std::string word(span.of(text));
  const auto isAmong = [&](std::string_view words) { return contains(words, " " + word + " "); };
  if (term.sense == Sense::Figure && !clauses.figures[term.stem].isLoose && !clauses.figures[term.stem].isDate) {
    // Not "thirty (30)", whose halves would disagree.
    const size_t digit = word.find_first_of("123456789");
    if (digit != std::string::npos && !contains(word, '(') && !contains(word, ':'))
      found.push_back({{span.start + digit, span.start + digit + 1}, word[digit] < '6' ? "8" : "2"});
  } else if (isAmong(" not nicht не ") && span.start > 0 && text[span.start - 1] == ' ') {
    // Removing the "not" of "whether or not" or "not only" would not reverse the meaning.
    const std::string_view rest = text.substr(span.end);
    if (!text.substr(0, span.start).ends_with(" or ") && !rest.starts_with(" only") && !rest.starts_with(" limited"))
      found.push_back({{span.start - 1, span.end}, ""});
  } else if (const std::string_view reversal = reversalOf(word); !reversal.empty()) {
    if (!text.substr(span.end).starts_with(" limit")) found.push_back({span, std::string(reversal)});
  } else if (!isNegated && isAmong(" shall must will may should is are was were ist sind muss darf ")) {
    found.push_back({{span.end, span.end}, isAmong(" ist sind muss darf ") ? " nicht" : " not"});
  }
}

}  // namespace

std::optional<std::string> withMeaningChanged(std::string_view sentence, Random& random) {
  const Clauses clauses({sentence});
  std::vector<Replacement> found;
  for (size_t i = 0; i < clauses.sentences.size(); ++i) {
    const Terms terms = clauses.termsOf(i);
    const bool isNegated = negates(terms);
    for (const Term& term : terms) addReplacements(clauses, term, isNegated, found);
  }
  if (found.empty()) return std::nullopt;
  const Replacement& chosen = found[random.below(found.size())];
  return std::string(sentence).replace(chosen.span.start, chosen.span.size(), chosen.text);
}

}  // namespace thoughtgraph::prose

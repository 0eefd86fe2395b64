#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../core/numbers.h"
#include "../core/value.h"
#include "found.h"

/// Tolerant reading: the value that a person would take from a reply. Every reader goes through the same stages,
/// each in its folder:
///
///   1. clean       undo what Markdown, LaTeX and copying did to the characters, keeping a map back to the reply
///   2. reasoning   blank out reasoning and chat markers
///   3. candidates  find each value of the kind wanted, repairing its syntax (number_lists, json_values, pairs)
///   4. choose      rank the candidates by the words around them (cues), and write the notes
///
/// readers/ puts the stages together, schema/ fits a candidate to a JSON Schema, and strict/ has the paper's rules. No
/// reader throws, and each takes time linear in the reply. docs/reading.md gives the rules.
namespace thoughtgraph {

struct ReadingHints {
  /// Values that the prompt held. A reply that only repeats one has probably not answered yet.
  Value::Array echoes;
  /// Whether words such as "they have nothing in common" are an empty answer.
  bool mayBeEmpty = false;
};

struct RatingScale {
  double min = 0;
  double max = 10;
};

struct Judgement {
  std::optional<bool> verdict;  ///< none where the judge says that it cannot tell
  std::string reason;
};

Found<Numbers> readNumbers(std::string_view text, const ReadingHints& hints = {});

/// What readNumbers gives for a reply that is one plain list, as most are; no hints are needed for that.
std::optional<Found<Numbers>> readPlainNumbers(std::string_view reply);

/// An object or an array. A number with a leading zero, or too long for a double, is a string of its digits.
Found<Value> readJson(std::string_view text);

/// The value that fits a JSON Schema, in the schema's own form. If none does, the note says what is wrong.
Found<Value> readSchema(std::string_view text, const Value& schema, const ReadingHints& hints = {});

/// An object of terms and how often each occurs.
Found<Value> readCounts(std::string_view text, const ReadingHints& hints = {});

/// An array of short strings: from a JSON array, the keys of a table of counts, a bulleted list, or one line.
Found<Value> readTerms(std::string_view text);

/// An object whose keys are "List 1", "List 2" and so on, each with an array of numbers.
Found<Value> readListParts(std::string_view text);

/// An object whose keys are "`noun` 1" and so on, each with a string. A reply's own "Paragraph" or "Sentence" is kept.
Found<Value> readTextParts(std::string_view text, std::string_view noun);

/// The text in <tag>, with escapeTags undone. A line such as "[Continued]" marks a cut, unless it is one of `sources`.
Found<std::string> readTagged(std::string_view text, std::string_view tag, std::string_view sources = {});

/// The rating under any of the labels, as a tag or in words. With `alone`, it is the only rating that was asked for,
/// so one without a label counts too. `rivals` label the other ratings of the reply.
Found<double> readRating(std::string_view text, const std::vector<std::string>& labels, bool alone,
                         RatingScale scale = {}, const std::vector<std::string>& rivals = {});

/// A judge's verdict and its reason: as JSON, in <Valid>, or in prose. A reply without a verdict gives no value.
Found<Judgement> readJudgement(std::string_view text);

/// What a judge's reply says beside its verdict.
inline std::string reasonIn(std::string_view text) {
  Found<Judgement> found = readJudgement(text);
  return found.value ? std::move(found.value->reason) : std::string();
}

/// Yes or no, read as readJudgement reads it but in <tag>. "I cannot tell" gives no value.
Found<bool> readVerdict(std::string_view text, std::string_view tag);

}  // namespace thoughtgraph

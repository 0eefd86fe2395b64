#pragma once

#include <optional>
#include <string>
#include <vector>

#include "note.h"
#include "value.h"

namespace thoughtgraph {

enum class Reading {
  Tolerant,  ///< reads what a person would read
  Strict,    ///< follows the paper's code, faults included
};

using Texts = std::vector<std::string>;

/// Where in which reply an answer stood.
struct AnswerSpan {
  size_t textIndex;
  Span span;
};

/// What a parser has to say beside its result.
struct Report {
  Notes notes;
  std::vector<AnswerSpan> answers;
  /// Why a validation came out as it did. Unless a parser says, a run takes the whole reply for the reason.
  std::optional<std::string> reason;
};

/// Turns replies into states. A bad reply never throws: it gives a fallback, and a note in the report.
class Parser {
 public:
  virtual ~Parser() = default;

  /// A state for each reply, or for each part of each reply that splits the input.
  virtual States parseGenerateAnswer(const State& state, const Texts& texts, Report& report) const = 0;
  /// A combined state for each reply.
  virtual States parseAggregationAnswer(const States& states, const Texts& texts, Report& report) const = 0;
  /// The corrected state, from exactly one reply.
  virtual State parseImproveAnswer(const State& state, const Texts& texts, Report& report) const = 0;
  /// Whether the replies find the state's answer right.
  virtual bool parseValidationAnswer(const State& state, const Texts& texts, Report& report) const = 0;
  /// A score for each state, from all the replies together. Higher is better.
  virtual std::vector<double> parseScoreAnswer(const States& states, const Texts& texts, Report& report) const = 0;
};

}  // namespace thoughtgraph

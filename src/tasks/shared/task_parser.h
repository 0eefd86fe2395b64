#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "../../core/limits.h"
#include "../../core/parser.h"
#include "../../reading/found.h"

namespace thoughtgraph {

/// What the built-in parsers share: a way of reading, yes-or-no validation, and ratings from 0 to 10.
class TaskParser : public Parser {
 public:
  explicit TaskParser(Reading reading = Reading::Tolerant) : reading_(reading) {}

  /// True if more of the readable replies say yes than no.
  bool parseValidationAnswer(const State& state, const Texts& texts, Report& report) const override;
  std::vector<double> parseScoreAnswer(const States& states, const Texts& texts, Report& report) const override;

  /// What parseScoreAnswer gives, for steps that have no parser.
  static std::vector<double> ratingsIn(const Texts& texts, size_t count, Reading reading, Report& report);

 protected:
  Reading reading() const { return reading_; }
  bool isStrict() const { return reading_ == Reading::Strict; }

  /// Runs `reader` on one of the replies and files what it has to say in the report.
  template <typename Reader>
  static auto read(const Texts& texts, size_t index, Report& report, Reader reader) {
    using Finding = decltype(reader(std::string_view()));
    Finding found = texts[index].size() > limits::kReplyBytes
                        ? Finding::nothing("The reply is longer than the limit of 8 MB.")
                        : reader(texts[index]);
    file(std::move(found.notes), found.value ? std::optional(found.span) : std::nullopt, index, report);
    return std::move(found.value);
  }

  /// The mean of the ratings under `labels`, over the replies that have one. The first label is the tag that was
  /// asked for; `rivals` are the labels of the reply's other ratings.
  static std::optional<double> meanRating(const Texts& texts, const std::vector<std::string>& labels,
                                          const std::vector<std::string>& rivals, Reading reading, Report& report);

  /// What the states hold under the keys, as values that a reply may echo.
  static Value::Array echoesOf(const States& states, std::initializer_list<std::string_view> keys);

  static void requireOneText(const Texts& texts);

 private:
  static void file(Notes notes, std::optional<Span> answer, size_t index, Report& report);

  Reading reading_;
};

}  // namespace thoughtgraph

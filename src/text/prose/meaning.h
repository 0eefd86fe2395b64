#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "../../core/random.h"

/// The small words and the order on which a sentence's meaning turns.
namespace thoughtgraph::prose {

enum class Change : uint8_t { Negation, Duty, Party, Period, Comparison, Condition, Exception, Figure, Name };

/// "negation".
std::string_view nameOf(Change change);

/// Why `kept` cannot stand for `dropped`, whatever a judge says: it lacks one of its figures, negations, parties or
/// names, or has nearly one of its sentences with another meaning. Either may be several sentences.
std::optional<Change> whatIsLacking(std::string_view kept, std::string_view dropped);

/// How two passages contradict each other, if they have nearly the same words about the same thing. "The rent is $900"
/// contradicts "The rent is $950", and not "The deposit is $950".
std::optional<Change> contradictionBetween(std::string_view a, std::string_view b);

/// The sentence with one small change that surely alters its meaning, for testing a judge. Nothing if none is found.
std::optional<std::string> withMeaningChanged(std::string_view sentence, Random& random);

}  // namespace thoughtgraph::prose

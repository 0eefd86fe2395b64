#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "../../core/task.h"

/// Cutting a text into the parts of the paper's methods.
namespace thoughtgraph {

/// "gotx" cuts into sentences, "got8" into at most 8 paragraphs, and plain "got" into at most 4.
size_t pieceCount(std::string_view method, std::string_view text);

/// The text in at most `count` runs of about equally many sentences.
std::vector<std::string_view> passagesOf(std::string_view text, size_t count);

/// The state of the paper's interface for each passage, named "`noun` 1" and so on.
Selection asParts(const State& whole, const std::vector<std::string_view>& passages, const std::string& noun);

/// What the passages, one after another, lose or change of the text; nothing if only spacing and punctuation differ.
std::string lossInPassages(std::string_view text, const std::vector<std::string_view>& passages);

}  // namespace thoughtgraph

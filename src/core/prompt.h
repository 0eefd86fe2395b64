#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace thoughtgraph {

using Blanks = std::vector<std::pair<std::string_view, std::string>>;

/// The wording in src/**/FOLDER/prompts/NAME.txt, by "FOLDER/NAME"; or a task's description.json, by
/// "FOLDER/description".
std::string_view promptWording(std::string_view name);

/// Fills each {{blank}} of the named wording. One pass, so nothing in a value is ever taken for a blank.
std::string renderPrompt(std::string_view name, const Blanks& blanks);

/// The same for any wording, with a function that gives each blank's value.
std::string fillBlanks(std::string_view wording, const std::function<std::string(std::string_view blank)>& valueOf);

/// Makes text safe to put in a prompt: the "<" of a tag that prompts, replies or chat templates use becomes "&lt;".
/// Other markup is left alone, since a model copies plain text most faithfully. A built-in task lists its tags in
/// prompts/tags.txt, and `ownTags` are those of another; both in lower case.
std::string escapeTags(std::string_view text, const std::vector<std::string>& ownTags = {});

/// Undoes escapeTags exactly, for text that a model has copied from a prompt.
std::string unescapeTags(std::string_view text, const std::vector<std::string>& ownTags = {});

/// The escaped text between <tag> and </tag>, each on its own line.
std::string tagged(std::string_view tag, std::string_view text);

/// The escaped text on one line, for a prompt's "Label: value" lines.
std::string inlined(std::string_view text);

}  // namespace thoughtgraph

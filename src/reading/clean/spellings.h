#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Other spellings of plain characters.
namespace thoughtgraph::reading {

/// What a character outside ASCII stands for, if anything: "" for an invisible one.
std::optional<std::string> plainCharacter(char32_t code);

/// What the HTML entity of this name ("quot", "#91") stands for.
std::optional<std::string> plainEntity(std::string_view name);

/// What a formatting tag of this name stands for, where `closing` tells </li> from <li>.
std::optional<std::string_view> plainHtmlTag(std::string_view name, bool closing);

/// What a LaTeX command without arguments stands for.
std::optional<std::string_view> plainLatexSymbol(std::string_view name);

/// Whether a LaTeX command only sets the style of its one argument.
bool isLatexStyle(std::string_view name);

}  // namespace thoughtgraph::reading

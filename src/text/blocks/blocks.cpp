#include "blocks.h"

#include <algorithm>
#include <optional>

#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../../core/unicode.h"
#include "../letters.h"
#include "../sentences.h"
#include "dependence.h"
#include "labels.h"
#include "lines.h"

namespace thoughtgraph::blocks {
namespace {

using Kind = Block::Kind;
using prose::Hash;
using prose::hashOf;
using prose::kNone;
using prose::mixed;
using prose::Table;

bool isRule(std::string_view line, std::string_view characters) {
  return line.size() >= 3 && line.find_first_not_of(characters) == std::string_view::npos;
}

bool isShort(std::string_view text) {
  constexpr size_t kLongestHeading = 100;
  constexpr ptrdiff_t kMostSpaces = 11;
  return text.size() <= kLongestHeading && std::ranges::count(text, ' ') <= kMostSpaces && !contains(text, '\n');
}

/// A few words with a capital and no punctuation.
bool isBare(std::string_view text) {
  if (text.empty() || !isShort(text) || endsSentence(text) || isLeadIn(text) || text.ends_with(',')) return false;
  const char32_t first = characterAt(text, 0).code;
  return isWordCharacter(first) && !isSmallLetter(first) && !isDigit(text[0]) && !contains(text, ": ");
}

/// In bold or in capitals.
bool standsOut(std::string_view text) {
  if (!isShort(text) || text.ends_with(',') || isLeadIn(text)) return false;
  if (text.size() > 4 && text.starts_with("**") && text.find("**", 2) == text.size() - 2) return true;
  return std::ranges::none_of(text, isLower) && std::ranges::count_if(text, isUpper) >= 4 && !contains(text, ": ");
}

/// "Limitation of Liability."
bool isInTitleCase(std::string_view text) {
  const auto isCapitalised = [](std::string_view word) { return word.size() <= 4 || !isLower(word[0]); };
  return isShort(text) && !text.empty() && isUpper(text[0]) && !isLeadIn(text) && !contains(text, ". ") &&
         std::ranges::none_of(text, isDigit) && !isLower(text[std::min(text.size() - 1, text.rfind(' ') + 1)]) &&
         std::ranges::all_of(split(text, ' '), isCapitalised);
}

/// "Annex L - Page 2".
bool isPageFooter(std::string_view line) {
  if (!isShort(line) || !isDigit(line.back())) return false;
  const std::string lower = lowercase(line);
  const size_t page = lower.rfind("page ");
  return page != std::string::npos && isDigit(lower[page + 5]);
}

class Reader {
 public:
  Reader(std::string_view text, size_t mostTokens) : text_(text), mostTokens_(mostTokens), lines_(linesOf(text)) {
    for (size_t i = 0; i < lines_.size(); ++i) {
      for (const bool asLetter : {false, true}) {
        const auto label = labelAt(textOf(i).substr(marksOf(i)), asLetter);
        if (!label) break;
        lastWith_[placeOf(*label, label->value)] = i;
        if (label->style != Label::Style::Roman) break;
      }
    }
  }

  std::vector<Block> read() {
    for (size_t i = 0; i < lines_.size();) i = looksLikeTable(i) ? readTable(i) : readLine(i);
    attachDependents(text_, blocks_);
    return std::move(blocks_);
  }

 private:
  /// A block that later ones may stand under.
  struct Open {
    size_t block;
    size_t indent;
    size_t level = 0;  ///< of a Markdown heading
    std::optional<Label> label;
    bool takesParagraphs = false;
    bool isItem = false;
  };

  std::string_view textOf(size_t line) const { return line < lines_.size() ? lines_[line].span.of(text_) : ""; }

  /// The bytes before the place of a label.
  size_t marksOf(size_t i) const {
    const std::string_view line = textOf(i);
    const size_t start = headingLevel(line) > 0 ? headingLevel(line) : bulletSize(line);
    return std::min(line.size(), line.find_first_not_of(" *_", start));
  }

  /// Names a label of this one's sequence.
  static Hash placeOf(const Label& label, size_t value) {
    const size_t point = label.name.rfind('.');
    return mixed(mixed(label.shape, hashOf(label.name.substr(0, point == std::string::npos ? 0 : point))), value);
  }

  bool hasSuccessor(const Label& label, size_t line) const {
    const auto next = lastWith_.find(placeOf(label, label.value + 1));
    return next != lastWith_.end() && next->second > line;
  }

  /// "J. Smith" and "K. Jones" count on by chance: a list of letters starts at "A.", and is no list of bare names.
  bool isInitial(const Label& label, size_t i) const {
    if (label.style != Label::Style::Letter || !isUpper(label.name[0]) || headingLevel(textOf(i)) > 0) return false;
    const auto isName = [&](size_t line) {
      const std::string_view text = textOf(line).substr(marksOf(line));
      const auto letter = labelAt(text, true);
      return letter && letter->shape == label.shape && isBare(text.substr(letter->size)) &&
             !contains(text.substr(letter->size), ' ');
    };
    return !lastWith_.contains(placeOf(label, 1)) || (isName(i) && (isName(i - 1) || isName(i + 1)));
  }

  /// "4.50 Tea" and "A. Smith" have no label, since no other line counts with them.
  std::optional<Label> labelOf(size_t i) const {
    const std::string_view line = textOf(i).substr(marksOf(i));
    std::optional<Label> label = labelAt(line);
    if (!label || isPageFooter(textOf(i))) return std::nullopt;
    if (const auto letter = label->style == Label::Style::Roman ? labelAt(line, true) : std::nullopt) {
      const auto isBefore = [&](const Open& open) {
        return open.label && open.label->shape == letter->shape && open.label->value + 1 == letter->value;
      };
      if (std::ranges::any_of(open_, isBefore) && (label->value > 1 || !startsNumerals(i))) label = letter;
    }
    const auto isItsParent = [&](const Open& open) {
      return open.label && label->name.starts_with(open.label->name + ".");
    };
    // Clauses may have been struck out between it and the one before.
    const auto isShortlyBefore = [&](const Open& open) {
      constexpr size_t kWidestGap = 9;
      return open.label && open.label->value < label->value && label->value <= open.label->value + kWidestGap &&
             placeOf(*open.label, 0) == placeOf(*label, 0);
    };
    const bool counts = hasSuccessor(*label, i) || lastWith_.contains(placeOf(*label, label->value - 1)) ||
                        std::ranges::any_of(open_, isItsParent) || std::ranges::any_of(open_, isShortlyBefore);
    if (label->isSure) return label;
    if (isInitial(*label, i)) return std::nullopt;
    // "2 Eier" after "1 Zwiebel" is an amount; a heading has running text or "2.1" after it.
    const bool isBareNumber = !contains(line.substr(0, label->size), '.') && !label->name.starts_with('(');
    if (isBareNumber && headingLevel(textOf(i)) == 0 &&
        !(isBare(line.substr(label->size)) && endsSentence(textOf(i + 1)) &&
          (lines_[i].followsBlank || endsSentence(textOf(i - 1)))))
      return std::nullopt;
    return counts || label->name == "1" ? label : std::nullopt;
  }

  bool startsNumerals(size_t i) const {
    const auto next = i + 1 < lines_.size() ? labelAt(textOf(i + 1).substr(marksOf(i + 1))) : std::nullopt;
    return next && next->style == Label::Style::Roman && next->value == 2;
  }

  /// A page's footer or the rest of a sentence may stand between "(a)" and "(b)", and does not end their list.
  bool interruptsList(size_t i) const {
    constexpr size_t kMostLines = 3;
    if (open_.empty() || !open_.back().label || open_.back().label->style == Label::Style::Decimal) return false;
    const Label& last = *open_.back().label;
    for (size_t next = i + 1; next <= i + kMostLines && next < lines_.size(); ++next) {
      const auto label = labelAt(textOf(next), last.style == Label::Style::Letter);
      if (label && label->shape == last.shape) return label->value == last.value + 1;
    }
    return false;
  }

  bool isPlainHeading(size_t i) const {
    if (isPageFooter(textOf(i))) return false;
    // The last of a run of bare lines does not stand under the one before it, any more than the others do.
    const auto standsAlone = [&](size_t line) { return lines_[line].followsBlank && isBare(textOf(line)); };
    if (i + 1 == lines_.size()) return i >= 2 && standsAlone(i) && standsAlone(i - 1) && standsAlone(i - 2);
    if (standsOut(textOf(i))) return true;
    const bool startsListOfWords = !lines_[i + 1].followsBlank && isBare(textOf(i + 1)) && !looksLikeRow(textOf(i + 1));
    return lines_[i].followsBlank && isBare(textOf(i)) && !startsListOfWords;
  }

  bool looksLikeTable(size_t i) const {
    return !lines_[i].isCode && looksLikeRow(textOf(i)) && contains(textOf(i + 1), '|') && !lines_[i + 1].followsBlank;
  }

  size_t readTable(size_t i) {
    closeForParagraph(lines_[i], true);
    const bool hasRule = isRule(textOf(i + 1), "|-: ");
    const Span header{lines_[i].span.start, lines_[hasRule ? i + 1 : i].span.end};
    const size_t parent = blocks_.size();
    blocks_.push_back({Kind::TableHeader, header, header.start, top()});
    for (i += hasRule ? 2 : 1; contains(textOf(i), '|') && !lines_[i].followsBlank && !lines_[i].isCode; ++i) {
      if (contains(textOf(i + 1), '|') && isRule(textOf(i + 1), "|-: ") && contains(textOf(i + 1), "--")) break;
      blocks_.push_back({Kind::Row, lines_[i].span, lines_[i].span.start, parent});
    }
    return i;
  }

  size_t readLine(size_t i) {
    const Line& line = lines_[i];
    const std::string_view text = textOf(i);
    Open open{0, line.indent, headingLevel(text), line.isCode ? std::nullopt : labelOf(i)};
    const size_t prefix = open.label       ? marksOf(i) + open.label->size
                          : open.level > 0 ? open.level + 1
                                           : bulletSize(text);
    Block block{Kind::Paragraph, line.span, line.span.start + prefix};
    const std::string_view body = text.substr(prefix);
    const bool isUnderlined = prefix == 0 && isShort(text) && i + 1 < lines_.size() && !lines_[i + 1].followsBlank &&
                              (isRule(textOf(i + 1), "=") || isRule(textOf(i + 1), "-"));
    if (isUnderlined) {
      open.level = textOf(i + 1).starts_with('=') ? 1 : 2;
      block.span.end = lines_[i + 1].span.end;
    }

    if (open.level > 0) {
      block.kind = Kind::Heading;
      closeWhile([&](const Open& each) { return each.level == 0 || each.level >= open.level; });
    } else if (open.label) {
      const bool isTopLevel = !open.label->name.starts_with('(');
      const bool headsText =
          i + 1 < lines_.size() && (standsOut(body) || (isTopLevel && (body.empty() || isInTitleCase(body))));
      const auto next = labelAt(textOf(i + 1));
      block.kind = headsText && !(next && next->shape == open.label->shape) ? Kind::Heading : Kind::Clause;
      // What follows the last clause is seldom part of it.
      open.takesParagraphs = isTopLevel && open.label->style == Label::Style::Decimal && hasSuccessor(*open.label, i);
      closeForLabel(*open.label);
    } else if (prefix > 0) {
      block.kind = Kind::Item;
      open.isItem = true;
      closeWhile([&](const Open& each) { return each.isItem && each.indent >= line.indent; });
      if (!open_.empty() && !open_.back().isItem && line.indent <= open_.back().indent) closeForParagraph(line, true);
    } else if (interruptsList(i)) {
      block.kind = line.isCode ? Kind::Code : Kind::Paragraph;
    } else if (!line.isCode && isPlainHeading(i)) {
      block.kind = Kind::Heading;
      closeWhile([](const Open& each) { return each.level == 0; });
    } else {
      block.kind = line.isCode ? Kind::Code : Kind::Paragraph;
      closeForParagraph(line, line.isCode);
    }

    block.parent = top();
    if (open.label) block.label = open.label->name;
    open.takesParagraphs |= block.kind == Kind::Heading;
    const bool mayHold = block.kind != Kind::Code && (block.kind != Kind::Paragraph || isLeadIn(text));
    add(block);
    open.block = blocks_.size() - 1;
    constexpr size_t kDeepest = 24;
    if (mayHold && open_.size() < kDeepest) open_.push_back(std::move(open));
    return i + (isUnderlined ? 2 : 1);
  }

  size_t top() const { return open_.empty() ? kNone : open_.back().block; }

  template <typename Ends>
  void closeWhile(const Ends& ends) {
    while (!open_.empty() && ends(open_.back())) open_.pop_back();
  }

  bool leadsIn(const Open& open) const { return isLeadIn(blocks_[open.block].span.of(text_)); }

  /// `isLedInto` says that it is what a line with a colon announces: a list, a table or code.
  void closeForParagraph(const Line& line, bool isLedInto) {
    closeWhile([&](const Open& each) {
      if (each.takesParagraphs || (line.indent > each.indent && (each.isItem || each.label))) return false;
      // The lines directly below "Topping:" are its own.
      const bool isBelow = !line.followsBlank && !each.isItem && !each.label && !isLeadIn(line.span.of(text_));
      return !leadsIn(each) || !(isLedInto || isBelow || each.block + 1 == blocks_.size());
    });
  }

  void closeForLabel(const Label& label) {
    for (size_t i = open_.size(); i > 0 && open_[i - 1].level == 0; --i) {
      const std::optional<Label>& other = open_[i - 1].label;
      if (!other || other->shape != label.shape) continue;
      // A list that counts from 1 again is within the clause that leads into it.
      if (label.value > 1 || !leadsIn(open_.back())) open_.resize(i - 1);
      return;
    }
    // "Dear Ken:" leads into its first paragraph, and not into the clauses after that.
    closeWhile([&](const Open& each) {
      const bool isSpent = blocks_[each.block].kind == Kind::Paragraph && each.block + 1 < blocks_.size() &&
                           !label.name.starts_with('(');
      return isSpent || (each.isItem && !leadsIn(each));
    });
  }

  void add(const Block& block) {
    const std::string_view body = block.body().of(text_);
    if (block.kind == Kind::Code || body.size() <= mostTokens_ || estimateTokens(body) <= mostTokens_) {
      blocks_.push_back(block);
      return;
    }
    Block piece = block;
    for (const Span& sentence : unwrappedSentencesOf(body, mostTokens_, mostTokens_)) {
      const size_t start = block.bodyStart + sentence.start;
      if (piece.kind == Kind::Continuation) piece.span.start = piece.bodyStart = start;
      piece.span.end = start + sentence.size();
      blocks_.push_back(piece);
      piece = {Kind::Continuation, {}, 0, block.parent};
    }
  }

  std::string_view text_;
  size_t mostTokens_;
  std::vector<Line> lines_;
  Table lastWith_;  ///< by a label's place in its sequence, the last line that may have it
  std::vector<Open> open_;
  std::vector<Block> blocks_;
};

}  // namespace

std::vector<Block> blocksOf(std::string_view text, size_t mostTokens) { return Reader(text, mostTokens).read(); }

bool isLeadIn(std::string_view text) { return text.ends_with(':') || text.ends_with(":**") || text.ends_with("："); }

}  // namespace thoughtgraph::blocks

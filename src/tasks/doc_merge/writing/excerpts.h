#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "../outline.h"

namespace thoughtgraph::merging {

/// What a model is shown of the sources to write one section: at most one text for each source.
class Excerpts {
 public:
  /// The sources, whole.
  explicit Excerpts(const Sources& sources);
  /// Texts that stand for no `Sources`, each as a source of its own.
  explicit Excerpts(const Value& texts);
  /// The wording of each of a run of slots.
  Excerpts(const Outline& outline, Span slots, const Sources& sources);

  const Value& texts() const { return texts_; }
  std::vector<std::string_view> views() const;
  size_t sourceOf(size_t excerpt) const { return sources_[excerpt]; }
  /// Where a stretch of an excerpt stands in its source.
  Passage passageAt(size_t excerpt, Span span) const;
  /// What feedback calls an excerpt: its source's name, or its tag.
  const std::vector<std::string>& names() const { return names_; }

  /// Runs saved in format 1 allowed drafts to repeat and move text, so neither is a finding for them.
  bool isOfFormat1 = false;

  friend bool operator==(const Excerpts&, const Excerpts&) = default;

 private:
  /// A block: where it starts in its excerpt, and where it stands in its source.
  struct Piece {
    size_t start;
    Span original;

    friend bool operator==(const Piece&, const Piece&) = default;
  };

  void name(const Sources& sources);

  Value texts_;
  std::vector<size_t> sources_;
  std::vector<std::string> names_;
  std::vector<std::vector<Piece>> pieces_;  ///< none if the texts are whole
};

/// What an excerpt takes in a prompt, with its tags.
size_t tokensOfExcerpt(std::string_view text);

/// The runs of slots that a model is to write, each of at most `tokens`. A run has one parent, so the model can move
/// nothing under another heading. Without an instruction, only text on which sources differ needs writing.
std::vector<Span> sectionsOf(const Outline& outline, const Sources& sources, size_t tokens);

}  // namespace thoughtgraph::merging

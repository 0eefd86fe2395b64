#pragma once

#include <cstdint>
#include <string_view>

#include "../candidates/candidate.h"
#include "cues.h"

namespace thoughtgraph::reading {

/// From worst to best.
enum class Rank : uint8_t {
  Never,
  Remark,
  Draft,
  InProse,
  Echo,
  Table,  ///< an object laid out as a list or a table, which JSON in the same reply beats
  DescribedTable,
  SetOff,
  Step,
  DescribedInProse,
  Described,
  Answer,
};

/// A model works towards its answer, so the later of two drafts, steps or labelled answers wins. Of two candidates with
/// no cue, the first wins.
constexpr bool laterWins(Rank rank) {
  return rank == Rank::Draft || rank == Rank::DescribedTable || rank >= Rank::Step;
}

/// Says how strongly a reply offers each of its candidates as the answer.
class Ranker {
 public:
  /// `echoes` are the values that the prompt held.
  Ranker(std::string_view text, const Value::Array& echoes)
      : text_(text), echoes_(echoes), nextFence_(text.find("```")) {}

  /// Takes the candidates in order, since a value is judged by those before it too.
  Rank next(const Candidate& candidate);

  /// Whether the candidates so far end inside an example, or inside a case that the model made up.
  bool isInExample() const { return example_ != Example::None; }

 private:
  /// A candidate with what stands around it.
  struct Setting {
    const Candidate& candidate;
    Span span;
    std::string_view gap;   ///< back to the candidate before
    std::string_view lead;  ///< the clause that leads up to it
    std::string_view rest;  ///< what follows on its line
    bool sharesLine;        ///< with the candidate before
    bool setOff;            ///< it starts a line or follows a colon
    bool isEcho;
    bool isOwnInput;  ///< an echo, perhaps miscopied
  };

  /// How long the reply goes on about an example, whose results are not the answer.
  enum class Example : uint8_t { None, ToParagraphEnd, ToItsOutput };

  Setting settingOf(const Candidate& candidate) const;
  Label labelIn(const Setting& setting) const;
  bool isInFence(size_t at);
  bool isInProgram(const Setting& setting, Label label);
  bool isOperand(const Setting& setting) const;
  bool belongsToExample(const Setting& setting, Label label, bool inProgram);
  Rank rankOf(const Setting& setting, Label label) const;

  std::string_view text_;
  const Value::Array& echoes_;
  size_t nextFence_;
  bool inFence_ = false;
  Span previous_;
  Label previousLabel_ = Label::None;
  bool previousInProgram_ = false;
  Example example_ = Example::None;
  bool sawOwnInput_ = false;
  bool sawStep_ = false;
  bool explains_ = false;  ///< the reply has answered, and now says how
  Rank best_ = Rank::Never;
};

}  // namespace thoughtgraph::reading

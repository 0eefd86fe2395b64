#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "checked_draft.h"

namespace thoughtgraph::merging {

/// What a judge is asked about a finding.
enum class Question : uint8_t {
  IsStated,     ///< whether the draft says what a clause of the sources does
  IsSupported,  ///< whether the sources say what a clause of the draft does
  IsLeftOut,    ///< whether the instruction asks to leave a passage out
};

/// Code's findings on a draft, together with a judge's verdicts on them.
///
/// A draft's state has its text as `current`. Once it is `judged`, `yes` and `no` list the keys of the questions that a
/// judge answered so.
class Assessment {
 public:
  enum class Standing : uint8_t { Fault, Doubt, Cleared, LeftOut };

  struct Asked {
    Question question;
    std::string text;
    /// Made from the question's own words, so that a saved verdict can never be taken for that of another.
    double key() const;
  };

  Assessment(std::shared_ptr<const CheckedDraft> draft, const State& state, bool hasInstruction);

  const CheckedDraft& draft() const { return *draft_; }
  const std::vector<Finding>& findings() const { return draft_->findings.all; }
  Standing standingOf(size_t finding) const { return standings_[finding]; }
  size_t count(Standing standing) const;

  /// What a judge could still settle, each question once.
  std::vector<Asked> openQuestions() const;

  /// For choosing between drafts: the lower the better.
  double weight() const;

  /// What to put right, in at most this many tokens of a prompt.
  std::string feedback(size_t tokens) const;

  /// The words that a finding is about, quoted with those around them.
  std::string originalOf(const Finding& finding) const;
  std::string writtenOf(const Finding& finding) const;

 private:
  Finding::Weight weightOf(const Finding& finding) const;
  std::vector<Asked> questionsOn(const Finding& finding) const;
  std::string faultIn(size_t index) const;

  std::shared_ptr<const CheckedDraft> draft_;
  bool hasInstruction_;
  std::vector<Standing> standings_;
};

bool isLoss(const Finding& finding);

}  // namespace thoughtgraph::merging

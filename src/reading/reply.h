#pragma once

#include <string>
#include <string_view>

#include "../core/limits.h"
#include "../core/text.h"
#include "clean/clean_text.h"
#include "found.h"
#include "reasoning/reasoning.h"

namespace thoughtgraph::reading {

/// A reply after the stages that all readers share, and the way back from a place in it to a finding.
class Reply {
 public:
  explicit Reply(std::string_view reply, std::string_view answerTag = {})
      : tooLong_(reply.size() > limits::kReplyBytes),
        clean_(tooLong_ ? reply.substr(0, 0) : reply),
        reasoning_(setReasoningAside(clean_, answerTag)) {}

  const CleanText& clean() const { return clean_; }
  std::string_view text() const { return clean_.text(); }

  /// `span` is in the clean text, and `notes` have no span yet.
  template <typename T>
  Found<T> found(T value, Span span, Notes notes = {}) const {
    const Span written = clean_.inReply(span);
    for (Note& note : notes) note.span = written;
    if (!reasoning_.blocks.empty()) {
      notes.insert(notes.begin(), {"reasoning_skipped", "The model's reasoning was set aside.",
                                   clean_.inReply(reasoning_.blocks.front())});
    }
    return {std::move(value), written, std::move(notes)};
  }

  /// For a reply such as "They have nothing in common."
  Found<Value> emptyInWords(Value empty) const {
    return found(std::move(empty), spanOf(trim(text()), text()),
                 {{"reshaped", "The reply says in words that there is nothing to list."}});
  }

  /// `what` is the kind of answer, as in "list of numbers".
  template <typename T>
  Found<T> missing(const std::string& what) const {
    if (tooLong_) return Found<T>::nothing("The reply is longer than the limit of 8 MB.");
    if (reasoning_.neverCloses) {
      return cutOff<T>("The reply ends inside the model's reasoning.", reasoning_.blocks.back());
    }
    return Found<T>::nothing("The reply holds no " + what + ".");
  }

  template <typename T>
  Found<T> cutOff(std::string message, Span span) const {
    return {std::nullopt, {}, {{"truncated", std::move(message), clean_.inReply(span)}}};
  }

 private:
  bool tooLong_;
  CleanText clean_;
  Reasoning reasoning_;
};

}  // namespace thoughtgraph::reading

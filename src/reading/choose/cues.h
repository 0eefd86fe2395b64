#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// What a reply's own words say of the values in it.
namespace thoughtgraph::reading {

/// Text as lower-case words with one space around each, for finding phrases whole.
class Words {
 public:
  explicit Words(std::string_view text);

  /// `phrases` are separated by "|". One that ends in "*" is the start of a word.
  bool mention(std::string_view phrases) const;
  bool endWith(std::string_view phrases) const;
  bool empty() const { return words_.size() == 1; }
  std::string_view text() const { return words_; }

 private:
  std::string words_ = " ";
};

/// What the words that lead up to a value call it.
enum class Label : uint8_t {
  None,
  Example,
  Input,
  Piece,  ///< a part of the work, or a fault: "Piece 2", "Missing"
  Remark,
  Draft,
  Step,       ///< one numbered state of the work
  Described,  ///< "the sorted list"
  Answer,     ///< "Output", "the corrected list"
};

Label labelOf(const Words& lead);

/// Whether the words are a name, such as "Sorted piece 2", and not a phrase that only holds one.
bool isName(const Words& lead);

/// Whether a sentence goes on with the thing that it speaks of: "the result is", "which gives".
bool leadsToValue(const Words& lead);

/// The clause that leads up to `at`: on its line, or else at the end of the line above. It starts no earlier than
/// `from`, the end of the value before.
std::string_view leadOf(std::string_view text, size_t from, size_t at);

/// Whether the words take back what came before them.
bool retracts(const Words& words);

/// Whether the text holds a heading such as "Explanation:" or "Here is how:".
bool opensExplanation(std::string_view text);

/// Whether the words head remarks on an answer: "Notes", "Summary", "Not counted".
bool opensRemarks(const Words& heading);

/// Whether the reply declines, or asks for more, in place of an answer.
bool isRefusal(std::string_view text);

/// Whether the reply says that there is nothing to list.
bool saysEmpty(std::string_view text);

}  // namespace thoughtgraph::reading

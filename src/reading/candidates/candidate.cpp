#include "candidate.h"

#include <array>

namespace thoughtgraph::reading {

Notes Repairs::notes(Span span) const {
  struct Wording {
    Repair repair;
    const char* code;
    const char* message;
  };
  static constexpr auto kWordings = std::to_array<Wording>({
      {Repair::Quotes, "syntax_repaired", "Quotes were missing, unescaped or of another kind."},
      {Repair::BareWord, "syntax_repaired", "A string had no quotes."},
      {Repair::Comment, "syntax_repaired", "A comment was passed over."},
      {Repair::Comma, "syntax_repaired", "A comma was missing or left over."},
      {Repair::LineBreak, "syntax_repaired", "A string held a raw line break."},
      {Repair::Braces, "syntax_repaired", "Braces were doubled, missing or of another kind."},
      {Repair::Sum, "syntax_repaired", "A number was left as a sum, and was added up."},
      {Repair::Thousands, "syntax_repaired", "Commas with no space after them were read as thousands separators."},
      {Repair::NumberAsText, "syntax_repaired", "A number was written as text."},
      {Repair::RepeatedKey, "syntax_repaired", "A key was repeated; its last value was taken."},
      {Repair::Literal, "syntax_repaired", "True, false or null was spelled another way."},
      {Repair::Wrapper, "reshaped", "The answer was taken out of the object or array around it."},
      {Repair::Layout, "reshaped", "The answer was laid out as prose, a list or a table."},
      {Repair::KeyName, "reshaped", "The parts were named another way."},
      {Repair::StrayKey, "unexpected_key", "A key that is no part of the answer was passed over."},
      {Repair::Digits, "digits_kept", "A number was kept as text, with its digits as written."},
      {Repair::Rounded, "number_rounded", "A number has more digits than can be held exactly, and may be rounded."},
      {Repair::Spelling, "reshaped", "A key or a choice was spelled another way."},
      {Repair::Bare, "reshaped", "A value came without the object around it."},
      {Repair::Renamed, "reshaped", "The only property came under another name."},
      {Repair::NullMember, "reshaped", "An optional property was null, and was left out."},
  });
  Notes notes;
  for (const auto& [repair, code, message] : kWordings) {
    if (has(repair)) notes.push_back({code, message, span});
  }
  return notes;
}

}  // namespace thoughtgraph::reading

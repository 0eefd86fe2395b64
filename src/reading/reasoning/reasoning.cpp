#include "reasoning.h"

#include <array>

#include "../clean/scan.h"
#include "../clean/tags.h"

namespace thoughtgraph::reading {
namespace {

enum class Role { Opens, Closes, Noise, NextTurn };

struct Marker {
  Role role;
  Span span;
};

struct Spelling {
  std::string_view text;
  Role role;
};

// Where one spelling starts another, the longer stands first.
constexpr auto kSpellings = std::to_array<Spelling>({
    {"<|channel|>analysis", Role::Opens},
    {"<|channel|>commentary", Role::Opens},
    {"<|channel|>final", Role::Closes},
    {"<|start|>assistant", Role::Noise},
    {"<|im_start|>assistant", Role::Noise},
    {"<|start|>user", Role::NextTurn},
    {"<|im_start|>user", Role::NextTurn},
    {"<|start_header_id|>user", Role::NextTurn},
    {"<|user|>", Role::NextTurn},
    {"<start_of_turn>user", Role::NextTurn},
    {"[inst]", Role::NextTurn},
    {"<|constrain|>json", Role::Noise},
    {"<|channel>thought", Role::Opens},
    {"<channel|>", Role::Closes},
    {"<|begin_of_thought|>", Role::Opens},
    {"<|end_of_thought|>", Role::Closes},
    {"<|start_thinking|>", Role::Opens},
    {"<|end_thinking|>", Role::Closes},
    {"<|think|>", Role::Opens},
    {"<|/think|>", Role::Closes},
    {"<end_of_turn>", Role::Noise},
    {"<details type=\"reasoning\"", Role::Opens},
    {"<details>\n<summary>th", Role::Opens},
    {"<details><summary>th", Role::Opens},
    {"[think]", Role::Opens},
    {"[/think]", Role::Closes},
    {"[start thinking]", Role::Opens},
    {"[end thinking]", Role::Closes},
    {"[begin final response]", Role::Closes},
    {"[end final response]", Role::Noise},
    {"◁think▷", Role::Opens},
    {"◁/think▷", Role::Closes},
    {"here is my thought process:", Role::Opens},
    {"here is my response:", Role::Closes},
    {"...done thinking.", Role::Closes},
    {"assistantfinal", Role::Closes},
});

bool isReasoningTag(std::string_view name) {
  return isWordAmong(name,
                     " think thinking thought thoughts reasoning reason scratchpad reflection analysis seed:think "
                     "mm:think inner_monologue ");
}

std::optional<Marker> markerAt(std::string_view text, size_t at, bool inReasoning) {
  const std::string_view near = text.substr(at, 48);
  const char third = toLower(byteAt(near, 2));
  for (const auto& [spelling, role] : kSpellings) {
    if (third == spelling[2] && startsWithIgnoringCase(near, spelling)) {
      return Marker{role, {at, at + spelling.size()}};
    }
  }
  if (near[0] != '<') return std::nullopt;
  if (const size_t close = near.find("|>", 2); near.starts_with("<|") && close != kNowhere) {
    return Marker{Role::Noise, {at, at + close + 2}};
  }
  const auto tag = tagAt(text, at);
  if (!tag) return std::nullopt;
  if (isReasoningTag(tag->name)) return Marker{tag->closing ? Role::Closes : Role::Opens, tag->span};
  if (inReasoning && tag->closing && tag->name == "details") return Marker{Role::Closes, tag->span};
  if (tag->closing && tag->name == "s") return Marker{Role::Noise, tag->span};
  return std::nullopt;
}

bool mayStartMarker(std::string_view text, size_t at) {
  const char c = text[at];
  return c == '<' || c == '\xE2' || (c == '[' && !isDigit(byteAt(text, at + 1))) ||
         (c == 'a' && byteAt(text, at + 9) == 'f') || (isAnyOf(c, "H.") && (at == 0 || text[at - 1] == '\n'));
}

/// A marker in `code` or in quotes is being talked about.
bool isMentioned(const CleanText& clean, Span span) {
  const Span written = clean.inReply(span);
  const char opener = byteAt(clean.reply(), written.start - 1);
  return isAnyOf(opener, "`\"") && opener == byteAt(clean.reply(), written.end);
}

/// The end of the tagged answer that starts at `from`, or `from` if none does. Markers inside it are only text.
size_t endOfLeadingAnswer(std::string_view text, size_t from, std::string_view answerTag) {
  const auto tag = answerTag.empty() ? std::nullopt : tagAt(text, skipWhile(text, from, isGap));
  if (!tag || tag->closing || !tag->isNamed(answerTag)) return from;
  for (size_t at = text.find("</", from); at != kNowhere; at = text.find("</", at + 1)) {
    const auto closer = tagAt(text, at);
    if (closer && closer->isNamed(answerTag)) return closer->span.end;
  }
  return text.size();
}

}  // namespace

Reasoning setReasoningAside(CleanText& clean, std::string_view answerTag) {
  const std::string_view text = clean.text();
  Reasoning reasoning;
  size_t open = kNowhere;
  bool opensLine = false;
  const size_t surelyAnswers = answerTag.empty() ? text.size() : text.rfind("</think>") + 1;
  const size_t firstByte = skipWhile(text, 0, isGap);
  for (size_t at = endOfLeadingAnswer(text, 0, answerTag); at < text.size(); ++at) {
    // Skip a later tagged answer too, unless it may lie in reasoning that the chat template opened.
    if (text[at] == '<' && open == kNowhere && at >= surelyAnswers && startsLine(text, at)) {
      if (const size_t end = endOfLeadingAnswer(text, at, answerTag); end > at) {
        at = end - 1;
        continue;
      }
    }
    const auto marker = mayStartMarker(text, at) ? markerAt(text, at, open != kNowhere) : std::nullopt;
    if (!marker || isMentioned(clean, marker->span)) continue;
    at = marker->span.end - 1;
    if (marker->role == Role::NextTurn && open == kNowhere && marker->span.start > firstByte) {
      // The model has answered, and goes on to write the user's part.
      clean.blank({marker->span.start, text.size()});
      break;
    }
    if (marker->role == Role::Noise || marker->role == Role::NextTurn) {
      clean.blank(marker->span);
    } else if (marker->role == Role::Closes) {
      // Chat templates write the opening marker themselves, so a lone closing one ends all that came before.
      const size_t lastEnd = reasoning.blocks.empty() ? 0 : reasoning.blocks.back().end;
      reasoning.blocks.push_back({open == kNowhere ? lastEnd : open, marker->span.end});
      open = kNowhere;
      at = endOfLeadingAnswer(text, marker->span.end, answerTag) - 1;
    } else if (open == kNowhere) {
      open = marker->span.start;
      opensLine = startsLine(text, open) || (!reasoning.blocks.empty() && reasoning.blocks.back().end == open);
    }
  }
  if (open != kNowhere && opensLine) {
    reasoning.blocks.push_back({open, text.size()});
    reasoning.neverCloses = true;
  }
  for (const Span& block : reasoning.blocks) clean.blank(block);
  return reasoning;
}

}  // namespace thoughtgraph::reading

#include <algorithm>
#include <unordered_set>

#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../text/blocks/blocks.h"
#include "../../text/blocks/labels.h"
#include "../../text/blocks/lines.h"
#include "../../text/prose/hash.h"
#include "../../text/sentences.h"
#include "judge/simulation.h"
#include "task.h"

namespace thoughtgraph {
namespace {

using Lines = std::vector<std::string>;

void addLines(Lines& lines, std::string_view text) {
  for (const std::string_view line : split(text, '\n')) {
    if (!trim(line).empty()) lines.emplace_back(trim(line));
  }
}

/// The line without the sentences that an earlier text has. `said` gives the first text to have each.
std::string withoutSaid(std::string_view line, size_t text, prose::Table& said) {
  const auto label = blocks::labelAt(line);
  const std::string_view body = line.substr(label ? label->size : blocks::bulletSize(line));
  std::vector<std::string> fresh;
  const std::vector<Span> sentences = sentencesOf(body);
  for (const Span& span : sentences) {
    const std::string_view sentence = span.of(body);
    const bool isWhole = isUpper(sentence.front()) && sentence.ends_with('.') && std::ranges::count(sentence, ' ') >= 2;
    if (!isWhole || said.emplace(prose::hashOf(sentence), text).first->second == text) fresh.emplace_back(sentence);
  }
  if (fresh.size() == sentences.size()) return std::string(line);
  return fresh.empty() ? "" : std::string(line.substr(0, line.size() - body.size())) + join(fresh, " ");
}

/// The keys of the lines that are headings or lead into a list.
prose::Table headingsIn(std::string_view text) {
  prose::Table headings;
  for (const blocks::Block& block : blocks::blocksOf(text)) {
    const std::string_view line = block.span.of(text);
    if (block.kind == blocks::Block::Kind::Heading || blocks::isLeadIn(line)) headings.emplace(prose::hashOf(line), 0);
  }
  return headings;
}

/// The distinct lines of <Doc1>, <Doc2> and so on. A line with a digit stays as often as any one text has it. If
/// `isCareful`, each line also stays under its heading, and no sentence is said twice.
Lines linesIn(const Simulation& model, const std::string& tag, bool isCareful = true) {
  std::vector<Lines> sections;
  prose::Table sectionUnder;
  prose::Table said;
  prose::Table kept;
  for (size_t i = 1; i == 1 || model.hasTag(tag + std::to_string(i)); ++i) {
    const std::string text = model.tag(tag + std::to_string(i));
    const prose::Table headings = isCareful ? headingsIn(text) : prose::Table();
    Lines own;
    addLines(own, text);
    prose::Table seen;
    size_t section = sections.size();
    sections.emplace_back();
    for (std::string& line : own) {
      const prose::Hash hash = prose::hashOf(line);
      const size_t copy = std::ranges::any_of(line, isDigit) || headings.contains(hash) ? ++seen[hash] : 1;
      if (headings.contains(hash)) {
        section = sectionUnder.emplace(prose::mixed(hash, copy), sections.size()).first->second;
        sections.emplace_back();
      }
      if (copy <= kept[hash]) continue;
      kept[hash] = copy;
      if (isCareful && !headings.contains(hash)) line = withoutSaid(line, i, said);
      if (!line.empty()) sections[section].push_back(std::move(line));
    }
  }
  Lines lines;
  for (const Lines& section : sections) lines.insert(lines.end(), section.begin(), section.end());
  return lines;
}

Lines distinct(Lines lines) {
  std::unordered_set<std::string> seen;
  std::erase_if(lines, [&](const std::string& line) { return !seen.insert(line).second; });
  return lines;
}

/// The lines, but for those that it drops by mistake.
std::string merged(Simulation& model, Lines lines) {
  for (size_t left = model.mistakes(lines.size()); left > 0 && lines.size() > 1; --left)
    lines[1 + model.random.below(lines.size() - 1)].clear();
  std::erase(lines, "");
  return tagged("Merged", join(lines, "\n"));
}

Lines draftOf(const Simulation& model) {
  Lines lines;
  addLines(lines, model.tag("S"));
  return lines;
}

size_t linesLost(Simulation& model) {
  const Lines draft = draftOf(model);
  const std::unordered_set<std::string> kept(draft.begin(), draft.end());
  return static_cast<size_t>(std::ranges::count_if(distinct(linesIn(model, "Doc")),
                                                   [&](const std::string& line) { return !kept.contains(line); }));
}

std::string rated(Simulation& model) {
  const Lines draft = draftOf(model);
  const auto rating = [&](const std::string& tag, size_t faults) {
    return "<" + tag + ">" + std::to_string(10 - std::min<size_t>(9, faults + model.mistakes(1))) + "</" + tag + ">";
  };
  const std::string redundancy = rating("Redundancy", draft.size() - distinct(draft).size());
  return redundancy + " " + rating("Retained", linesLost(model));
}

}  // namespace

std::optional<std::string> simulateDocMerge(Simulation& model) {
  for (const char* wording : {"doc_merge/merge", "doc_merge/merge_in_steps", "doc_merge/improve",
                              "doc_merge/combine_drafts", "doc_merge/merge_section", "doc_merge/repair_section"}) {
    if (model.asks(wording)) return merged(model, linesIn(model, "Doc"));
  }
  // A saved run may wait with the first release's wording, which began with the same sentence.
  for (const char* wording : {"doc_merge/merge_section", "doc_merge/repair_section"}) {
    const std::string_view text = promptWording(wording);
    if (model.prompt().starts_with(text.substr(0, text.find('.')))) return merged(model, linesIn(model, "Doc", false));
  }
  if (auto verdicts = merging::simulateJudge(model)) return verdicts;
  if (model.asks("doc_merge/combine_parts")) return merged(model, linesIn(model, "S"));
  if (model.asks("doc_merge/score")) return rated(model);
  return model.judge("doc_merge/rule", linesLost);
}

}  // namespace thoughtgraph

// A section's state has its `documents`, their `sources`, its `section` and the number of `sections`. Sections that
// needed no model were not saved, and the splitter may have changed since, so the join finds them in the documents.
#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "../../core/limits.h"
#include "../../core/text.h"
#include "../../text/sentences.h"
#include "../doc_merge/task.h"
#include "../doc_merge/writing/account.h"
#include "../doc_merge/writing/draft_checks.h"
#include "format_1.h"
#include "merge_sections.h"

namespace thoughtgraph::format_1 {
namespace {

Selection split(const State& whole, size_t tokens) {
  const std::vector<Section> sections = sectionsOf(whole["documents"], tokens);
  Selection parts;
  for (size_t i = 0; i < sections.size(); ++i) {
    if (sections.size() > 1 && sections[i].excerpts.size() == 1) continue;
    parts.states.push_back(whole.with({{"documents", sections[i].excerpts},
                                       {"sources", sections[i].sources},
                                       {"section", i},
                                       {"sections", sections.size()}}));
  }
  return parts;
}

class Joiner {
 public:
  explicit Joiner(const States& states)
      : documents_(states.front()["documents"]), sectionsWith_(documents_.items().size()) {
    const size_t count = states.size() > 1 ? Field(states[1], "state")["sections"].integer(1, limits::kRequests) : 0;
    merged_.resize(count);
    before_.resize(count + 1);
    for (size_t i = states.size() - 1; i > 0; --i) {
      const size_t section = indexIn(states[i], "section", count);
      merged_[section] = states[i]["current"].text();
      const std::vector<Field> sources = Field(states[i], "state")["sources"].items();
      for (size_t k = 0; k < sources.size(); ++k) {
        const std::string_view excerpt = states[i]["documents"].items().at(k).text();
        auto& sections = sectionsWith_.at(sources[k].integer(0, kAnyCount));
        for (const Span& sentence : sentencesOf(excerpt)) sections[sentence.of(excerpt)].push_back(section);
      }
    }
  }

  std::string join() {
    for (size_t source = 0; source < sectionsWith_.size(); ++source) placeRestOf(source);
    std::vector<std::string> texts;
    for (size_t i = 0; i < before_.size(); ++i) {
      texts.insert(texts.end(), before_[i].begin(), before_[i].end());
      if (i < merged_.size() && !merged_[i].empty()) texts.push_back(merged_[i]);
    }
    return thoughtgraph::join(texts, "\n\n");
  }

 private:
  /// Each stretch that no merged section holds goes before the section that holds what follows it, or else at the end.
  void placeRestOf(size_t source) {
    const std::string_view text = documents_.items()[source].text();
    std::optional<Span> stretch;
    const auto placeBefore = [&](size_t section) {
      if (stretch) add(std::exchange(stretch, {})->of(text), before_[section]);
    };
    for (const Span& sentence : sentencesOf(text)) {
      std::vector<size_t>& sections = sectionsWith_[source][sentence.of(text)];
      if (sections.empty()) {
        stretch = Span{stretch ? stretch->start : sentence.start, sentence.end};
      } else {
        placeBefore(sections.back());
        sections.pop_back();
      }
    }
    placeBefore(merged_.size());
    for (const Span& sentence : sentencesOf(text)) earlier_.insert(sentence.of(text));
  }

  /// Without the paragraphs that an earlier document has too, which were in no section.
  void add(std::string_view stretch, std::vector<std::string>& texts) const {
    constexpr ptrdiff_t kFewestSpacesInCopy = 7;
    for (size_t start = 0; start < stretch.size();) {
      const size_t end = std::min(stretch.find("\n\n", start), stretch.size());
      const std::string_view paragraph = trim(stretch.substr(start, end - start));
      const auto isKnown = [&](Span sentence) { return earlier_.contains(sentence.of(paragraph)); };
      const bool isCopy = std::ranges::count(paragraph, ' ') >= kFewestSpacesInCopy &&
                          std::ranges::all_of(sentencesOf(paragraph), isKnown);
      if (!paragraph.empty() && !isCopy) texts.emplace_back(paragraph);
      start = end + 2;
    }
  }

  Value documents_;
  /// For each source and each of its sentences, the merged sections that hold it, the last first.
  std::vector<std::unordered_map<std::string_view, std::vector<size_t>>> sectionsWith_;
  std::unordered_set<std::string_view> earlier_;
  std::vector<std::string> merged_;
  std::vector<std::vector<std::string>> before_;
};

}  // namespace

Task planDocMerge(const Problem& problem) {
  Task task = planPaperDocMerge(problem);
  if (problem.method.text() != "auto") return task;
  const merging::TokenBudget room(problem);
  const auto excerptsOf = [](const State& state) {
    merging::Excerpts excerpts(state["documents"]);
    excerpts.isOfFormat1 = true;
    return excerpts;
  };
  task.conclude = [sources = merging::Sources(problem.input)](const States& states) {
    return merging::concludeMerge(sources, states.empty() ? "" : states.front()["current"].text(), true);
  };
  merging::addDraftChecks(task, room, excerptsOf, merging::assessorOf(excerptsOf, false));
  task.selectors["split"] = [room](const States& states) { return split(states.front(), room.sources); };
  task.selectors["join"] = [](const States& states) {
    return Selection{{states.front().with({{"current", Joiner(states).join()}})}};
  };
  return task;
}

}  // namespace thoughtgraph::format_1

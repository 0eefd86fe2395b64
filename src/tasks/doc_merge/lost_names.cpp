#include "lost_names.h"

#include "../../core/text.h"

namespace thoughtgraph::merging {

void addLostNames(const Comparison& comparison, std::vector<Finding>& findings) {
  const Clauses& sources = comparison.sources;
  Table reported;
  for (size_t clause = 0; clause < sources.size(); ++clause) {
    const Span names = sources[clause].names;
    for (size_t i = names.start; i < names.end;) {
      Span span = sources.names[i].span;
      Hash name = sources[clause].text;
      const std::string_view text = sources.texts[sources[clause].text];
      const auto goesOn = [&](size_t start) {
        return start <= span.end + 1 || Span{span.end, start}.of(text) == " of ";
      };
      bool isLost = false;
      bool hasCommonWord = false;
      for (; i < names.end && goesOn(sources.names[i].span.start); ++i) {
        const uint32_t stem = sources.names[i].stem;
        span.end = sources.names[i].span.end;
        name = prose::mixed(name, stem);
        hasCommonWord |= sources.commonWords.contains(stem);
        isLost |= sources.names[i].span.size() > 1 && !sources.commonWords.contains(stem) &&
                  !comparison.answerIndex.has(stem) && !comparison.answer.commonWords.contains(stem);
      }
      // "Governing Law:", "[Effective Date]".
      const bool isLabel = hasCommonWord && span.end < text.size() && contains(":]", text[span.end]);
      if (isLost && !isLabel && reported.emplace(name, 0).second)
        findings.push_back({Finding::Kind::LostName, Finding::Weight::Doubt, clause, span});
    }
  }
}

}  // namespace thoughtgraph::merging

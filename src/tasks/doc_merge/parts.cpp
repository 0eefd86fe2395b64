#include "parts.h"

#include <algorithm>
#include <numeric>

#include "../../core/order.h"
#include "../../core/prompt.h"
#include "../../core/text.h"

namespace thoughtgraph {

std::vector<size_t> coveredDocuments(const Field& state) {
  const size_t count = state["documents"].items().size();
  if (count == 0) state["documents"].fail("is empty; it must hold at least one document");
  std::vector<size_t> indices;
  for (const Field& part : state["parts"].orElse(Value::array()).items()) indices.push_back(part.integer(0, count - 1));
  if (indices.empty()) {
    indices.resize(count);
    std::iota(indices.begin(), indices.end(), size_t{0});
  }
  stableSort(indices, std::less());
  indices.erase(std::ranges::unique(indices).begin(), indices.end());
  return indices;
}

bool coversAllDocuments(const Field& state) {
  return coveredDocuments(state).size() == state.value()["documents"].items().size();
}

std::string kindLine(const Field& kind) {
  return kind.present() ? "Kind of document: " + inlined(kind.text()) + "\n" : "";
}

std::string sourceBlocks(const Field& kind, const std::vector<std::string>& texts,
                         const std::vector<std::string>& names) {
  std::vector<std::string> blocks;
  blocks.reserve(texts.size());
  for (size_t i = 0; i < texts.size(); ++i) {
    const std::string tag = "Doc" + std::to_string(i + 1);
    const bool isNamed = !names[i].empty() && names[i] != tag;
    blocks.push_back((isNamed ? "Name: " + inlined(names[i]) + "\n" : "") + tagged(tag, texts[i]));
  }
  return kindLine(kind) + "Sources: " + std::to_string(blocks.size()) + "\n\n" + join(blocks, "\n\n");
}

std::string scopeLine(bool isOneOfSeveral) {
  return isOneOfSeveral ? std::string(promptWording("doc_merge/excerpts")) + "\n" : "";
}

}  // namespace thoughtgraph

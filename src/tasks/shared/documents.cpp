#include "documents.h"

#include <algorithm>

#include "../../core/text.h"
#include "../../core/unicode.h"
#include "../../text/prose/hash.h"

namespace thoughtgraph {
namespace {

void checkPages(const Field& pages, std::string_view text) {
  if (!pages.present()) return;
  const size_t length = utf16Length(text);
  size_t last = 0;
  for (const Field& start : pages.items()) last = start.integer(last, length);
}

/// A name stands in a merge's conflict markers, whose own signs it must not hold.
std::string plainName(std::string_view name) {
  constexpr size_t kLongestName = 120;
  std::string plain = excerpt(name, kLongestName);
  for (char& c : plain) c = c == '[' ? '(' : c == ']' ? ')' : c == '|' ? '/' : c;
  return plain;
}

}  // namespace

Documents::Documents(const Field& documents) : documents_(documents.value()) {
  Value::Array texts;
  prose::Table uses;
  for (const Field& document : documents.items()) {
    const bool isNamed = document.value().isObject();
    if (isNamed) document.allowOnly({"name", "text", "pages"});
    const Field text = isNamed ? document["text"] : document;
    const std::string& content = text.text();
    if (isNamed) checkPages(document["pages"], content);
    texts.push_back(text.value());
    names_.push_back(isNamed ? plainName(document["name"].orElse("").text()) : "");
    ++uses[prose::hashOf(names_.back())];
  }
  // Versions of a file often have one name.
  for (size_t i = 0; i < names_.size(); ++i) {
    if (isNamed(i) && uses[prose::hashOf(names_[i])] > 1) names_[i] += " (" + std::to_string(i + 1) + ")";
  }
  texts_ = std::move(texts);
  for (const Value& each : texts_.items()) offsets_.emplace_back(each.text());
}

std::string Documents::name(size_t source) const {
  return isNamed(source) ? names_[source] : "document " + std::to_string(source + 1);
}

Span Documents::inUnits(const Passage& passage) const { return offsets_[passage.source](passage.span); }

size_t Documents::pageOf(const Passage& passage) const {
  const Value::Array& starts = documents_.items()[passage.source]["pages"].items();
  if (starts.empty()) return 0;
  const auto next = std::ranges::upper_bound(starts, static_cast<double>(inUnits(passage).start), {}, &Value::number);
  return std::max<size_t>(1, static_cast<size_t>(next - starts.begin()));
}

}  // namespace thoughtgraph

#include "sources.h"

#include <algorithm>

#include "../../core/text.h"
#include "../../core/unicode.h"
#include "../../text/prose/hash.h"

namespace thoughtgraph::merging {
namespace {

const Value& checkedText(const Field& text) {
  if (trim(text.text()).empty()) text.fail("is empty");
  return text.value();
}

void checkPages(const Field& pages, std::string_view text) {
  if (!pages.present()) return;
  const size_t length = utf16Length(text);
  size_t last = 0;
  for (const Field& start : pages.items()) last = start.integer(last, length);
}

/// A name stands in conflict markers, whose own signs it must not hold.
std::string plainName(std::string_view name) {
  constexpr size_t kLongestName = 120;
  std::string plain = excerpt(name, kLongestName);
  for (char& c : plain) c = c == '[' ? '(' : c == ']' ? ')' : c == '|' ? '/' : c;
  return plain;
}

}  // namespace

Sources::Sources(const Field& input) : documents_(input["documents"].value()) {
  const std::vector<Field> documents = input["documents"].items();
  if (documents.empty()) input["documents"].fail("is empty; it must hold the documents to merge");
  Value::Array texts;
  prose::Table uses;
  for (const Field& document : documents) {
    const bool isNamed = document.value().isObject();
    if (isNamed) document.allowOnly({"name", "text", "pages"});
    texts.push_back(checkedText(isNamed ? document["text"] : document));
    if (isNamed) checkPages(document["pages"], texts.back().text());
    names_.push_back(isNamed ? plainName(document["name"].orElse("").text()) : "");
    ++uses[prose::hashOf(names_.back())];
  }
  // Versions of a file often have one name.
  for (size_t i = 0; i < names_.size(); ++i) {
    if (isNamed(i) && uses[prose::hashOf(names_[i])] > 1) names_[i] += " (" + std::to_string(i + 1) + ")";
  }
  texts_ = std::move(texts);
  for (const Value& each : texts_.items()) offsets_.emplace_back(each.text());
  if (input["kind"].present()) kind = input["kind"].text();
  instruction = trim(input["instruction"].orElse("").text());
  if (input["prefer"].present())
    prefer = input["prefer"].oneOf({"first", "last"}) == "first" ? Preference::First : Preference::Last;
}

std::string Sources::name(size_t source) const {
  return isNamed(source) ? names_[source] : "document " + std::to_string(source + 1);
}

Span Sources::inUnits(const Passage& passage) const { return offsets_[passage.source](passage.span); }

size_t Sources::pageOf(const Passage& passage) const {
  const Value::Array& starts = documents_.items()[passage.source]["pages"].items();
  if (starts.empty()) return 0;
  const auto next = std::ranges::upper_bound(starts, static_cast<double>(inUnits(passage).start), {}, &Value::number);
  return std::max<size_t>(1, static_cast<size_t>(next - starts.begin()));
}

}  // namespace thoughtgraph::merging

#include "sources.h"

#include <algorithm>
#include <string>

#include "../../../core/unicode.h"

namespace thoughtgraph::merging::review {
namespace {

constexpr size_t kStride = 64;

bool isContinuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

/// The index of the last that is at most `value`. The first must be.
size_t lastUpTo(const std::vector<size_t>& ascending, size_t value) {
  return static_cast<size_t>(std::ranges::upper_bound(ascending, value) - ascending.begin()) - 1;
}

}  // namespace

MeasuredText::MeasuredText(std::string_view text) : text_(text), offsets_(text), length_(utf16Length(text)) {
  for (size_t at = 0; at <= text.size(); at += kStride) units_.push_back(offsets_({0, at}).end);
}

size_t MeasuredText::byteAt(size_t unit, const Field& span) const {
  const size_t stride = lastUpTo(units_, unit);
  size_t at = stride * kStride;
  size_t units = units_[stride];
  for (; at < text_.size() && (units < unit || isContinuation(text_[at])); ++at)
    units += utf16Length(text_.substr(at, 1));
  if (units != unit) span.fail("cuts a character in two");
  return at;
}

Span MeasuredText::read(const Field& span) const {
  const size_t start = span["start"].integer(0, length_);
  return {byteAt(start, span), byteAt(span["end"].integer(start, length_), span)};
}

Sources::Sources(const Field& documents) : documents_(documents.value()) {
  documents.requireWithinInputLimit();
  size_t start = 0;
  for (const Field& document : documents.items()) {
    const bool isNamed = document.value().isObject();
    if (isNamed) document["pages"].orElse(Value::array()).numbers();
    texts_.emplace_back((isNamed ? document["text"] : document).text());
    starts_.push_back(start);
    start += texts_.back().text().size() + 1;
  }
}

size_t Sources::sourceOf(Span passage) const { return lastUpTo(starts_, passage.start); }

Span Sources::inSource(Span passage) const {
  const size_t start = starts_[sourceOf(passage)];
  return {passage.start - start, passage.end - start};
}

size_t Sources::readSource(const Field& source) const {
  if (texts_.empty()) source.fail("names a document, but there are none");
  return source.integer(0, texts_.size() - 1);
}

Span Sources::read(const Field& passage) const {
  const size_t source = readSource(passage["source"]);
  if (passage["span"].present() || !passage["text"].present())
    return passageAt(source, texts_[source].read(passage["span"]));
  const std::string& words = passage.value()["text"].text();
  const size_t start = text(source).find(passage["text"].text());
  if (start == std::string_view::npos) passage["text"].fail("is not in documents[" + std::to_string(source) + "]");
  return passageAt(source, {start, start + words.size()});
}

Value Sources::write(Span passage) const {
  const size_t source = sourceOf(passage);
  const Value span = texts_[source].write(inSource(passage));
  const Value::Array& pages = documents_.items()[source]["pages"].items();
  const auto next = std::ranges::upper_bound(pages, span["start"].number(), {}, &Value::number);
  const Value fields = Value::object({{"source", source}, {"span", span}});
  return next == pages.begin() ? fields : fields.with({{"page", next - pages.begin()}});
}

SpanSet::SpanSet(std::vector<Span> spans) {
  std::vector<size_t> starts;
  starts.reserve(spans.size());
  for (const Span& span : spans) starts.push_back(span.start);
  for (const size_t i : ascending(starts)) {
    if (!spans_.empty() && spans[i].start < spans_.back().end) {
      spans_.back().end = std::max(spans_.back().end, spans[i].end);
    } else if (spans[i].size() > 0) {
      spans_.push_back(spans[i]);
    }
  }
}

size_t SpanSet::firstAfter(size_t at) const {
  return static_cast<size_t>(std::ranges::upper_bound(spans_, at, {}, &Span::end) - spans_.begin());
}

size_t SpanSet::overlapWith(Span span) const {
  size_t overlap = 0;
  for (size_t i = firstAfter(span.start); i < spans_.size() && spans_[i].start < span.end; ++i)
    overlap += std::min(span.end, spans_[i].end) - std::max(span.start, spans_[i].start);
  return overlap;
}

std::vector<size_t> ascending(const std::vector<size_t>& keys) {
  // As plain numbers, since each kind of sort adds to the size of the module.
  std::vector<uint64_t> packed;
  packed.reserve(keys.size());
  for (const size_t key : keys) packed.push_back((uint64_t{key} << 32) | packed.size());
  std::ranges::sort(packed);
  std::vector<size_t> order;
  order.reserve(keys.size());
  for (const uint64_t each : packed) order.push_back(static_cast<uint32_t>(each));
  return order;
}

}  // namespace thoughtgraph::merging::review

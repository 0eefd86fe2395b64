#include "clean_text.h"

#include <array>
#include <utility>

#include "../../core/unicode.h"
#include "scan.h"
#include "spellings.h"

namespace thoughtgraph::reading {

/// One pass over the reply. Each handler consumes at least one byte, by keep() or replace().
class Cleaner {
 public:
  explicit Cleaner(CleanText& clean) : clean_(clean), reply_(clean.reply_) {}

  void run() {
    clean_.text_.reserve(reply_.size());
    while (at_ < reply_.size()) {
      keep(skipWhile(reply_, at_, isOrdinary) - at_);
      if (at_ < reply_.size()) special(reply_[at_]);
    }
  }

 private:
  enum class Brace : uint8_t { Kept, Dropped, Numerator };

  static bool isOrdinary(char c) {
    static constexpr auto kOrdinary = [] {
      std::array<bool, 256> table{};
      for (size_t i = ' '; i < 0x7F; ++i) table[i] = !isAnyOf(static_cast<char>(i), "\\*_`$&<>{}");
      table['\n'] = table['\t'] = true;
      return table;
    }();
    return kOrdinary[static_cast<unsigned char>(c)];
  }

  char ahead(size_t distance) const { return byteAt(reply_, at_ + distance); }
  size_t runOf(char c) const {
    return skipWhile(reply_, at_, [c](char next) { return next == c; }) - at_;
  }
  bool atLineStart() const {
    const std::string_view indent = before(reply_, at_, 16);
    return startsLine(indent, indent.size());
  }

  void keep(size_t size) {
    clean_.text_.append(reply_, at_, size);
    at_ += size;
  }

  void replace(size_t size, std::string_view plain) {
    const auto start = static_cast<uint32_t>(clean_.text_.size());
    if (size != 1 || plain.size() != 1) {
      clean_.edits_.push_back({start, static_cast<uint32_t>(start + plain.size()), static_cast<uint32_t>(at_),
                               static_cast<uint32_t>(at_ + size)});
    }
    clean_.text_ += plain;
    at_ += size;
  }

  void special(char c) {
    switch (c) {
      case '\\':
        return backslash();
      case '*':
        return atLineStart() && ahead(1) == ' ' ? replace(1, "-") : replace(runOf(c), "");
      case '_':
        return underscores();
      case '`':
        return runOf(c) >= 3 ? keep(runOf(c)) : replace(runOf(c), "");
      case '$':
        return replace(runOf(c), "");
      case '&':
        return ampersand();
      case '<':
        return htmlTag();
      case '>':
        return atLineStart() ? replace(runOf(c), "") : keep(1);
      case '{':
        if (reply_.substr(at_).starts_with("{,}")) return replace(3, "");
        if (!braces_.empty()) braces_.push_back(Brace::Kept);
        return keep(1);
      case '}':
        return closingBrace();
      case '\r':
        return replace(ahead(1) == '\n' ? 2 : 1, "\n");
      default:
        return otherCharacter();
    }
  }

  void otherCharacter() {
    const auto [code, size] = characterAt(reply_, at_);
    if (code < 0x80) return replace(1, " ");
    const auto plain = plainCharacter(code);
    plain ? replace(size, *plain) : keep(size);
  }

  void underscores() {
    const size_t size = runOf('_');
    isWordByte(byteAt(reply_, at_ - 1)) && isWordByte(ahead(size)) ? keep(size) : replace(size, "");
  }

  void closingBrace() {
    if (braces_.empty()) return keep(1);
    const Brace brace = braces_.back();
    braces_.pop_back();
    if (brace == Brace::Numerator && ahead(1) == '{') return openGroup(2, "/", Brace::Dropped);
    brace == Brace::Kept ? keep(1) : replace(1, "");
  }

  void openGroup(size_t size, std::string_view plain, Brace brace) {
    braces_.push_back(brace);
    replace(size, plain);
  }

  void ampersand() {
    const std::string_view near = reply_.substr(at_, 40);
    const size_t end = near.substr(0, 10).find(';');
    // Copying from a page escapes all tags whole. Any other "&lt;" is text, such as what escapeTags wrote.
    const bool isText = near.starts_with("&lt;") && (hasPlainTags_ || near.find("&gt;") >= near.find('>'));
    const auto plain = end == kNowhere || isText ? std::nullopt : plainEntity(near.substr(1, end - 1));
    if (plain) return replace(end + 1, *plain);
    cellSeparator_.empty() ? keep(1) : replace(1, cellSeparator_);
  }

  void htmlTag() {
    const std::string_view near = reply_.substr(at_, 80);
    const bool closing = ahead(1) == '/';
    const size_t start = closing ? 2 : 1;
    const size_t end = skipWhile(near, start, isAlphanumeric);
    if (end == start || !isAnyOf(byteAt(near, end), "> /")) return keep(1);
    const auto plain = plainHtmlTag(near.substr(start, end - start), closing);
    const size_t close = plain ? near.find_first_of("<>\n", end) : kNowhere;
    byteAt(near, close) == '>' ? replace(close + 1, *plain) : keep(1);
  }

  void backslash() {
    const char next = ahead(1);
    if (isLetter(next)) return command();
    if (next == '[') return openingSquare();
    if (next == ']') return replace(2, std::exchange(inDisplay_, false) ? "\n" : "]");
    if (next == '\\' && !cellSeparator_.empty()) return replace(2, cellSeparator_);
    if (isAnyOf(next, "()!*")) return replace(2, "");
    if (isAnyOf(next, ",;: ")) return replace(2, " ");
    if (isAnyOf(next, "{}_-+.<>#|/&%$~")) return replace(2, reply_.substr(at_ + 1, 1));
    if (next == '\n' || next == '\r') return replace(1, "");
    keep(isAnyOf(next, "\\\"'") ? 2 : 1);
  }

  /// "\[" opens displayed mathematics, or is a bracket that Markdown escaped.
  void openingSquare() {
    const char next = ahead(2);
    inDisplay_ = isSpace(next) || next == '[' || (next == '\\' && (isLetter(ahead(3)) || ahead(3) == '{'));
    replace(2, inDisplay_ ? "\n" : "[");
  }

  void command() {
    const size_t size = skipWhile(reply_, at_ + 1, isLetter) - at_;
    const std::string_view name = reply_.substr(at_ + 1, size - 1);
    if (ahead(size) == '{') {
      if (name == "boxed" || name == "fbox") return openGroup(size + 1, {&kBoxed, 1}, Brace::Dropped);
      if (name.ends_with("frac")) return openGroup(size + 1, "", Brace::Numerator);
      if (isLatexStyle(name)) return openGroup(size + 1, "", Brace::Dropped);
      if (name == "begin" || name == "end") return environment(name == "begin");
    }
    if (const auto plain = plainLatexSymbol(name)) return replace(size, *plain);
    // A line break that was copied as its escape.
    name.starts_with('n') ? replace(2, "\n") : keep(size);
  }

  void environment(bool begins) {
    const std::string_view near = reply_.substr(at_, 80);
    size_t close = near.find('}');
    if (close == kNowhere) return keep(1);
    const bool isMatrix = near.substr(0, close).ends_with("matrix");
    if (near.substr(0, close + 2).ends_with("array}{") && contains(near.substr(close + 1), '}')) {
      close = near.find('}', close + 1);
    }
    cellSeparator_ = !begins ? "" : isMatrix ? "," : " ";
    replace(close + 1, !isMatrix ? "" : begins ? "[" : "]");
  }

  CleanText& clean_;
  std::string_view reply_;
  bool hasPlainTags_ = contains(reply_, "&lt;") && contains(reply_, "</");
  size_t at_ = 0;
  std::vector<Brace> braces_;       ///< open since the outermost LaTeX group
  std::string_view cellSeparator_;  ///< what "&" and "\\" mean in the current LaTeX environment
  bool inDisplay_ = false;
};

CleanText::CleanText(std::string_view reply) : reply_(reply) { Cleaner(*this).run(); }

Span CleanText::sourceOfByte(size_t at) const {
  const auto next = std::ranges::upper_bound(edits_, at, {}, &Edit::start);
  if (next == edits_.begin()) return {at, at + 1};
  const Edit& edit = *std::prev(next);
  if (at < edit.end) return {edit.replyStart, edit.replyEnd};
  const size_t start = edit.replyEnd + (at - edit.end);
  return {start, start + 1};
}

Span CleanText::inReply(Span span) const {
  const size_t start = std::min(sourceOfByte(span.start).start, reply_.size());
  return {start, span.end > span.start ? std::clamp(sourceOfByte(span.end - 1).end, start, reply_.size()) : start};
}

std::string_view CleanText::between(size_t endOfFirst, size_t startOfSecond) const {
  const size_t start = endOfFirst == 0 ? 0 : std::min(sourceOfByte(endOfFirst - 1).end, reply_.size());
  return Span{start, std::clamp(sourceOfByte(startOfSecond).start, start, reply_.size())}.of(reply_);
}

void CleanText::blank(Span span) { text_.replace(span.start, span.size(), span.size(), '\n'); }

}  // namespace thoughtgraph::reading

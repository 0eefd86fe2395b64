#include "words.h"

#include <algorithm>
#include <array>

#include "../../core/text.h"
#include "../../core/unicode.h"
#include "../graphemes.h"
#include "../letters.h"
#include "characters.h"
#include "vocabulary.h"

namespace thoughtgraph::quotes {

using Kind = Word::Kind;
using Gap = Word::Gap;

namespace {

bool isAscii(char c) { return (c & 0x80) == 0; }

/// `marks` is the punctuation between two words, with each run of white space as one space or line break.
Gap gapOf(std::string_view marks) {
  if (marks.empty()) return Gap::None;
  if (marks == " " || marks == "\n") return Gap::Space;
  if (marks == "-") return Gap::Hyphen;
  if (marks == "-\n" || marks == "- ") return Gap::HyphenAtLineEnd;
  if (marks == "'") return Gap::Apostrophe;
  return contains(marks, "...") || contains(marks, ". . .") ? Gap::Ellipsis : Gap::Punctuation;
}

/// The size of an HTML tag that Markdown uses for layout, or 0.
size_t tagSize(std::string_view rest) {
  for (const std::string_view tag : {"<br>", "<br/>", "<br />", "<u>", "</u>"}) {
    if (rest.starts_with(tag)) return tag.size();
  }
  return 0;
}

}  // namespace

class Words::Scanner {
 public:
  explicit Scanner(Words& words) : all_(words), text_(words.text_), key_(words.key_), words_(words.words_) {}

  void scan() {
    for (size_t at = 0; at < text_.size();) at = read(at);
    const auto end = static_cast<uint32_t>(text_.size());
    words_.push_back({static_cast<uint32_t>(key_.size()), end, end});
  }

 private:
  /// Reads at least one character, and says where the next starts.
  size_t read(size_t at) {
    const char c = text_[at];
    if (isLetter(c) && isAscii(byteAt(at + 1))) return readAsciiLetters(at);
    if (isAscii(c) && !isLetter(c)) {
      if (const size_t size = readMarkup(at)) return at + size;
      add(static_cast<char32_t>(c), {at, at + 1});
      return at + 1;
    }
    // Most Chinese characters have one spelling, and need no look-up.
    if (const auto [code, size] = characterAt(text_, at); code >= 0x4E00 && code < 0xA000) {
      open(Kind::Unspaced, {at, at + size});
      key_.append(text_, at, size);
      return at + size;
    }
    return readGrapheme(at);
  }

  size_t readAsciiLetters(size_t at) {
    size_t end = at + 1;
    // A letter before other bytes may have an accent.
    while (isLetter(byteAt(end)) && isAscii(byteAt(end + 1))) ++end;
    openLetters({at, end}, isUpper(text_[at]));
    for (; at < end; ++at) key_ += toLower(text_[at]);
    return end;
  }

  size_t readGrapheme(size_t at) {
    const Graphemes graphemes(text_, at);
    if (graphemes.atEnd()) return text_.size();
    const Span span = graphemes.span();
    // A soft hyphen shows only where it ends a line.
    if (text_.substr(at).starts_with("\u00AD") && graphemes.base() == ' ' && marks_.empty()) marks_ = "-";
    const char32_t base = plainOf(graphemes.base());
    if (base < 0x80 ? !isLetter(static_cast<char>(base)) : !isWordCharacter(base)) {
      add(base, span);
      return span.end;
    }
    if (isUnspaced(base)) {
      open(Kind::Unspaced, span);
    } else {
      openLetters(span, base != graphemes.base());
    }
    for (const char32_t code : graphemes.codes()) appendUtf8(key_, lowerCaseOf(code));
    return span.end;
  }

  /// The bytes of Markdown at `at` that would else be read as signs or letters.
  size_t readMarkup(size_t at) {
    const char c = text_[at];
    if (c == ' ') return 0;
    const std::string_view rest = text_.substr(at);
    if (c == '[' && (rest.starts_with("[ ]") || startsWithIgnoringCase(rest, "[x]"))) {
      add(rest[1] == ' ' ? U'☐' : U'☒', {at, at + 3});
      return 3;
    }
    if (rest.starts_with("](") && at >= addressEnd_) {
      constexpr size_t kLongestAddress = 2000;
      const size_t size = rest.substr(0, kLongestAddress).find_first_of(") \n]", 1);
      if (size != std::string_view::npos && rest[size] == ')' && rest.substr(0, size).find_first_of("/#:.") < size)
        addressEnd_ = at + size;
    }
    const size_t tag = c == '<' ? tagSize(rest) : 0;
    if (tag > 0) addMark(' ');
    return tag;
  }

  /// Any character but a letter.
  void add(char32_t code, Span span) {
    if (code >= '0' && code <= '9') {
      addDigit(static_cast<char>(code), span);
    } else if (isWhiteSpace(code)) {
      addMark(text_[span.start] == '\n' ? '\n' : ' ');
    } else if (code == U'…' || code == U'⋯') {
      for (const char point : {'.', '.', '.'}) addMark(point);
    } else if (isPunctuation(code)) {
      addMark(code < 0x80 ? static_cast<char>(code) : '|');
      markStarts_[1] = markStarts_[0];
      markStarts_[0] = span.start;
    } else {
      // At the start of a line, these are Markdown's. They are kept, since they may be signs after all.
      const bool startsLine = words_.empty() || contains(marks_, '\n') || words_.back().isOptional;
      const bool isMarkup = startsLine && (code == '>' || code == '+') && isSpace(byteAt(span.end));
      openFigureOrSign(Kind::Sign, span, isCurrencySign(code));
      if (isMarkup) makeOptional();
      appendUtf8(key_, code == U'☑' ? U'☒' : code);
    }
  }

  void addMark(char mark) {
    // Enough to tell any gap, however long it is.
    constexpr size_t kMostMarks = 14;
    if (isSpace(mark) && !marks_.empty() && isSpace(marks_.back())) {
      if (mark == '\n') marks_.back() = mark;
      return;
    }
    if (marks_.size() == kMostMarks) marks_.erase(kMostMarks / 2, 1);
    marks_ += mark;
  }

  void addDigit(char digit, Span span) {
    if (follows(Kind::Figure) && (marks_.empty() || isWithinFigure(span.start))) {
      key_ += marks_;
      marks_.clear();
      words_.back().end = static_cast<uint32_t>(span.end);
    } else {
      openFigureOrSign(Kind::Figure, span, true);
      if (isRepeatedFigure(span.start)) makeOptional();
    }
    key_ += digit;
  }

  /// Whether the one mark between two digits belongs to their figure.
  bool isWithinFigure(size_t next) const {
    if (marks_.size() != 1 || !contains(".,:/'", marks_[0])) return false;
    if (marks_[0] != ',') return true;
    const std::string_view digits = digitsAt(next);
    // "May 20,2014", and the comma of Chinese lists.
    const bool isYear = digits.size() == 4 && (digits.starts_with("19") || digits.starts_with("20"));
    if (isYear && lastSpelling().size() <= 2 && lastSpelling() != "0") return false;
    return digits.empty() || digits.size() == 3 || !text_.substr(markStarts_[0]).starts_with("，");
  }

  /// Whether the digits at `at` only repeat the words before them, as in "twenty-four (24)".
  bool isRepeatedFigure(size_t at) const {
    if (at == 0 || text_[at - 1] != '(' || words_.size() < 2) return false;
    const std::string_view digits = digitsAt(at);
    if (byteAt(at + digits.size()) != ')') return false;
    const auto wordBefore = [&](size_t count) {
      return count < words_.size() ? all_.key({words_.size() - 1 - count, words_.size() - count}) : "";
    };
    return digits == digitsOf(wordBefore(2), wordBefore(1));
  }

  /// Takes in a minus sign or a decimal point before it, and parts it from a figure before that.
  void openFigureOrSign(Kind kind, Span span, bool canBeNegative) {
    // After a word, these are a hyphen and a full stop.
    const auto takes = [&](char mark) {
      if (!marks_.ends_with(mark)) return false;
      if (marks_.size() == 1)
        return !follows(Kind::Letters) && !follows(Kind::Figure) && !lastSpelling().ends_with('%');
      return !contains(mark == '.' ? ".)]\"'" : "-", marks_[marks_.size() - 2]);
    };
    const bool hasPoint = kind == Kind::Figure && takes('.');
    if (hasPoint) marks_.pop_back();
    const bool hasMinus = canBeNegative && takes('-');
    if (hasMinus) marks_.pop_back();
    if (hasPoint || hasMinus) span.start = markStarts_[hasPoint && hasMinus ? 1 : 0];
    if (kind == Kind::Figure && follows(Kind::Figure) && !hasMinus) addJoint(span.start);
    open(kind, span);
    if (hasMinus) key_ += '-';
    if (hasPoint) key_ += '.';
  }

  void addJoint(size_t next) {
    const std::string marks = marks_;
    const bool isRange = !marks.starts_with('\n') && (trim(marks) == "-" || trim(marks) == "~");
    const bool isOptional = words_.back().isOptional;
    open(Kind::Joint, {words_.back().end, next});
    if (isOptional) makeOptional();
    key_ += isRange ? '-' : ' ';
    marks_ = marks;
  }

  void openLetters(Span span, bool isCapitalised) {
    if (marks_.empty() && follows(Kind::Letters)) {
      words_.back().end = static_cast<uint32_t>(span.end);
    } else {
      open(Kind::Letters, span);
      words_.back().isCapitalised = isCapitalised;
    }
  }

  void open(Kind kind, Span span) {
    words_.push_back({static_cast<uint32_t>(key_.size()), static_cast<uint32_t>(span.start),
                      static_cast<uint32_t>(span.end), kind, words_.empty() ? Gap::Punctuation : gapOf(marks_)});
    if (span.start < addressEnd_) makeOptional();
    marks_.clear();
  }

  void makeOptional() { words_.back().isOptional = all_.hasOptional_ = true; }
  bool follows(Kind kind) const { return !words_.empty() && words_.back().kind == kind; }
  char byteAt(size_t at) const { return at < text_.size() ? text_[at] : '\0'; }

  std::string_view lastSpelling() const {
    return words_.empty() ? "" : std::string_view(key_).substr(words_.back().keyStart);
  }

  std::string_view digitsAt(size_t at) const {
    size_t end = at;
    while (isDigit(byteAt(end))) ++end;
    return text_.substr(at, end - at);
  }

  Words& all_;
  std::string_view text_;
  std::string& key_;
  std::vector<Word>& words_;
  std::string marks_;                   ///< since the last word
  std::array<size_t, 2> markStarts_{};  ///< of the last mark, and of the one before it
  size_t addressEnd_ = 0;               ///< of the last link
};

Words::Words(std::string_view text) : text_(text) {
  constexpr size_t kUsualWordSize = 5;
  key_.reserve(text.size());
  words_.reserve((text.size() / kUsualWordSize) + 2);
  Scanner(*this).scan();
}

size_t Words::wordFrom(size_t keyOffset) const {
  const auto found = std::ranges::lower_bound(words_, keyOffset, {}, &Word::keyStart);
  return std::min(static_cast<size_t>(found - words_.begin()), size());
}

size_t Words::lengthOf(Range range) const {
  size_t halves = 0;
  for (size_t i = range.first; i < range.last; ++i) {
    if (words_[i].kind == Kind::Unspaced) {
      halves += 1;
    } else if (words_[i].kind == Kind::Letters || words_[i].kind == Kind::Figure) {
      halves += 2;
    }
  }
  return halves / 2;
}

}  // namespace thoughtgraph::quotes

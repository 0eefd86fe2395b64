#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/task.h"
#include "../../text/prose/hash.h"
#include "sources.h"

namespace thoughtgraph::merging {

/// A merged document and the account of its sources, as it is built. Spans are in bytes. wasm/lib/coverage.ts says
/// what each part means.
struct Merge {
  struct Paragraph {
    Span span;
    std::vector<Passage> passages;
  };
  struct Version {
    Passage passage;
    std::optional<std::string> wording;
    std::optional<Span> keptAs;
  };
  struct Conflict {
    std::optional<Span> span;
    std::vector<Version> versions;
    bool isMarked = false;
    /// No version can be cut out of the answer by itself, so it is left to read and not listed.
    bool isEntangled = false;
    /// The version that `prefer` has chosen already.
    std::optional<size_t> chosen;
    /// The version that `prefer` is yet to put in the place of the others.
    std::optional<size_t> preferred;
  };
  struct Dropped {
    Passage passage;
    const char* reason;
    const char* by;
    std::optional<Span> keptAs;
  };
  struct Loss {
    const char* kind;
    Passage passage;
  };
  struct Change {
    std::string_view kind;
    Span span;
    Passage original;
  };
  struct Reference {
    Span span;
    std::optional<Span> target;
  };

  std::string text;
  std::vector<Paragraph> paragraphs;
  std::vector<Conflict> conflicts;
  std::vector<Dropped> dropped;
  std::vector<Loss> lost;
  std::vector<Span> unsupported;
  std::vector<Change> changed;
  std::vector<Reference> references;
  size_t verifiedByCode = 0;
  size_t verifiedByJudge = 0;
  std::vector<Passage> toRead;
  bool isComplete = true;

  /// Adds notes up to a limit for each code, and then says how many more there are.
  void remark(const std::string& code, std::string message);
  const Notes& notes() const { return notes_; }

 private:
  Notes notes_;
  prose::Table counts_;
};

/// The merge as a run's result, with a note for each conflict.
Conclusion conclusionOf(Merge merge, const Sources& sources);

/// A short excerpt in quotation marks.
std::string quote(std::string_view text);

/// A passage's source and page, for a message: "lease.pdf, page 4".
std::string placeOf(const Passage& passage, const Sources& sources);

}  // namespace thoughtgraph::merging

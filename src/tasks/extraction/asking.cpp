#include "asking.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../shared/problem.h"
#include "../shared/step_reading.h"

namespace thoughtgraph::extraction {
namespace {

/// Comparing things takes time in the square of their number, so a reply may not make up any number of them.
bool hasMoreThanTextHolds(const std::vector<ClaimedThing>& things, const Form& form, Span part) {
  constexpr size_t kSpare = 20;
  const size_t most = kSpare + (part.size() / 4);
  size_t claims = 0;
  for (const ClaimedThing& thing : things) claims += thing.claims.size();
  return things.size() > most || claims > most * form.fields.size();
}

}  // namespace

StepRequest readingRequest(const Form& form, const std::vector<size_t>& asked, const Shown& shown,
                           const std::string& remark) {
  std::vector<std::string> lines;
  lines.reserve(asked.size());
  for (const size_t field : asked) lines.push_back(form.fields[field].line());
  std::vector<std::string> lead;
  lead.reserve(shown.lead.size());
  for (const Span& passage : shown.lead) lead.push_back(escapeTags(passage.of(shown.text)));
  const std::string opening = renderPrompt("extraction/opening", {{"opening", join(lead, "\n…\n")}});
  return {renderPrompt(
              "extraction/read",
              {{"opening", lead.empty() ? "" : " " + opening},
               {"text", escapeTags(shown.part.of(shown.text))},
               {"fields", join(lines, "\n")},
               {"what", renderPrompt(form.each.empty() ? "extraction/once" : "extraction/each", {{"each", form.each}})},
               {"faults", remark.empty() ? "" : "\n" + remark},
               {"shape", form.shape(asked)}}),
          form.replySchema(asked)};
}

std::optional<Things> readThings(const StepReply& reply, const Form& form, const std::vector<size_t>& asked,
                                 const Shown& shown, Report& report) {
  std::optional<Things> things;
  readAfterEcho(reply, report, [&](std::string_view text) {
    auto claimed = readClaims(text, form, asked);
    if (claimed.value && hasMoreThanTextHolds(*claimed.value, form, shown.part))
      return Found<Value>::nothing("The reply has more entries than the text could hold.");
    if (claimed.value) things = grounded(*claimed.value, form, shown);
    return std::move(claimed).map([](const auto& /*claims*/) { return Value(); });
  });
  return things;
}

std::string faultsInWords(const Things& things, const Form& form) {
  constexpr size_t kExcerptBytes = 50;
  std::vector<std::string> lines;
  size_t size = 0;
  for (const Thing& thing : things) {
    for (const Fault& fault : thing.faults) {
      std::string line = "- " + (fault.field ? toJson(form.fields[*fault.field].name) : "A row");
      if (!fault.value.isNull()) line += ", with the value " + excerpt(toJson(fault.value), kExcerptBytes);
      if (!fault.quote.empty()) line += ", quoted as \"" + excerpt(fault.quote, kExcerptBytes) + "\"";
      line = escapeTags(line + ": " + fault.reason + ".");
      if (std::ranges::find(lines, line) != lines.end()) continue;
      size += line.size();
      if (size > 2 * kLongestFeedback && !lines.empty()) return join(lines, "\n") + "\n- And others like these.";
      lines.push_back(std::move(line));
    }
  }
  return join(lines, "\n");
}

}  // namespace thoughtgraph::extraction

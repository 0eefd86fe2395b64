#include "exact_json.h"

#include "../../core/json.h"
#include "../../core/limits.h"
#include "../clean/scan.h"
#include "json_strings.h"

namespace thoughtgraph::reading {
namespace {

/// The JSON with quotes around each number that stays text; empty if none does.
std::string withNumeralsQuoted(std::string_view json, Numerals numerals) {
  std::string quoted;
  size_t copied = 0;
  for (size_t at = 0; at < json.size();) {
    const size_t end = json[at] == '"' ? at : endOfNumber(json, at);
    if (end == at) {
      at = (json[at] == '"' ? exactEndOfString(json, at) : at) + 1;
      continue;
    }
    if (const std::string_view written = Span{at, end}.of(json); staysText(written, numerals)) {
      quoted += Span{copied, at}.of(json);
      quoted += numerals == Numerals::Marked ? R"("\u0000)" : "\"";
      quoted += written;
      quoted += '"';
      copied = end;
    }
    at = end;
  }
  if (copied > 0) quoted += json.substr(copied);
  return quoted;
}

}  // namespace

std::optional<Candidate> exactJson(std::string_view reply, Numerals numerals) {
  const std::string_view text = trim(reply);
  if (reply.size() > limits::kReplyBytes || !isAnyOf(byteAt(text, 0), "[{") || !isAnyOf(text.back(), "]}")) {
    return std::nullopt;
  }
  const std::string quoted = withNumeralsQuoted(text, numerals);
  auto value = tryParseJson(quoted.empty() ? text : quoted);
  if (!value) return std::nullopt;
  Candidate exact{std::move(*value), spanOf(text, reply)};
  if (!quoted.empty() && numerals == Numerals::Kept) exact.repairs.add(Repair::Digits);
  return exact;
}

}  // namespace thoughtgraph::reading

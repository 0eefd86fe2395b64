#include "things.h"

#include <algorithm>

#include "../shared/problem.h"

namespace thoughtgraph::extraction {
namespace {

const std::vector<std::string>& faultKinds() {
  static const std::vector<std::string> kinds{"missing", "not_found", "unsupported"};
  return kinds;
}

size_t fieldIn(const Field& entry, const Form& form) {
  const auto field = std::ranges::find(form.fields, entry["field"].text(), &FormField::name);
  if (field == form.fields.end()) entry["field"].fail("is not in the schema");
  return static_cast<size_t>(field - form.fields.begin());
}

Fault faultIn(const Field& entry, const Form& form) {
  const auto kind = std::ranges::find(faultKinds(), entry["kind"].oneOf(faultKinds())) - faultKinds().begin();
  return {entry["field"].present() ? std::optional(fieldIn(entry, form)) : std::nullopt, static_cast<Fault::Kind>(kind),
          entry["reason"].text(), entry["value"].value(), entry["quote"].text()};
}

}  // namespace

Value toValue(const Things& things, const Form& form) {
  Value::Array all;
  for (const Thing& thing : things) {
    Value::Array findings;
    for (const auto& [field, value, quote] : thing.findings)
      findings.push_back(Value::object({{"field", form.fields[field].name}, {"value", value}, {"at", pairOf(quote)}}));
    Value::Array faults;
    for (const Fault& fault : thing.faults) {
      faults.push_back(Value::object({{"field", fault.field ? form.fields[*fault.field].name : Value()},
                                      {"kind", faultKinds()[static_cast<size_t>(fault.kind)]},
                                      {"reason", fault.reason},
                                      {"value", fault.value},
                                      {"quote", fault.quote}}));
    }
    Value::Object members{{"values", std::move(findings)}};
    if (thing.anchor) members.emplace_back("at", pairOf(*thing.anchor));
    if (!faults.empty()) members.emplace_back("faults", std::move(faults));
    all.emplace_back(std::move(members));
  }
  return all;
}

Things thingsIn(const Field& state, const Form& form, size_t textSize) {
  Things things;
  for (const Field& written : state["found"].items()) {
    Thing& thing = things.emplace_back();
    if (written["at"].present()) thing.anchor = spanIn(written["at"], textSize);
    for (const Field& entry : written["values"].items())
      thing.findings.push_back({fieldIn(entry, form), entry["value"].value(), spanIn(entry["at"], textSize)});
    for (const Field& entry : written["faults"].orElse(Value::array()).items())
      thing.faults.push_back(faultIn(entry, form));
  }
  return things;
}

}  // namespace thoughtgraph::extraction

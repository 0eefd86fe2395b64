#include "fit.h"

#include <cmath>
#include <unordered_map>

#include "../../core/json.h"
#include "../../core/limits.h"
#include "../candidates/numerals.h"
#include "../choose/cues.h"
#include "../clean/scan.h"
#include "keywords.h"

namespace thoughtgraph::reading {
namespace {

constexpr std::string_view kMustBe = "must be ";

uint64_t nodesIn(const Value& value) {
  uint64_t count = 1;
  for (const Value& item : value.items()) count += nodesIn(item);
  for (const auto& [key, member] : value.members()) count += nodesIn(member);
  return count;
}

/// The same for "Start date", "start_date" and "startDate".
std::string foldedName(std::string_view name) {
  name = trim(name);
  std::string folded;
  for (size_t at = 0; at < name.size(); ++at) {
    const bool joinsWords = isAnyOf(name[at], " _-") && isLetter(byteAt(name, at - 1)) && at + 1 < name.size();
    if (!joinsWords) folded += toLower(name[at]);
  }
  return folded;
}

/// The same for the spellings of one scalar: 3 and "3"; true, "True" and "yes".
std::string foldedScalar(const Value& value) {
  const std::string_view digits = markedDigits(value);
  const std::string folded =
      !digits.empty() ? std::string(digits) : foldedName(value.isString() ? value.text() : toJson(value));
  return folded == "true" ? "yes" : folded == "false" ? "no" : folded;
}

bool isContainer(const Value& value) { return value.isArray() || value.isObject(); }

/// Whether a key that the schema does not know may hold the answer. {"error": "No text"} holds none.
bool mayHoldAnswer(std::string_view key) {
  const Words words(key.substr(0, 80));
  return !words.mention(
      "error*|refusal|input|example*|schema|required|enum|not|non|exclud*|reject*|reason*|"
      "explanation|note*|thought*");
}

const Value* memberNamed(const Value& object, std::string_view name, const Value& properties) {
  if (const Value* exact = memberOf(object, name)) return exact;
  const std::string folded = foldedName(name);
  for (const auto& [key, member] : object.members()) {
    if (foldedName(key) == folded && memberOf(properties, key) == nullptr) return &member;
  }
  return nullptr;
}

}  // namespace

std::string Fitter::Path::written() const {
  if (parent == nullptr) return "";
  const std::string above = parent->written();
  if (index) return above + "[" + std::to_string(*index) + "]";
  return above + (above.empty() ? "" : ".") + excerpt(key);
}

Fitter::Fitter(const Value& schema, size_t replySize)
    : root_(schema), stepsLeft_(4 * (uint64_t{replySize} + 256) * nodesIn(schema)) {}

Fit Fitter::fit(const Value& value) {
  tally_ = {};
  sawSchema_ = false;
  Fitted fitted = unwrapping(value, root_, {});
  if (fitted ? tally_.texts > 0 && tally_.placeholders == tally_.texts : sawSchema_) {
    return {.fault = "it only repeats the form that was asked for, with nothing filled in", .isEcho = true};
  }
  if (fitted) return {.value = std::move(fitted), .repairs = tally_.repairs, .isElided = tally_.isElided};
  if (stepsLeft_ == 0) return {.fault = "the schema has too many alternatives to try"};
  const bool lacksName = fault_.place.empty() || fault_.place[0] == '[';
  return {.fault = (lacksName ? "answer" : "") + fault_.place + " " + fault_.complaint};
}

/// The value, or else the one thing that it wraps: {"value": 3}, [{…}], or a schema with its properties filled in.
Fitter::Fitted Fitter::unwrapping(const Value& value, const Value& schema, const Path& path) {
  const Tally before = tally_;
  if (Fitted fitted = toSchema(value, schema, path)) return fitted;
  const Value* inner = nullptr;
  if (value.members().size() == 1 && mayHoldAnswer(value.members()[0].first) && !repeatsSchema(value, schema) &&
      !value.has("type")) {
    inner = &value.members()[0].second;
  } else if (path.parent == nullptr && value["type"].text() == "object" && value["properties"].isObject()) {
    inner = &value["properties"];
  } else if (path.parent == nullptr && value.items().size() == 1 && value.items()[0].isObject()) {
    inner = value.items().data();
  }
  // An object that was meant for the schema is at fault itself, and what it holds is no answer.
  const bool wasMeant = value.isObject() && fault_.place != path.written() && inner != nullptr && !inner->isObject();
  if (inner == nullptr || wasMeant) return std::nullopt;
  const Fault outer = fault_;
  tally_ = before;
  forgive(Repair::Wrapper);
  Fitted fitted = unwrapping(*inner, schema, path);
  if (!fitted && outer.place.size() > fault_.place.size()) fault_ = outer;
  return fitted;
}

Fitter::Fitted Fitter::toSchema(const Value& value, const Value& schema, const Path& path) {
  if (stepsLeft_ == 0 || depth_ == 4 * limits::kJsonDepth) return fail(path, "is nested too deeply");
  --stepsLeft_;
  if (schema == Value(false)) return fail(path, "must be left out");
  if (value.isObject() && repeatsSchema(value, schema)) {
    sawSchema_ = true;
    return fail(path, "must be a value, not a schema");
  }
  ++depth_;
  Fitted fitted = toKeywords(value, schema, path);
  --depth_;
  return fitted;
}

Fitter::Fitted Fitter::toKeywords(const Value& value, const Value& schema, const Path& path) {
  if (const Value* only = memberOf(schema, "const")) return toEnum(value, {*only}, path);
  if (value.isNull() && namesType(schema, "null")) return value;
  if (schema["enum"].isArray()) return toEnum(value, schema["enum"].items(), path);
  const Value::Array& choices = schema[schema.has("anyOf") ? "anyOf" : "oneOf"].items();
  const Value& reference = schema["$ref"];
  if (choices.empty() && !reference.isString()) return toType(value, schema, path);

  Path shared = path;
  shared.isShared |= schema.has("properties");
  const Fitted fitted =
      choices.empty() ? toReference(value, reference.text(), shared) : toAnyOf(value, choices, shared);
  shared.isShared = true;
  const bool saysMore = !allowsAnyType(schema) || schema.has("minimum") || schema.has("maximum");
  return fitted && saysMore ? toType(*fitted, schema, shared) : fitted;
}

Fitter::Fitted Fitter::toReference(const Value& value, const std::string& reference, const Path& path) {
  const Value* target = referredTo(root_, reference);
  if (target == nullptr) return fail(path, "cannot be checked, since the schema has no " + excerpt(reference));
  for (size_t i = path.firstReference; i < references_.size(); ++i) {
    if (references_[i] == target) return fail(path, "cannot be checked, since the schema only refers to itself");
  }
  references_.push_back(target);
  Fitted fitted = toSchema(value, *target, path);
  references_.pop_back();
  return fitted;
}

/// The choice that needs the least forgiving. If none fits, the fault is that of the one that came furthest.
Fitter::Fitted Fitter::toAnyOf(const Value& value, const Value::Array& choices, const Path& path) {
  const Tally before = tally_;
  Tally ofBest;
  Fitted best;
  Fault furthest;
  for (const Value& choice : choices) {
    tally_ = before;
    if (Fitted fitted = toSchema(value, choice, path)) {
      if (tally_.forgiven == before.forgiven) return fitted;
      if (best && tally_.forgiven >= ofBest.forgiven) continue;
      best = std::move(fitted);
      ofBest = tally_;
    } else if (furthest.complaint.empty() || fault_.place.size() > furthest.place.size()) {
      furthest = fault_;
    } else if (fault_.place == furthest.place && furthest.complaint.size() < 200 &&
               fault_.complaint.starts_with(kMustBe) && furthest.complaint.starts_with(kMustBe)) {
      furthest.complaint += " or " + fault_.complaint.substr(kMustBe.size());
    }
  }
  tally_ = best ? ofBest : before;
  fault_ = std::move(furthest);
  return best;
}

Fitter::Fitted Fitter::toType(const Value& value, const Value& schema, const Path& path) {
  const bool isOpen = allowsAnyType(schema);
  const auto allows = [&](std::string_view type) { return isOpen || namesType(schema, type); };
  const bool allowsNumber = allows("number") || allows("integer");
  const std::string_view digits = markedDigits(value);

  if (value.isNumber() || !digits.empty()) {
    const bool losesDigits = !digits.empty() && staysText(digits, Numerals::Kept);
    if (allows("string") && (losesDigits || !allowsNumber)) {
      forgive(Repair::Digits);
      ++tally_.texts;
      return digits.empty() ? Value(formatNumber(value.number())) : Value(digits);
    }
    if (const auto number = digits.empty() ? value.number() : parseNumber(digits); number && allowsNumber) {
      if (losesDigits) forgive(wouldBeRounded(digits) ? Repair::Rounded : Repair::NumberAsText);
      return toNumber(*number, schema, path);
    }
  } else if (value.isString()) {
    if (allows("string")) return toText(value, schema);
    const std::string_view text = trim(value.text());
    if (const auto number = allowsNumber ? parseNumber(text) : std::nullopt) {
      forgive(Repair::NumberAsText);
      if (wouldBeRounded(text)) forgive(Repair::Rounded);
      return toNumber(*number, schema, path);
    }
    if (const std::string word = foldedScalar(value); allows("boolean") && (word == "yes" || word == "no")) {
      forgive(Repair::Literal);
      return Value(word == "yes");
    }
  } else if (value.isArray()) {
    if (allows("array")) return toArray(value.items(), schema, path);
  } else if (value.isObject()) {
    if (allows("object")) return toObject(value, schema, path);
  } else if (allows(value.isNull() ? "null" : "boolean")) {
    return value;
  }
  const Value::Object& properties = schema["properties"].members();
  if (properties.size() == 1 && !value.isNull()) return toSoleProperty(value, properties[0], path);
  return fail(path, std::string(kMustBe) + typesInWords(schema));
}

Fitter::Fitted Fitter::toEnum(const Value& value, const Value::Array& choices, const Path& path) {
  Repairs unused;
  Value plain = unmarked(value, unused);
  if (std::ranges::find(choices, plain) != choices.end()) return plain;
  if (!isContainer(value)) {
    const std::string folded = foldedScalar(value);
    const auto isMeant = [&](const Value& choice) { return foldedScalar(choice) == folded; };
    if (std::ranges::count_if(choices, isMeant) == 1) {
      forgive(Repair::Spelling);
      return *std::ranges::find_if(choices, isMeant);
    }
  }
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const Value& choice : choices) names.push_back(excerpt(toJson(choice)));
  return fail(path, std::string(kMustBe) + (names.size() == 1 ? "" : "one of ") + listed(names));
}

Fitter::Fitted Fitter::toText(const Value& text, const Value& schema) {
  ++tally_.texts;
  if (isPlaceholderFor(text.text(), schema)) ++tally_.placeholders;
  return text;
}

Fitter::Fitted Fitter::toNumber(double number, const Value& schema, const Path& path) {
  if (number != std::trunc(number) && namesType(schema, "integer") && !namesType(schema, "number")) {
    return fail(path, "must be a whole number");
  }
  const Value& least = schema["minimum"];
  const Value& most = schema["maximum"];
  if (least.isNumber() && number < least.number()) return fail(path, "must be at least " + toJson(least));
  if (most.isNumber() && number > most.number()) return fail(path, "must be at most " + toJson(most));
  return Value(number);
}

Fitter::Fitted Fitter::toArray(const Value::Array& items, const Value& schema, const Path& path) {
  const bool mustDiffer = schema["uniqueItems"].flag();
  Value::Array fitted;
  std::vector<std::string> spellings;
  spellings.reserve(mustDiffer ? items.size() : 0);
  std::unordered_map<std::string_view, size_t> seen;
  for (size_t i = 0; i < items.size(); ++i) {
    const Path place = below(path, {}, i);
    Fitted item = unwrapping(items[i], schema["items"], place);
    if (!item) return item;
    tally_.isElided |= item->text() == "..." || item->text() == "…";
    if (mustDiffer && !seen.try_emplace(spellings.emplace_back(toJson(*item)), i).second) {
      return fail(place, "must not repeat " + excerpt(spellings.back()));
    }
    fitted.push_back(std::move(*item));
  }
  const auto size = static_cast<double>(items.size());
  const Value& least = schema["minItems"];
  const Value& most = schema["maxItems"];
  const bool isShort = size < least.number();
  if (!isShort && !(most.isNumber() && size > most.number())) return Value(std::move(fitted));
  const char* bound = least == most ? "exactly " : isShort ? "at least " : "at most ";
  return fail(path,
              "has " + counted(items.size(), "item") + ", but must have " + bound + toJson(isShort ? least : most));
}

Fitter::Fitted Fitter::toObject(const Value& value, const Value& schema, const Path& path) {
  const Value& properties = schema["properties"];
  const Value::Array& required = schema["required"].items();
  const Value& others = schema["additionalProperties"];
  const bool keepsOthers =
      others.isNull() ? properties.members().empty() || path.isShared : others.isObject() || others.flag();
  const auto isRequired = [&](const std::string& name) {
    return std::ranges::any_of(required, [&](const Value& one) { return one.text() == name; });
  };

  Value::Object fitted;
  std::vector<const Value*> known;
  for (const auto& [name, property] : properties.members()) {
    const Value* member = memberNamed(value, name, properties);
    if (member == nullptr) continue;
    known.push_back(member);
    if (member != memberOf(value, name)) forgive(Repair::Spelling);
    if (Fitted one = toSchema(*member, property, below(path, name))) {
      fitted.emplace_back(name, std::move(*one));
    } else if (member->isNull() && !isRequired(name)) {
      forgive(Repair::NullMember);
    } else {
      return std::nullopt;
    }
  }
  // Dropping every unknown key would turn an unrelated object into a valid empty answer.
  if (known.empty() && !value.members().empty() && (!keepsOthers || !required.empty())) {
    if (properties.members().size() == 1) return toSoleProperty(value, properties.members()[0], path);
    if (!keepsOthers && required.empty()) return fail(path, "has none of the keys that were asked for");
  }
  for (const Value& name : required) {
    const bool isListed = memberOf(properties, name.text()) != nullptr;
    if ((isListed ? memberNamed(value, name.text(), properties) : memberOf(value, name.text())) == nullptr) {
      return fail(below(path, name.text()), "is missing");
    }
  }
  for (const auto& [key, member] : value.members()) {
    if (std::ranges::find(known, &member) != known.end()) continue;
    if (!keepsOthers && !isRequired(key)) {
      forgive(Repair::StrayKey);
      continue;
    }
    Fitted one = toSchema(member, keepsOthers ? others : Value(), below(path, key));
    if (!one) return one;
    fitted.emplace_back(key, std::move(*one));
  }
  return Value(std::move(fitted));
}

/// The object of one property, from that property's value: bare, or under another name.
Fitter::Fitted Fitter::toSoleProperty(const Value& value, const Value::Member& property, const Path& path) {
  const auto& [name, schema] = property;
  const Tally before = tally_;
  const Value::Member* renamed = nullptr;
  size_t rivals = 0;
  for (const Value::Member& member : value.members()) {
    // Among several members only an array can be the answer, so a title or a count beside it is skipped.
    if (!mayHoldAnswer(member.first) || (value.members().size() > 1 && !member.second.isArray())) continue;
    renamed = &member;
    ++rivals;
  }
  Path place = below(path, name);
  place.firstReference = path.firstReference;
  Fitted fitted = toSchema(value, schema, place);
  Repair repair = Repair::Bare;
  if (!fitted && rivals == 1 && !value.has("type")) {
    tally_ = before;
    fitted = toSchema(renamed->second, schema, below(path, name));
    repair = Repair::Renamed;
  } else if (!fitted && value.isObject() && fault_.place == place.written()) {
    return fail(place, "is missing");
  }
  if (!fitted) return fitted;
  forgive(repair);
  if (repair == Repair::Renamed && value.members().size() > 1) forgive(Repair::StrayKey);
  return Value::object({{name, std::move(*fitted)}});
}

Fitter::Path Fitter::below(const Path& path, std::string_view key, std::optional<size_t> index) const {
  return {&path, key, index, references_.size()};
}

void Fitter::forgive(Repair repair) {
  tally_.repairs.add(repair);
  ++tally_.forgiven;
}

std::nullopt_t Fitter::fail(const Path& path, std::string complaint) {
  fault_ = {path.written(), std::move(complaint)};
  return std::nullopt;
}

}  // namespace thoughtgraph::reading

#include "form.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "../../core/error.h"
#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/schema.h"
#include "../../core/text.h"
#include "../../reading/schema/keywords.h"

namespace thoughtgraph::extraction {
namespace {

using Kind = FormField::Kind;

constexpr size_t kMostFields = 200;

struct KindNames {
  const char* type;
  const char* inWords;
  const char* example;
};

const KindNames& namesOf(Kind kind) {
  static constexpr std::array<KindNames, 6> kNames{{{"string", "text, in the quote's own words", "\"...\""},
                                                    {"number", "a number", "number"},
                                                    {"integer", "a whole number", "number"},
                                                    {"string", "a date, as YYYY-MM-DD", "\"YYYY-MM-DD\""},
                                                    {"boolean", "true or false", "true or false"},
                                                    {"string", "one of ", "\"...\""}}};
  return kNames[static_cast<size_t>(kind)];
}

[[noreturn]] void refuse(const Field& schema) {
  schema.fail(
      R"(must be text, a number, a boolean, a date ({"type": "string", "format": "date"}), a choice ("enum"), or a )"
      "list of one of these. For a list of things with fields of their own, give those fields, and input.each");
}

Value::Array valuesOf(const Value& schema) {
  Value::Array values = schema.has("const") ? Value::Array{schema["const"]} : schema["enum"].items();
  std::erase(values, Value());
  return values;
}

/// The schema with its reference followed and "or null" taken off. A union of constants becomes an enum.
Value plain(const Field& field, const Value& root) {
  constexpr size_t kMostSteps = 16;
  Value schema = field.object();
  for (size_t step = 0; step < kMostSteps; ++step) {
    if (schema.has("$ref")) {
      const Value* target = reading::referredTo(root, schema["$ref"].text());
      if (!target) field.fail("refers to \"" + excerpt(schema["$ref"].text()) + "\", which is not in the schema");
      schema = target->with(schema.without("$ref").members());
      continue;
    }
    const char* key = schema.has("anyOf") ? "anyOf" : schema.has("oneOf") ? "oneOf" : "allOf";
    if (!schema.has(key)) return schema;
    Value::Array branches = schema[key].items();
    std::erase_if(branches, [](const Value& branch) { return branch["type"] == "null"; });
    schema = schema.without(key);
    if (branches.size() == 1) {
      schema = branches.front().with(schema.members());
      continue;
    }
    Value::Array choices;
    for (const Value& branch : branches) {
      const Value::Array values = valuesOf(branch);
      if (values.empty()) refuse(field);
      choices.insert(choices.end(), values.begin(), values.end());
    }
    return schema.with({{"enum", std::move(choices)}});
  }
  field.fail("refers to itself");
}

std::string typeOf(const Value& schema) {
  Value::Array types = schema["type"].isArray() ? schema["type"].items() : Value::Array{schema["type"]};
  std::erase(types, Value("null"));
  return types.size() == 1 ? types.front().text() : "";
}

Kind kindOf(const FormField& field, const Field& written) {
  const auto isScalar = [](const Value& choice) { return !choice.isArray() && !choice.isObject(); };
  if (!field.choices.empty() && std::ranges::all_of(field.choices, isScalar)) return Kind::Choice;
  if (field.schema.has("enum")) written["enum"].expected("a list of the choices");
  const std::string type = typeOf(field.schema);
  if (field.schema["format"] == "date-time")
    written["format"].fail(R"(is "date-time"; use "date", and text for a time of day)");
  if (type == "string") return field.schema["format"] == "date" ? Kind::Date : Kind::Text;
  if (type == "number") return Kind::Number;
  if (type == "integer") return Kind::Integer;
  if (type == "boolean") return Kind::Boolean;
  refuse(written);
}

FormField fieldFrom(const std::string& name, const Field& written, const Value& root) {
  FormField field{name};
  const Value whole = plain(written, root);
  field.isList = typeOf(whole) == "array";
  if (field.isList && !whole["items"].isObject()) refuse(written);
  field.schema = field.isList ? plain({whole["items"], written.name() + ".items"}, root) : whole;
  field.choices = valuesOf(field.schema);
  field.kind = kindOf(field, written);
  for (const Value& words : {whole["description"], field.schema["description"], whole["title"]}) {
    if (field.description.empty()) field.description = inlined(words.text());
  }
  return field;
}

Value entrySchema(const FormField& field) {
  Value value = Value::object({{"type", namesOf(field.kind).type}});
  if (field.kind == Kind::Choice) {
    Value::Array choices;
    for (const Value& choice : field.choices) choices.push_back(choice.isString() ? choice : toJson(choice));
    value = value.with({{"enum", std::move(choices)}});
  }
  // The quote comes first, so that the value can follow from it.
  const Value entry = objectSchema({{"quote", Value::object({{"type", "string"}})}, {"value", value}});
  return field.isList ? arraySchema(entry) : nullableSchema(entry);
}

}  // namespace

std::string FormField::line() const {
  std::vector<std::string> written;
  written.reserve(choices.size());
  for (const Value& choice : choices) written.push_back(toJson(choice));
  return escapeTags("- " + toJson(name) + " (" + (isList ? "a list; each is " : "") + namesOf(kind).inWords +
                    join(written, ", ") + ")") +
         (description.empty() ? "" : ": " + description);
}

Form::Form(const Field& input) : each(inlined(input["each"].orElse("").text())) {
  const Field schema = input["schema"];
  const Field properties(plain(schema, schema.value())["properties"], schema.name() + ".properties");
  if (properties.value().members().empty()) {
    schema.fail(R"(has no fields. It must be such as {"type": "object", "properties": {"party": {"type": "string"}}})");
  }
  if (properties.value().members().size() > kMostFields)
    limitExceeded(schema.name() + " has more fields than the limit of 200");
  for (const auto& [name, property] : properties.value().members()) {
    if (trim(name).empty()) properties.fail("has a field without a name");
    fields.push_back(fieldFrom(name, {property, properties.name() + "." + name}, schema.value()));
  }
}

std::string Form::shape(const std::vector<size_t>& asked) const {
  std::vector<std::string> members;
  for (const size_t index : asked) {
    const FormField& field = fields[index];
    const std::string entry = std::string(R"({"quote": "...", "value": )") + namesOf(field.kind).example + "}";
    members.push_back(escapeTags(toJson(field.name)) + ": " + (field.isList ? "[" + entry + "]" : entry));
  }
  const std::string row = "{" + join(members, ", ") + "}";
  return each.empty() ? row : R"({"rows": [{"quote": "...", "fields": )" + row + "}]}";
}

Value Form::replySchema(const std::vector<size_t>& asked) const {
  Value::Object members;
  for (const size_t index : asked) members.emplace_back(fields[index].name, entrySchema(fields[index]));
  Value row = objectSchema(std::move(members));
  if (each.empty()) return row;
  const Value thing = objectSchema({{"quote", Value::object({{"type", "string"}})}, {"fields", row}});
  return objectSchema({{"rows", arraySchema(thing)}});
}

std::vector<size_t> Form::allFields() const {
  std::vector<size_t> all(fields.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

}  // namespace thoughtgraph::extraction

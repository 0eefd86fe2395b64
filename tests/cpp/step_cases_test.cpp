#include <map>

#include "cases.h"
#include "core/text.h"
#include "step_call.h"

namespace thoughtgraph {
namespace {

const BuiltInTask& taskOfClass(const std::string& name) {
  static const std::map<std::string, std::string> tasks{
      {"Sor", "sorting"}, {"Set", "set_intersection"}, {"Key", "keyword_counting"}, {"Doc", "doc_merge"}};
  return builtInTask(tasks.at(name.substr(0, 3)));
}

void expectSame(const Value& got, const Value& expected) {
  if (expected.isNumber() && got.isNumber()) {
    EXPECT_NEAR(got.number(), expected.number(), 1e-9);
  } else if (expected.isArray() && got.isArray() && got.items().size() == expected.items().size()) {
    for (size_t i = 0; i < got.items().size(); ++i) expectSame(got.items()[i], expected.items()[i]);
  } else if (expected.isObject() && got.isObject() && got.members().size() == expected.members().size()) {
    for (const auto& [key, value] : expected.members()) expectSame(got[key], value);
  } else {
    EXPECT_EQ(got, expected);
  }
}

void runRow(const Value& row, Reading reading) {
  SCOPED_TRACE(toJson(row));
  Report report;
  const auto call = [&]() -> Value {
    const std::string& method = row["method"].text();
    if (row.has("prompter")) return callPrompter(taskOfClass(row["prompter"].text()), method, row["args"].items());
    return callParser(taskOfClass(row["parser"].text()), reading, method, row["args"].items(), report);
  };
  if (row.has("throws")) {
    EXPECT_CONTAINS(errorOf(call), row["throws"].text());
    return;
  }
  const Value got = call();
  if (row.has("expected")) expectSame(got, row["expected"]);
  for (const Value& part : row["includes"].items()) EXPECT_CONTAINS(got.text(), part.text());
  for (const Value& part : row["excludes"].items()) EXPECT_FALSE(contains(got.text(), part.text())) << part.text();
  if (row.has("notes")) {
    Value::Array codes;
    for (const Note& note : report.notes) codes.emplace_back(note.code);
    EXPECT_EQ(Value(codes), row["notes"]);
  }
}

void runInBothReadings(const std::string& table) {
  for (const Value& row : readCases(table)) {
    runRow(row, Reading::Strict);
    runRow(row, Reading::Tolerant);
  }
}

TEST(StepCases, Usage) { runInBothReadings("usage.jsonl"); }

TEST(StepCases, RoutesAndMistakes) { runInBothReadings("steps.jsonl"); }

TEST(StepCases, StrictReadingMatchesTheReference) {
  for (const Value& row : readCases("strict.jsonl")) runRow(row, Reading::Strict);
}

}  // namespace
}  // namespace thoughtgraph

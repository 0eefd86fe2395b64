#include "cases.h"
#include "reading/by_name.h"
#include "reading/readers.h"
#include "step_call.h"

namespace thoughtgraph {
namespace {

/// The state that a row's reply answers. It gives the parser no hint but the row's `input`.
State stateFor(const Value& row, const char* part = "List 1") {
  const std::string& task = row["task"].text();
  const std::string& step = row["step"].text();
  const bool isFirst = step == "generate" || step == "split";
  if (task == "ranking") return Value::object({{"items", row["input"]}, {"criterion", "most urgent"}, {"current", ""}});
  State state = Value::object({{"phase", isFirst ? 0 : 2}, {"method", step == "generate" ? "io" : "got"}});
  if (task == "doc_merge") {
    return state.with(
        {{"documents", Value::array({"A.", "B."})}, {"parts", Value::array()}, {"current", isFirst ? "" : "A. B."}});
  }
  if (task == "keyword_counting") {
    state = state.with({{"original", ""}, {"current", ""}, {"method", step == "generate" ? "io" : "got4"}});
    return isFirst ? state : state.with({{"current", "{}"}, {"sub_text", ""}, {"aggr1", "{}"}, {"aggr2", "{}"}});
  }
  const std::string input = toJson(Value(row["input"].items()), JsonStyle::Spaced);
  state = task == "sorting" ? state.with({{"original", input}}) : state.with({{"set1", "[]"}, {"set2", "[]"}});
  if (isFirst) return state.with({{"current", ""}});
  return state.with({{"current", "[]"}, {"part", part}, {task == "sorting" ? "unsorted_sublist" : "subset", "[]"}});
}

Value partsOf(const States& states) {
  Value::Object parts;
  for (const State& state : states) {
    const Value& list = state.has("subset") ? state["subset"] : state["unsorted_sublist"];
    parts.emplace_back(state["part"].text(), state.has("sub_text") ? state["sub_text"] : parseJson(list.text()));
  }
  return parts;
}

Value readReply(const Value& row, Report& report) {
  const auto parser = builtInTask(row["task"].text()).makeParser(Reading::Tolerant);
  const std::string& step = row["step"].text();
  const State state = stateFor(row);
  const Texts texts{row["text"].text()};
  const auto current = [&](const State& result) {
    return row["task"].text() == "doc_merge" ? result["current"] : parseJson(result["current"].text());
  };
  if (step == "score") return parser->parseScoreAnswer({state}, texts, report).at(0);
  if (step == "validate") return parser->parseValidationAnswer(state, texts, report);
  if (step == "improve") return current(parser->parseImproveAnswer(state, texts, report));
  if (step == "split") return partsOf(parser->parseGenerateAnswer(state, texts, report));
  if (step == "generate") return current(parser->parseGenerateAnswer(state, texts, report).at(0));
  return current(parser->parseAggregationAnswer({state, stateFor(row, "List 2")}, texts, report).at(0));
}

void runTable(const std::string& table) {
  for (const Value& row : readCases(table)) {
    SCOPED_TRACE(toJson(row));
    Report report;
    Value got = readReply(row, report);
    for (const Note& note : report.notes) {
      if (note.meansUnanswered()) got = Value();
    }
    if (got.isNumber() && row["expected"].isNumber()) {
      EXPECT_NEAR(got.number(), row["expected"].number(), 1e-9);
    } else {
      EXPECT_EQ(got, row["expected"]);
    }
  }
}

TEST(ReplyCases, CommonFaults) { runTable("tolerant.jsonl"); }

TEST(ReplyCases, EveryTaskAndStep) { runTable("replies.jsonl"); }

TEST(ReplyCases, AsChatModelsWrite) { runTable("chat.jsonl"); }

TEST(ReplyCases, Terms) {
  for (const Value& row : readCases("terms.jsonl")) {
    EXPECT_EQ(readTerms(row["text"].text()).value.value_or(Value()), row["expected"]) << toJson(row);
  }
}

TEST(ReplyCases, ReadersByName) {
  for (const Value& row : readCases("readers.jsonl")) {
    SCOPED_TRACE(toJson(row));
    const Found<Value> found = readByName({row["reader"], "reader"}, row["text"].text(),
                                          Field(row["options"], "options").orElse(Value::object()));
    EXPECT_EQ(found.value.value_or(Value()), row["expected"]);
    Value::Array codes;
    for (const Note& note : found.notes) codes.emplace_back(note.code);
    if (row.has("notes")) {
      EXPECT_EQ(Value(codes), row["notes"]);
    }
    if (row.has("says")) {
      ASSERT_FALSE(found.notes.empty());
      EXPECT_CONTAINS(found.notes.back().message, row["says"].text());
    }
  }
}

TEST(ReplyCases, ASchemaMustBeAnObject) {
  const auto errorFor = [](const char* options) {
    return errorOf([&] { readByName({"schema", "reader"}, "[1]", {parseJson(options), "options"}); });
  };
  EXPECT_CONTAINS(errorFor("{}"), "options.schema");
  EXPECT_CONTAINS(errorFor(R"({"schema": "array"})"), "options.schema");
}

TEST(ReplyCases, TheSourcesTellADocumentFromRemarksOnIt) {
  const std::string rent = "Rent is due monthly.";
  const std::string changes = "Changes:\nWe removed the duplicate invoices.";
  const std::string reply = "Here it is:\n\n---\n\n" + rent + "\n\n---\n\n";
  EXPECT_EQ(readTagged(reply + changes, "Merged", rent + "\n" + changes).value, rent + "\n\n---\n\n" + changes);
  for (const std::string& remarks : {changes, std::string("Shorter now, though nothing went astray.")}) {
    const Found<std::string> found = readTagged(reply + remarks, "Merged", rent);
    EXPECT_EQ(found.value, rent);
    EXPECT_EQ(found.notes.back().code, "remarks_skipped");
  }
}

}  // namespace
}  // namespace thoughtgraph

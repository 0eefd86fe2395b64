#include <array>
#include <sstream>

#include "cases.h"
#include "core/random.h"
#include "thoughtgraph.h"

namespace thoughtgraph {
namespace {

Value inputOf(const std::string& task, size_t size) {
  Numbers digits;
  Numbers evens;
  std::string text;
  Value::Array documents;
  for (size_t i = 0; i < size; ++i) {
    digits.push_back(static_cast<double>(((i * i * 7) + (i / 4)) % 10));
    evens.push_back(static_cast<double>(2 * i));
    text += i % 3 == 0 ? "The ship called at Peru. " : "Then it made for South Sudan. ";
    documents.emplace_back("Rent is due monthly.\nHeating costs $" + std::to_string(120 + i) + ".");
  }
  if (task == "sorting") return Value::object({{"numbers", Value::arrayOf(digits)}});
  if (task == "set_intersection")
    return Value::object({{"set1", Value::arrayOf(digits)}, {"set2", Value::arrayOf(evens)}});
  return task == "doc_merge" ? Value::object({{"documents", documents}}) : Value::object({{"text", text}});
}

Value problemOf(const std::string& task, size_t size, const std::string& method) {
  return Value::object({{"task", task}, {"method", method}, {"input", inputOf(task, size)}});
}

/// Makes mistakes, and now and then gives no answer, depending only on the request.
std::string unreliableReply(uint64_t seed, const Request& request) {
  if (Random(seed).mix(request.id).chance(0.2)) return "Hm.";
  return SimulatedModel{seed, 0.4}.reply(request.id, request.prompt.text());
}

std::string fixture(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(THOUGHTGRAPH_TESTS_DIR "/fixtures/" + name).rdbuf();
  return text.str();
}

TEST(Run, UsesThePapersNumbersOfReplies) {
  for (const Value& row : readCases("methods.jsonl")) {
    for (const auto& [method, replies] : row["replies"].members()) {
      const Value problem = problemOf(row["task"].text(), static_cast<size_t>(row["size"].number()), method);
      EXPECT_EQ(Value(estimate(problem).replies), replies) << toJson(row) << method;
    }
  }
}

/// Adds what the run has not yet stored to `text`.
void store(thoughtgraph::Run& run, std::string& text) {
  for (JournalWriter& journal = *run.journal(); !journal.unstoredLines().empty(); journal.markStored()) {
    text += journal.unstoredLines();
  }
}

TEST(Run, GoesOnFromItsJournalAfterAnyReplyOrReplacement) {
  for (const Value& plain : {problemOf("sorting", 40, "got"), problemOf("keyword_counting", 20, "auto")}) {
    const Value problem = plain.with({{"options", Value::object({{"samples", 2}})}});
    Random random(5);
    std::string text;
    thoughtgraph::Run run = createRun(problem);
    run.startJournal();
    for (auto pending = run.pending(); !pending.empty(); pending = run.pending()) {
      const Request request = *pending[random.below(pending.size())];
      run.answer(request.id, unreliableReply(1, request));
      if (random.chance(0.3)) run.replace(request.id, Reply{unreliableReply(2, request)});
      store(run, text);
      JournalReader reader;
      reader.read(text);
      thoughtgraph::Run resumed = resumeRun(reader, problem);
      ASSERT_EQ(resumed.save(), run.save());
      if (random.chance(0.5)) run = std::move(resumed);
    }
    EXPECT_NE(run.status(), Status::Waiting);
  }
}

TEST(Run, SavesTheSameTextInAnyOrderAndAcrossReopening) {
  const std::vector<Value> problems{
      problemOf("sorting", 70, "auto"),         problemOf("sorting", 40, "got"),
      problemOf("set_intersection", 40, "got"), problemOf("keyword_counting", 9, "got4"),
      problemOf("doc_merge", 3, "got2"),        problemOf("keyword_counting", 20, "auto")};
  for (const Value& plain : problems) {
    const Value problem = plain.with({{"options", Value::object({{"samples", 2}})}});
    for (uint64_t seed = 0; seed < 4; ++seed) {
      const auto savedText = [&](bool shuffles, bool reopens) {
        Random random(seed + (reopens ? 100 : 0));
        thoughtgraph::Run run = createRun(problem);
        for (auto pending = run.pending(); !pending.empty(); pending = run.pending()) {
          const Request& request = *pending[shuffles ? random.below(pending.size()) : 0];
          run.answer(request.id, unreliableReply(seed, request));
          if (reopens) run = openRun(run.save());
        }
        return run.save();
      };
      const std::string inOrder = savedText(false, false);
      EXPECT_EQ(savedText(true, false), inOrder);
      EXPECT_EQ(savedText(true, true), inOrder);
    }
  }
}

TEST(Run, OpensWhatWebAssemblySavedAndSavesItUnchanged) {
  for (const char* name : {"format-1-done.json", "format-1-waiting.json", "format-2/keyword_counting-done.json",
                           "format-2/doc_merge-waiting.json"})
    EXPECT_EQ(openRun(fixture(name)).save(), fixture(name));
}

TEST(Run, ReplacingAReplyAsksAgainOnlyWhatDependsOnIt) {
  thoughtgraph::Run run =
      createRun(problemOf("sorting", 64, "got").with({{"options", Value::object({{"samples", 1}})}}));
  while (run.status() == Status::Waiting) {
    for (const Request* request : run.pending())
      run.answer(request->id, SimulatedModel().reply("", request->prompt.text()));
  }
  run.replace("parts[3]/sort#0", {"[1]"});
  ASSERT_EQ(run.pending().size(), 1U);
  EXPECT_EQ(run.pending()[0]->id, "merges[2-3]/merge#0");
  EXPECT_CONTAINS(toJson(thoughtsOf(run)), "\"waiting\"");
  EXPECT_CONTAINS(errorOf([&] { run.answer("split#0", "again"); }), "already_answered");
}

TEST(Run, ADamagedByteIsAnErrorOrARunAndNeverACrash) {
  const std::array files{fixture("format-1-waiting.json"), fixture("format-2/ranking-waiting.json"),
                         fixture("format-2/keyword_counting-waiting.json")};
  Random random(1);
  size_t refused = 0;
  for (size_t i = 0; i < 1500; ++i) {
    std::string damaged = files.at(i % files.size());
    damaged[random.below(damaged.size())] = "0a\"9"[random.below(4)];
    refused += errorOf([&] { exportReferenceGraph(openRun(damaged)); }).empty() ? 0 : 1;
  }
  EXPECT_GT(refused, 300U);
}

}  // namespace
}  // namespace thoughtgraph

#include "tasks/doc_merge/review.h"

#include <gtest/gtest.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/json.h"
#include "core/random.h"
#include "core/text.h"
#include "core/unicode.h"

namespace thoughtgraph {
namespace {

Value spanIn(std::string_view text, std::string_view words) {
  const size_t at = text.find(words);
  if (at == std::string_view::npos) throw std::logic_error("the test's text lacks " + std::string(words));
  const size_t start = utf16Length(text.substr(0, at));
  return Value::object({{"start", start}, {"end", start + utf16Length(words)}});
}

std::string wordsAt(const Value& text, const Value& span) {
  std::string words;
  double units = 0;
  for (size_t at = 0; at < text.text().size();) {
    const std::string character = text.text().substr(at, characterAt(text.text(), at).size);
    if (units >= span["start"].number() && units < span["end"].number()) words += character;
    units += static_cast<double>(utf16Length(character));
    at += character.size();
  }
  return words;
}

/// A merge whose evidence is written by quoting it. Each line of the answer draws on the sources that have it.
struct Merge {
  std::vector<std::string> documents;
  std::string answer;
  Value::Array conflicts, dropped, lost, unsupported, toRead;

  Value passage(size_t source, std::string_view words) const {
    return Value::object({{"source", source}, {"span", spanIn(documents[source], words)}, {"text", words}});
  }
  Value kept(size_t source, std::string_view words, std::string_view as) const {
    return passage(source, words).with({{"keptAs", spanIn(answer, as)}});
  }
  Value worded(size_t source, std::string_view words) const {
    return passage(source, words).with({{"wording", words}});
  }
  void conflict(std::string_view words, Value::Array versions) {
    const Value entry = Value::object({{"versions", std::move(versions)}});
    conflicts.push_back(words.empty() ? entry : entry.with({{"span", spanIn(answer, words)}}));
  }

  Value evidence() const {
    Value::Array paragraphs;
    for (const std::string_view whole : split(answer, '\n')) {
      const std::string_view line = trim(whole);
      if (line.empty() || line.starts_with("| ---")) continue;
      Value::Array sources;
      Value::Array passages;
      for (size_t source = 0; source < documents.size(); ++source) {
        if (!contains(documents[source], line)) continue;
        sources.emplace_back(source);
        passages.push_back(passage(source, line).without("text"));
      }
      paragraphs.push_back(
          Value::object({{"span", spanIn(answer, line)}, {"sources", sources}, {"passages", passages}}));
    }
    return Value::object({{"paragraphs", paragraphs},
                          {"conflicts", conflicts},
                          {"lost", lost},
                          {"unsupported", unsupported},
                          {"dropped", dropped},
                          {"verified", Value::object({{"toRead", toRead}})}});
  }

  Value after(std::string_view decisions, std::string_view by = "review") const {
    return merging::reviewed(Value::arrayOf(documents), answer, evidence(), parseJson(decisions), by);
  }
  std::string answerAfter(std::string_view decisions) const { return after(decisions)["answer"].text(); }
};

constexpr const char* kKeepFirst = R"([{"conflict": 0, "keep": 0}])";
constexpr const char* kKeepSecond = R"([{"conflict": 0, "keep": 1}])";
constexpr const char* kPutBack = R"([{"dropped": 0}])";

Merge markedFee() {
  const std::string marker = "[Conflict: a: The fee is £380. | b: The fee is £395.]";
  Merge merge{{"😀 Lease\n\n5. The fee is £380.", "5. The fee is £395."}, "😀 Lease\n\n5. " + marker};
  merge.conflict(marker, {merge.worded(0, "The fee is £380."), merge.worded(1, "The fee is £395.")});
  merge.toRead = {merge.passage(0, "Lease"), merge.passage(1, "The fee is £395.")};
  return merge;
}

TEST(Review, AWordingReplacesItsMarker) {
  const Value result = markedFee().after(R"([{"conflict": 0, "keep": 1}, {"conflict": 0, "keep": 0}])");
  const Value& evidence = result["evidence"];
  EXPECT_EQ(result["answer"].text(), "😀 Lease\n\n5. The fee is £380.");
  EXPECT_EQ(evidence["conflicts"].items()[0]["chosen"], 0);
  EXPECT_EQ(toJson(evidence["dropped"]),
            R"([{"source":1,"span":{"start":3,"end":19},"text":"The fee is £395.","reason":"outranked",)"
            R"("by":"review","keptAs":{"start":13,"end":29}}])");
  EXPECT_EQ(toJson(evidence["paragraphs"].items()[1]),
            R"({"span":{"start":10,"end":29},"sources":[0],"passages":[{"source":0,"span":{"start":13,"end":29}}]})");
  EXPECT_EQ(evidence["verified"]["toRead"].items().size(), 1U);
}

TEST(Review, WhatPreferSettledCanBeSettledOtherwise) {
  Merge merge{{"The fee is £380.", "The fee is £395."}, "It costs £380.\n\nIt costs £395."};
  merge.conflict(merge.answer, {merge.kept(0, "The fee is £380.", "It costs £380."),
                                merge.kept(1, "The fee is £395.", "It costs £395.")});
  const Value preferred = merge.after(kKeepFirst, "prefer");
  EXPECT_EQ(preferred["answer"].text(), "It costs £380.");
  // Choosing the loser and also putting it back must not give it twice.
  const Value result = merging::reviewed(Value::arrayOf(merge.documents), preferred["answer"], preferred["evidence"],
                                         parseJson(R"([{"dropped": 0}, {"conflict": 0, "keep": 1}])"));
  EXPECT_EQ(result["answer"].text(), "It costs £395.");
  const Value::Array& dropped = result["evidence"]["dropped"].items();
  ASSERT_EQ(dropped.size(), 2U);
  EXPECT_EQ(dropped[0]["by"], "prefer");
  EXPECT_TRUE(dropped[0]["restored"].flag());
  EXPECT_EQ(dropped[1]["text"], "The fee is £380.");
  EXPECT_EQ(toJson(result["evidence"]["paragraphs"].items()[0]["sources"]), "[1]");
}

TEST(Review, ADocumentThatAgreesWithAVersionSharesItsFate) {
  const Value documents = Value::array({"Pay £1.", "Pay £2.", "Pay £2."});
  Merge merge{{"Pay £1.", "Pay £2.", "Pay £2."}, "[Conflict: Pay £1. | Pay £2.]"};
  merge.conflict(merge.answer, {merge.worded(0, "Pay £1."), merge.worded(1, "Pay £2.")});
  const Value passages =
      Value::array({merge.passage(0, "Pay £1."), merge.passage(1, "Pay £2."), merge.passage(2, "Pay £2.")});
  const Value paragraph = merge.evidence()["paragraphs"].items()[0].with({{"passages", passages}});
  const Value evidence = merge.evidence().with({{"paragraphs", Value::array({paragraph})}});

  const Value first = merging::reviewed(documents, merge.answer, evidence, parseJson(kKeepFirst))["evidence"];
  EXPECT_EQ(toJson(first["paragraphs"].items()[0]["sources"]), "[0]");
  ASSERT_EQ(first["dropped"].items().size(), 2U);
  const Value second = merging::reviewed(documents, "Pay £1.", first, parseJson(kKeepSecond))["evidence"];
  EXPECT_EQ(toJson(second["paragraphs"].items()[0]["sources"]), "[1,2]");
  EXPECT_TRUE(second["dropped"].items()[1]["restored"].flag());
}

TEST(Review, AVersionThatStandsApartIsCutOutTidily) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"Won. Lost. More.", "Won. More."},
      {"Won. Lost.", "Won."},
      {"2. Lost. Won.", "2. Won."},
      {"Won.\n\nLost.\n\nMore.", "Won.\n\nMore."},
      {"Lost.\r\n\r\nWon.\r\n", "Won.\r\n"},
      {"- Won.\n- Lost.\n\nMore.", "- Won.\n\nMore."},
      {"Won.\n\n(a) Lost.\n(b) More.", "Won.\n\n(b) More."},
      {"Won.\n\n- Lost.\n", "Won.\n"},
  };
  for (const auto& [answer, expected] : cases) {
    Merge merge{{"Won.", "Lost."}, answer};
    merge.conflict("Won.", {merge.kept(0, "Won.", "Won."), merge.kept(1, "Lost.", "Lost.")});
    EXPECT_EQ(merge.answerAfter(kKeepFirst), expected);
  }
}

TEST(Review, AVersionThatTheAnswerLacksTakesThePlaceOfTheOther) {
  Merge merge{{"4. Pay £380.", "Intro.\n\n9. Pay £395."}, "Intro.\n\n4. Pay £380.\n\nEnd."};
  merge.conflict("4. Pay £380.", {merge.kept(0, "4. Pay £380.", "4. Pay £380."), merge.passage(1, "9. Pay £395.")});
  EXPECT_EQ(merge.answerAfter(kKeepSecond), "Intro.\n\n4. Pay £395.\n\nEnd.");

  merge.conflicts.clear();
  merge.answer = "Intro.\n\nEnd.";
  merge.conflict("", {merge.passage(0, "4. Pay £380."), merge.passage(1, "9. Pay £395.")});
  EXPECT_EQ(merge.answerAfter(kKeepSecond), "Intro.\n\n9. Pay £395.\n\nEnd.");
}

TEST(Review, TheFirstReleasesEvidenceWillDo) {
  const Value documents =
      Value::array({"Hello there. The fee is £380 a month.", "Hello there. Bob has 2 keys. It is £395."});
  const auto answerAfter = [&](const std::string& marker, const char* decisions) {
    const std::string answer = "Hello there.\n\nThe fee is " + marker + " a month. Bye.";
    const Value versions = parseJson(R"([{"source": 0, "text": "The fee is £380 a month."},
                                         {"source": 1, "text": "It is £395."}])");
    const Value evidence =
        parseJson(R"({"paragraphs": [{"span": {"start": 0, "end": 12}, "sources": [0, 1]}], "unsupported": [],
                      "lost": [{"kind": "figure", "text": "2", "source": 1, "span": {"start": 21, "end": 22}}]})")
            .with({{"conflicts",
                    Value::array({Value::object({{"versions", versions}, {"span", spanIn(answer, marker)}})})}});
    return merging::reviewed(documents, answer, evidence, parseJson(decisions))["answer"].text();
  };
  EXPECT_EQ(answerAfter("[Conflict: £380 | £395]", R"([{"conflict": 0, "keep": 1}, {"lost": 0}])"),
            "Hello there.\n\nBob has 2 keys.\n\nThe fee is £395 a month. Bye.");
  EXPECT_EQ(answerAfter("[Conflict: 380 pounds | 395 pounds]", kKeepSecond), "Hello there.\n\nIt is £395. Bye.");
}

TEST(Review, APassageGoesBackAsWhatItWas) {
  const std::string table = "| Item | Fee |\n| --- | --- |\n";
  struct Case {
    std::string source, passage, answer, expected;
  };
  const std::vector<Case> cases = {
      {"One.\n\nTwo.", "Two.", "One.\n\nEnd.", "One.\n\nTwo.\n\nEnd."},
      {"Two.\n\nOne.", "Two.", "One.", "Two.\n\nOne."},
      {"Two.", "Two.", "", "Two."},
      {"One.\n\n## Two", "Two", "One.\nEnd.", "One.\n\n## Two\n\nEnd."},
      {"1. One.\n7. Two.", "Two.", "1. One.\n2. End.", "1. One.\n7. Two.\n2. End."},
      {"- One.\n  - Two.", "Two.", "- One.\n- End.", "- One.\n  - Two.\n- End."},
      {"- One.\n- Two.", "Two.", "- One.\n  - Under.\n- End.", "- One.\n  - Under.\n- Two.\n- End."},
      {table + "| A | 1 |\n| B | 2 |", "| B | 2 |", table + "| A | 1 |\n| C | 3 |",
       table + "| A | 1 |\n| B | 2 |\n| C | 3 |"},
      {table + "| B | 2 |", "| B | 2 |", table + "| C | 3 |", table + "| B | 2 |\n| C | 3 |"},
      {"A | 1\nB | 2", "B | 2", "A | 1\nC | 3", "A | 1\nB | 2\nC | 3"},
      {"One.\n\n" + table + "| B | 2 |", "| B | 2 |", "One.\n\nEnd.", "One.\n\n" + table + "| B | 2 |\n\nEnd."},
      {table + "| A | 1 |\n\nTwo.", "Two.", table + "| A | 1 |\n| C | 3 |", table + "| A | 1 |\n| C | 3 |\n\nTwo."},
  };
  for (const auto& [source, passage, answer, expected] : cases) {
    Merge merge{{source}, answer};
    merge.dropped = {merge.passage(0, passage)};
    EXPECT_EQ(merge.answerAfter(kPutBack), expected);
  }
}

TEST(Review, APassageFollowsWhatStandsForIt) {
  Merge merge{{"One.\n\nPay soon."}, "One.\n\nPay within a week.\n\nEnd."};
  merge.dropped = {merge.kept(0, "Pay soon.", "within a week")};
  EXPECT_EQ(merge.answerAfter(kPutBack), "One.\n\nPay within a week.\n\nPay soon.\n\nEnd.");
}

TEST(Review, ALostFigureBringsItsSentenceOnce) {
  Merge merge{{"One.\n\nIt rained. Some 12 people and\nall 40 sheep left. It stopped."}, "One."};
  for (const char* figure : {"12", "40"}) merge.lost.push_back(merge.passage(0, figure).with({{"kind", "figure"}}));
  const Value result = merge.after(R"([{"lost": 0}, {"lost": 0}])");
  EXPECT_EQ(result["answer"].text(), "One.\n\nSome 12 people and\nall 40 sheep left.");
  EXPECT_TRUE(result["evidence"]["lost"].items()[1]["restored"].flag());
  EXPECT_EQ(merge.after(R"([{"lost": 1}, {"lost": 0}])"), result);
}

TEST(Review, SaysWhatIsWrongWithItsArguments) {
  const auto complaint = [](const Merge& merge, const char* decisions) -> std::string {
    try {
      return toJson(merge.after(decisions));
    } catch (const Error& error) {
      return error.what();
    }
  };
  Merge merge = markedFee();
  EXPECT_EQ(complaint(merge, R"([{"conflict": 0, "keep": 2}])"),
            "decisions[0].keep must be a whole number from 0 to 1, not 2");
  EXPECT_EQ(complaint(merge, kPutBack), "decisions[0].dropped names nothing: the evidence has no dropped passages");
  merge.unsupported = {parseJson(R"({"span": {"start": 1, "end": 4}})")};
  EXPECT_EQ(complaint(merge, "[]"), "merge.evidence.unsupported[0].span cuts a character in two");
}

/// A merge of lines of every kind, with conflicts of every kind, and decisions on some of them.
struct RandomReview {
  Merge merge{{"", ""}};
  Value::Array decisions;
  std::set<std::string> present, absent;  ///< after the decisions

  explicit RandomReview(Random& random) {
    for (size_t i = 0, count = 1 + random.below(5); i < count; ++i) {
      const size_t kind = random.below(4);
      const std::string start = kind == 3 ? "| Table " + std::to_string(i) + " | Fee |\n| --- | --- |\n" : "";
      for (std::string* text : {&merge.answer, &merge.documents.front(), &merge.documents.back()})
        *text += "\n" + start;
      for (size_t k = 0, lines = 1 + random.below(4); k < lines; ++k)
        addPoint(random, kind, std::to_string((10 * i) + k));
    }
  }

  void addPoint(Random& random, size_t kind, const std::string& name) {
    const std::string label = std::vector<std::string>{"", "- ", "2.1 ", ""}[kind];
    const auto words = [&](const std::string& fee) {
      return kind == 3 ? "| Point " + name + " 😀 | " + fee + " |" : "Point " + name + " 😀 costs " + fee + ".";
    };
    const auto add = [&](std::string& text, const std::string& line) {
      text += label + line + (kind == 0 ? "\n\n" : "\n");
    };
    const std::vector<std::string> versions = {words("£1"), words("£2")};
    const size_t fate = random.below(6);
    const bool isDecided = random.chance(0.7);
    add(merge.documents[0], versions[0]);
    if (fate < 3) {
      if (fate == 0) add(merge.answer, versions[0]);
      if (fate == 0) merge.unsupported.push_back(Value::object({{"span", spanIn(merge.answer, versions[0])}}));
      Value::Array& list = fate == 1 ? merge.dropped : merge.lost;
      if (fate > 0 && isDecided) decisions.push_back(Value::object({{fate == 1 ? "dropped" : "lost", list.size()}}));
      if (fate > 0) list.push_back(merge.passage(0, versions[0]));
      (fate == 0 || isDecided ? present : absent).insert(versions[0]);
      return;
    }
    add(merge.documents[1], versions[1]);
    const size_t keep = random.below(2);
    if (isDecided) {
      decisions.push_back(Value::object({{"conflict", merge.conflicts.size()}, {"keep", keep}}));
      present.insert(versions[keep]);
      absent.insert(versions[1 - keep]);
    }
    if (fate == 3) {
      const std::string marker = words("[Conflict: £1 \\| £2]");
      add(merge.answer, marker);
      merge.conflict(marker, {merge.worded(0, versions[0]), merge.worded(1, versions[1])});
      return;
    }
    add(merge.answer, versions[0]);
    if (fate == 4) add(merge.answer, versions[1]);
    merge.conflict(versions[0], {merge.kept(0, versions[0], versions[0]),
                                 fate == 4 ? merge.kept(1, versions[1], versions[1]) : merge.passage(1, versions[1])});
  }
};

TEST(Review, AfterAnyDecisionsEverySpanSelectsTheSameWords) {
  Random random(1);
  for (size_t round = 0; round < 500; ++round) {
    RandomReview review(random);
    const Merge& merge = review.merge;
    const Value result = merge.after(toJson(review.decisions));
    const Value& answer = result["answer"];
    const Value& evidence = result["evidence"];
    SCOPED_TRACE(merge.answer + toJson(review.decisions) + answer.text());

    for (const std::string& words : review.present) {
      ASSERT_TRUE(contains(answer.text(), words)) << words;
      ASSERT_EQ(answer.text().find(words), answer.text().rfind(words));
    }
    for (const std::string& words : review.absent) ASSERT_FALSE(contains(answer.text(), words)) << words;
    for (size_t i = 0; i < merge.unsupported.size(); ++i) {
      ASSERT_EQ(wordsAt(answer, evidence["unsupported"].items()[i]["span"]),
                wordsAt(merge.answer, merge.unsupported[i]["span"]));
    }
    for (size_t i = 0; i < merge.conflicts.size(); ++i) {
      const Value& conflict = evidence["conflicts"].items()[i];
      const Value::Array& versions = conflict["versions"].items();
      ASSERT_EQ(wordsAt(answer, conflict["span"]),
                conflict.has("chosen") ? versions[static_cast<size_t>(conflict["chosen"].number())]["text"].text()
                                       : wordsAt(merge.answer, merge.conflicts[i]["span"]));
      for (const Value& version : versions)
        ASSERT_TRUE(!version.has("keptAs") || wordsAt(answer, version["keptAs"]) == version["text"].text());
    }
    for (const Value& entry : evidence["dropped"].items())
      ASSERT_EQ(contains(answer.text(), entry["text"].text()), entry["restored"].flag());

    // The paragraphs are the answer's lines, and hold what they say that they draw on. Rows stay in their tables.
    size_t next = 0;
    std::string_view previous;
    for (const std::string_view line : split(answer.text(), '\n')) {
      if (line.starts_with("| Point")) {
        ASSERT_TRUE(previous.starts_with('|'));
      }
      previous = line;
      if (line.empty() || line.starts_with("| ---")) continue;
      ASSERT_LT(next, evidence["paragraphs"].items().size());
      const Value& paragraph = evidence["paragraphs"].items()[next++];
      ASSERT_EQ(wordsAt(answer, paragraph["span"]), line);
      ASSERT_TRUE(!paragraph["passages"].items().empty() || contains(line, "[Conflict"));
      for (const Value& passage : paragraph["passages"].items()) {
        const std::string& source = merge.documents[static_cast<size_t>(passage["source"].number())];
        ASSERT_TRUE(contains(line, wordsAt(source, passage["span"])));
      }
    }
    ASSERT_EQ(next, evidence["paragraphs"].items().size());

    random.shuffle(review.decisions);
    ASSERT_EQ(merge.after(toJson(review.decisions)), result);
  }
}

Value damaged(const Value& value, Random& random, double rate) {
  if (value.has("start") && random.chance(10 * rate)) {
    const size_t start = random.below(static_cast<size_t>(value["end"].number()) + 1);
    return value.with({{"start", start}, {"end", random.chance(0.2) ? Value(start) : value["end"]}});
  }
  if (random.chance(rate / 10)) return Value::Array{{}, -1, 1e300, "", "|", Value::array()}[random.below(6)];
  Value::Array items;
  for (const Value& item : value.items()) items.push_back(damaged(item, random, rate));
  Value::Object members;
  for (const auto& [key, member] : value.members()) members.emplace_back(key, damaged(member, random, rate));
  return value.isArray() ? Value(items) : value.isObject() ? Value(members) : value;
}

TEST(Review, DamagedEvidenceGivesAnErrorOrEvidenceThatFits) {
  Random random(2);
  size_t refused = 0;
  constexpr size_t kRounds = 2000;
  for (size_t round = 0; round < kRounds; ++round) {
    const RandomReview review(random);
    const Value documents = Value::arrayOf(review.merge.documents);
    Value result;
    try {
      result = merging::reviewed(documents, review.merge.answer, damaged(review.merge.evidence(), random, 0.02),
                                 review.decisions);
    } catch (const Error& error) {
      ASSERT_EQ(error.code(), "invalid_argument");
      ++refused;
      continue;
    }
    ASSERT_EQ(validUtf8(result["answer"].text()), result["answer"].text());
    ASSERT_NO_THROW(merging::reviewed(documents, result["answer"], result["evidence"], Value::array()));
  }
  EXPECT_GT(refused, kRounds / 10);
  EXPECT_LT(refused, kRounds - (kRounds / 10));
}

}  // namespace
}  // namespace thoughtgraph

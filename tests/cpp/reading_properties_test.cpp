#include <random>

#include "cases.h"
#include "reader_promises.h"

namespace thoughtgraph {
namespace {

/// The same draws on every platform, which the standard distributions do not promise.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  size_t below(size_t limit) { return engine_() % limit; }
  template <typename Items>
  const auto& oneOf(const Items& items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937 engine_;
};

Value someNumbers(Dice& dice) {
  Value::Array numbers(2 + dice.below(12));
  for (Value& number : numbers) number = (static_cast<double>(dice.below(4000)) - 500) / (dice.below(4) == 0 ? 4 : 1);
  return numbers;
}

Value someCounts(Dice& dice) {
  Value::Object counts;
  for (const char* term : {"Peru", "New Zealand", "Türkiye", "Guinea-Bissau", "日本"}) {
    if (counts.empty() || dice.below(2) == 0) counts.emplace_back(term, 1 + dice.below(40));
  }
  return counts;
}

Value someText(Dice& dice) {
  static const std::vector<std::string> sentences{"Ana left Peru in 2019.", "The fee is $5 (net).", "Was it Åland?",
                                                  "It rained — a lot.", "Bo's answer was *no*."};
  std::string text = dice.oneOf(sentences);
  for (size_t more = dice.below(3); more > 0; --more) text += " " + dice.oneOf(sentences);
  return text;
}

Value someParts(Dice& dice, const std::string& noun, Value (*somePart)(Dice&)) {
  Value::Object parts;
  const size_t count = 2 + dice.below(3);
  for (size_t i = 1; i <= count; ++i) parts.emplace_back(noun + " " + std::to_string(i), somePart(dice));
  return parts;
}

Found<Value> readTable(std::string_view reply) {
  static const Value schema = parseJson(R"({"type": "object", "additionalProperties": {"type": "integer"}})");
  return readSchema(reply, schema);
}

struct Kind {
  std::string name;
  Value (*make)(Dice&);
  Found<Value> (*read)(std::string_view);
  std::string tag;  ///< empty for a value that is written as JSON

  std::string write(const Value& value) const {
    const std::string text = value.isString() ? value.text() : toJson(value, JsonStyle::Spaced);
    return tag.empty() ? text : "<" + tag + ">" + text + "</" + tag + ">";
  }
};

std::vector<Kind> kinds() {
  using Reply = std::string_view;
  static constexpr auto asValue = [](const auto& value) { return Value(value); };
  return {
      {"numbers", someNumbers, [](Reply reply) { return readNumbers(reply).map(Value::arrayOf<Numbers>); }},
      {"counts", someCounts, [](Reply reply) { return readCounts(reply); }},
      {"counts", someCounts, readTable},
      {"lists", [](Dice& dice) { return someParts(dice, "List", someNumbers); }, readListParts},
      {"texts", [](Dice& dice) { return someParts(dice, "Paragraph", someText); },
       [](Reply reply) { return readTextParts(reply, "Paragraph"); }},
      {"tagged", someText, [](Reply reply) { return readTagged(reply, "Merged").map(asValue); }, "Merged"},
      {"rating", [](Dice& dice) { return Value(static_cast<double>(dice.below(21)) / 2); },
       [](Reply reply) { return readRating(reply, {"Score"}, true).map(asValue); }, "Score"},
  };
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

using Layers = std::vector<std::vector<Value>>;

Layers layersFor(const Kind& kind) {
  Layers layers;
  for (const Value& row : readCases("wrappings.jsonl")) {
    if (row.has("kinds") && std::ranges::count(row["kinds"].items(), Value(kind.name)) == 0) continue;
    if (layers.empty() || layers.back().front()["layer"] != row["layer"]) layers.emplace_back();
    layers.back().push_back(row);
  }
  return layers;
}

std::string wrapped(std::string text, const std::string& other, const Layers& layers, Dice& dice) {
  for (const auto& layer : layers) {
    if (dice.below(2) == 0) continue;
    const Value& row = dice.oneOf(layer);
    for (const Value& pair : row["replace"].items())
      text = replaced(text, pair.items()[0].text(), pair.items()[1].text());
    if (row.has("around")) text = replaced(replaced(row["around"].text(), "OTHER", other), "VALUE", text);
  }
  return text;
}

TEST(ReadingProperties, AValueSurvivesAnyMixOfWrappings) {
  for (const Kind& kind : kinds()) {
    const Layers layers = layersFor(kind);
    for (unsigned seed = 0, failures = 0; seed < 2000 && failures < 5; ++seed) {
      Dice dice(seed);
      const Value value = kind.make(dice);
      const std::string other = kind.write(kind.make(dice));
      const std::string reply = wrapped(kind.write(value), other, layers, dice);
      const Value got = kind.read(reply).value.value_or(Value());
      EXPECT_EQ(got, value) << kind.name << ", seed " << seed << ": " << toJson(reply);
      failures += got == value ? 0 : 1;
    }
  }
}

TEST(ReadingProperties, ACutOffListIsNeverAShorterOne) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    const std::string reply = "Output: " + toJson(someNumbers(dice), JsonStyle::Spaced);
    for (size_t size = 0; size < reply.size(); ++size) {
      ASSERT_FALSE(readNumbers(reply.substr(0, size), {.mayBeEmpty = true}).value) << reply.substr(0, size);
    }
  }
}

TEST(ReadingProperties, ACutOffObjectIsNeverAnAnswer) {
  for (unsigned seed = 0; seed < 50; ++seed) {
    Dice dice(seed);
    const std::string counts = toJson(someCounts(dice), JsonStyle::Spaced);
    for (size_t size = 0; size < counts.size(); ++size) {
      ASSERT_FALSE(readTable(counts.substr(0, size)).value) << counts.substr(0, size);
    }
    const std::string unfinished = R"({"reason": )" + toJson("Yes. " + someText(dice).text()) + R"(, "verdict": "no)";
    for (size_t size = 0; size <= unfinished.size(); ++size) {
      ASSERT_FALSE(readJudgement(unfinished.substr(0, size)).value) << unfinished.substr(0, size);
    }
  }
}

TEST(ReadingProperties, UnionsThatBranchAtEveryLevelStillEnd) {
  const Value schema = parseJson(R"({"anyOf": [{"type": "array", "items": {"$ref": "#"}}, {"items": {"$ref": "#"}}]})");
  const Found<Value> found = readSchema(std::string(100, '[') + "1" + std::string(100, ']'), schema);
  ASSERT_FALSE(found.value);
  EXPECT_CONTAINS(found.notes.back().message, "too many alternatives");
}

TEST(ReadingProperties, AnyBytesGiveAResult) {
  for (unsigned seed = 0; seed < 2000; ++seed) {
    Dice dice(seed);
    std::string reply(dice.below(200), '\0');
    for (char& byte : reply) byte = static_cast<char>(dice.below(256));
    ASSERT_EQ(brokenPromises(reply), "") << "seed " << seed;
  }
}

TEST(ReadingProperties, AnySpliceOfRepliesGivesAResult) {
  std::vector<Value> rows;
  for (const char* table : {"replies.jsonl", "chat.jsonl", "readers.jsonl"}) {
    for (const Value& row : readCases(table)) rows.push_back(row);
  }
  for (unsigned seed = 0; seed < 5000; ++seed) {
    Dice dice(seed);
    std::string reply;
    for (size_t pieces = 1 + dice.below(6); pieces > 0; --pieces) {
      const std::string& text = dice.oneOf(rows)["text"].text();
      const size_t start = dice.below(2) == 0 ? 0 : dice.below(text.size());
      reply += text.substr(start, dice.below(80));
    }
    ASSERT_EQ(brokenPromises(reply), "") << "seed " << seed << ": " << toJson(reply);
  }
}

}  // namespace
}  // namespace thoughtgraph

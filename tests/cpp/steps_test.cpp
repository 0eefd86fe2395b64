#include "cases.h"
#include "text/repetition.h"
#include "thoughtgraph.h"

namespace thoughtgraph {
namespace {

std::string repeated(const std::string& piece, size_t times) {
  std::string text;
  for (size_t i = 0; i < times; ++i) text += piece;
  return text;
}

TEST(Steps, ANativeTaskNeedsNoPrompterOrParser) {
  auto task = std::make_shared<Task>();
  task->start = Value::object();
  task->graph = Shapes().add("name", "generate", {{"step", "colours"}}).build();
  task->steps["colours"] = {
      [](const StepInput&) { return StepRequest{"Name some, as JSON.", listSchema("colours", "string")}; },
      [](const StepInput&, const StepReply& reply, Report&) {
        return Value::array({*readSchema(reply.text, reply.schema).value});
      }};
  task->conclude = [](const States& states) { return Conclusion{states.front()["colours"]}; };

  thoughtgraph::Run run(Value::object({{"task", "colours"}}), task);
  EXPECT_EQ(run.pending().at(0)->schema, listSchema("colours", "string"));
  run.answer("name#0", R"(["red"])");
  EXPECT_EQ(run.status(), Status::Done);
  EXPECT_EQ(toJson(run.result().answer), R"(["red"])");
}

TEST(PortableSchema, ResolvesReferencesAndDropsWhatProvidersRefuse) {
  const Value schema = parseJson(R"({"$defs": {"size": {"enum": ["s", "m"], "description": "Its size"}},
    "properties": {"sizes": {"type": "array", "uniqueItems": true, "items": {"$ref": "#/$defs/size"}},
                   "code": {"oneOf": [{"const": "x"}, {"type": "integer", "minimum": 1}]}}, "required": ["sizes"]})");
  EXPECT_EQ(portableSchema(schema), parseJson(R"({"type": "object", "properties": {
    "sizes": {"type": "array", "items": {"type": "string", "enum": ["s", "m"], "description": "Its size"}},
    "code": {"anyOf": [{"type": "string", "enum": ["x"]}, {"type": "integer"}, {"type": "null"}]}},
    "required": ["sizes", "code"], "additionalProperties": false})"));
}

TEST(PortableSchema, HasNoFormForWhatIsOpenOrRecursive) {
  for (const char* schema : {"{}", R"({"type": "object"})", R"({"type": "array"})", R"({"$ref": "#"})",
                             R"({"$defs": {"a": {"items": {"$ref": "#/$defs/a"}}}, "$ref": "#/$defs/a"})"}) {
    EXPECT_TRUE(portableSchema(parseJson(schema)).isNull()) << schema;
  }
}

TEST(Repetition, ALoopIsLongerThanThePromptCanExplain) {
  EXPECT_TRUE(isLooping("Sure: " + repeated("Peru, Oman, ", 80), "Name the countries."));
  EXPECT_FALSE(isLooping("Sure: " + repeated("Peru, Oman, ", 40), "Name the countries."));
  EXPECT_FALSE(isLooping(repeated("Peru, Oman, ", 80) + "and that is all.", "Name the countries."));

  const std::string label = R"({"label": "not spam"}, )";
  EXPECT_FALSE(isLooping(repeated(label, 200), repeated("hi\n", 200)));
  EXPECT_TRUE(isLooping(repeated(label, 220), repeated("hi\n", 200)));
}

}  // namespace
}  // namespace thoughtgraph

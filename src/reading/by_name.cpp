#include "by_name.h"

#include "readers.h"

namespace thoughtgraph {
namespace {

Found<Value> numbers(std::string_view reply, const Field& options) {
  options.allowOnly({"echoes", "mayBeEmpty"});
  ReadingHints hints{{}, options["mayBeEmpty"].orElse(false).flag()};
  for (const Field& echo : options["echoes"].orElse(Value::array()).items()) {
    hints.echoes.push_back(Value::arrayOf(echo.numbers()));
  }
  return readNumbers(reply, hints).map(Value::arrayOf<Numbers>);
}

Found<Value> tagged(std::string_view reply, const Field& options) {
  options.allowOnly({"tag"});
  const std::string tag = options["tag"].text();
  if (tag.empty() || tag.find_first_of("<>/\n") != std::string::npos)
    options["tag"].expected("a tag's name, such as \"Answer\"");
  return readTagged(reply, tag).map([](std::string& text) { return Value(std::move(text)); });
}

Found<Value> rating(std::string_view reply, const Field& options) {
  options.allowOnly({"label", "min", "max"});
  const RatingScale scale{options["min"].orElse(0).number(), options["max"].orElse(10).number()};
  if (scale.max <= scale.min) options["max"].expected("more than min");
  const bool alone = !options["label"].present();
  const auto labels = alone ? std::vector<std::string>{"Score", "Rating"} : std::vector{options["label"].text()};
  return readRating(reply, labels, alone, scale).map([](double number) { return Value(number); });
}

Found<Value> fitting(std::string_view reply, const Field& options) {
  options.allowOnly({"schema"});
  return readSchema(reply, options["schema"].object());
}

Value judgementAsValue(const Judgement& judgement) {
  const char* verdict = !judgement.verdict ? "unknown" : *judgement.verdict ? "yes" : "no";
  return Value::object({{"verdict", verdict}, {"reason", judgement.reason}});
}

}  // namespace

Found<Value> readByName(const Field& reader, std::string_view reply, const Field& options) {
  if (reader.value().text() == "json") return readJson(reply);
  const std::string& name = reader.oneOf({"numbers", "json", "tagged", "rating", "schema", "judgement"});
  if (name == "schema") return fitting(reply, options);
  if (name == "judgement") return readJudgement(reply).map(judgementAsValue);
  if (name == "numbers") return numbers(reply, options);
  return name == "tagged" ? tagged(reply, options) : rating(reply, options);
}

}  // namespace thoughtgraph

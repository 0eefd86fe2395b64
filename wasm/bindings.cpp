// The module's whole surface. wasm/lib wraps it, so that users see plain objects and never call delete().
#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include "bridge/bridge.h"
#include "bridge/functions.h"
#include "bridge/one_step.h"
#include "bridge/run.h"

using namespace thoughtgraph::bridge;

EM_JS(size_t, askHost, (const char* json, size_t size), { return Module["host"](json, size); });
EM_JS(bool, handPiece, (const char* text, size_t size), { return Module["takePiece"](text, size); });

size_t thoughtgraph::bridge::reachHost(std::string_view json) { return askHost(json.data(), json.size()); }
bool thoughtgraph::bridge::reachPieceTaker(std::string_view text) { return handPiece(text.data(), text.size()); }

EMSCRIPTEN_BINDINGS(thoughtgraph) {
  using emscripten::class_;
  using emscripten::function;

  function("reserve", &reserve);
  function("outputSize", &outputSize);

  class_<BoundPrompter>("Prompter")
      .constructor<std::string>()
      .function("generatePrompt", &method<&BoundPrompter::generatePrompt>)
      .function("aggregationPrompt", &method<&BoundPrompter::aggregationPrompt>)
      .function("improvePrompt", &method<&BoundPrompter::improvePrompt>)
      .function("validationPrompt", &method<&BoundPrompter::validationPrompt>)
      .function("scorePrompt", &method<&BoundPrompter::scorePrompt>);

  class_<BoundParser>("Parser")
      .constructor<std::string, bool>()
      .function("parseGenerateAnswer", &method<&BoundParser::parseGenerateAnswer>)
      .function("parseAggregationAnswer", &method<&BoundParser::parseAggregationAnswer>)
      .function("parseImproveAnswer", &method<&BoundParser::parseImproveAnswer>)
      .function("parseValidationAnswer", &method<&BoundParser::parseValidationAnswer>)
      .function("parseScoreAnswer", &method<&BoundParser::parseScoreAnswer>)
      .function("stripAnswerJson", &method<&BoundParser::stripAnswerJson>);

  class_<BoundRun>("Run")
      .constructor<>()
      .function("create", &method<&BoundRun::create>)
      .function("open", &method<&BoundRun::open>)
      .function("answer", &method<&BoundRun::answer>)
      .function("fail", &method<&BoundRun::fail>)
      .function("replace", &method<&BoundRun::replace>)
      .function("exchange", &method<&BoundRun::exchange>)
      .function("paidReplies", &method<&BoundRun::paidReplies>)
      .function("readJournal", &method<&BoundRun::readJournal>)
      .function("resumeJournal", &method<&BoundRun::resumeJournal>)
      .function("startJournal", &method<&BoundRun::startJournal>)
      .function("endJournal", &method<&BoundRun::endJournal>)
      .function("journalLines", &method<&BoundRun::journalLines>)
      .function("pending", &method<&BoundRun::pending>)
      .function("result", &method<&BoundRun::result>)
      .function("answerSoFar", &method<&BoundRun::answerSoFar>)
      .function("thoughts", &method<&BoundRun::thoughts>)
      .function("requests", &method<&BoundRun::requests>)
      .function("steps", &method<&BoundRun::steps>)
      .function("problem", &method<&BoundRun::problem>)
      .function("graph", &method<&BoundRun::graph>)
      .function("estimate", &method<&BoundRun::estimate>)
      .function("save", &method<&BoundRun::save>)
      .function("exportReferenceGraph", &method<&BoundRun::exportReferenceGraph>);

  function("describeTasks", &exposed<describeTasks>);
  function("checkTask", &exposed<checkTask>);
  function("estimate", &exposed<estimate>);
  function("grade", &exposed<grade>);
  function("read", &exposed<readReply>);
  function("openReferenceGraph", &exposed<openReferenceGraph>);
  function("simulate", &exposed<simulate>);
  function("countTokens", &exposed<countTokens>);
  function("isLooping", &exposed<isLooping>);
  function("reviewMerge", &exposed<reviewMerge>);
  function("changesBetween", &exposed<changesBetween>);
  function("findQuotes", &exposed<findQuotes>);
  function("splitText", &exposed<splitText>);
}

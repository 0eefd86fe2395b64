#pragma once

#include <memory>
#include <string>

#include "../../src/core/parser.h"
#include "../../src/core/prompter.h"
#include "bridge.h"

/// A built-in task's prompter and parser. The methods take the arguments of theirs.
namespace thoughtgraph::bridge {

class BoundPrompter {
 public:
  explicit BoundPrompter(const std::string& task);

  Value generatePrompt(const Arguments& arguments);
  Value aggregationPrompt(const Arguments& arguments);
  Value improvePrompt(const Arguments& arguments);
  Value validationPrompt(const Arguments& arguments);
  Value scorePrompt(const Arguments& arguments);

 private:
  std::shared_ptr<const Prompter> prompter_;
};

/// Each method gives {result, notes, answers}.
class BoundParser {
 public:
  BoundParser(const std::string& task, bool isStrict);

  Value parseGenerateAnswer(const Arguments& arguments);
  Value parseAggregationAnswer(const Arguments& arguments);
  Value parseImproveAnswer(const Arguments& arguments);
  Value parseValidationAnswer(const Arguments& arguments);
  Value parseScoreAnswer(const Arguments& arguments);
  /// Counting's, whatever the task.
  Value stripAnswerJson(const Arguments& arguments);

 private:
  Reading reading_;
  std::shared_ptr<const Parser> parser_;
};

}  // namespace thoughtgraph::bridge

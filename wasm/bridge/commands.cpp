#include "commands.h"

#include <array>
#include <stdexcept>
#include <string_view>

namespace thoughtgraph::bridge {
namespace {

struct Command {
  std::string_view name;
  Value (*run)(const Value& arguments);
};

constexpr auto kCommands = std::to_array<Command>({
    {"prompt", promptCommand},
    {"parse", parseCommand},
    {"read", readCommand},
    {"grade", gradeCommand},
    {"createRun", createRunCommand},
    {"openRun", openRunCommand},
    {"dispose", disposeCommand},
    {"changeRun", changeRunCommand},
    {"viewRun", viewRunCommand},
    {"saveRun", saveRunCommand},
    {"exchange", exchangeCommand},
    {"estimate", estimateCommand},
    {"openReferenceGraph", openReferenceGraphCommand},
    {"simulate", simulateCommand},
    {"tokens", tokensCommand},
    {"checkTask", checkTaskCommand},
});

}  // namespace

Value runCommand(const Value::Array& call) {
  for (const Command& command : kCommands) {
    if (command.name == call.at(0).text()) return command.run(call.at(1));
  }
  throw std::logic_error("unknown command " + call.at(0).text());
}

}  // namespace thoughtgraph::bridge

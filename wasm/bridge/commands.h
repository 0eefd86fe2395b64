#pragma once

#include "../../src/core/value.h"

namespace thoughtgraph::bridge {

/// Runs [name, arguments].
Value runCommand(const Value::Array& call);

// Each takes the command's arguments. They are grouped in files by subject.
Value promptCommand(const Value& arguments);
Value parseCommand(const Value& arguments);
Value readCommand(const Value& arguments);
Value gradeCommand(const Value& arguments);

Value createRunCommand(const Value& arguments);
Value openRunCommand(const Value& arguments);
Value disposeCommand(const Value& arguments);
Value changeRunCommand(const Value& arguments);
Value viewRunCommand(const Value& arguments);
Value saveRunCommand(const Value& arguments);
Value exchangeCommand(const Value& arguments);
Value estimateCommand(const Value& arguments);
Value openReferenceGraphCommand(const Value& arguments);
Value simulateCommand(const Value& arguments);
Value tokensCommand(const Value& arguments);
Value checkTaskCommand(const Value& arguments);

}  // namespace thoughtgraph::bridge

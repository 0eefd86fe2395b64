#pragma once

#include "../../src/core/value.h"

namespace thoughtgraph::bridge {

/// Runs [name, arguments], where `arguments` is an object.
Value runCommand(const Value::Array& call);

// Each takes the command's arguments. They are grouped in files by subject.
Value promptCommand(const Value& arguments);
Value parseCommand(const Value& arguments);
Value readCommand(const Value& arguments);

}  // namespace thoughtgraph::bridge

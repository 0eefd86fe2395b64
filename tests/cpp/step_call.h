#pragma once

#include <string>

#include "core/parser.h"
#include "tasks/registry.h"

/// Calls a task's prompter or parser by method name, for tests that are tables.
namespace thoughtgraph {

std::string callPrompter(const BuiltInTask& task, const std::string& method, const Value::Array& arguments);

Value callParser(const BuiltInTask& task, Reading reading, const std::string& method, const Value::Array& arguments,
                 Report& report);

}  // namespace thoughtgraph

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "../../src/core/value.h"

/// The module's whole surface. JavaScript writes [command, ...arguments] into the input buffer (see wire.h), invokes
/// it, and reads JSON from the output buffer: {"value": …} or {"error": {"code", "message"}}. Nothing throws across.
namespace thoughtgraph::bridge {

/// The address of an input buffer of at least `size` bytes, or 0 if memory has run out.
uintptr_t reserve(size_t size);

/// Runs the command in the first `size` bytes of the input buffer, and returns the address of the output.
uintptr_t invoke(size_t size);

size_t outputSize();

/// Makes the command's response this text as it is, after a NUL byte. It spares a long text a copy and its escapes.
Value respondWithText(std::string text);

/// Calls a task's JavaScript code. What that throws comes back as a value, and is thrown here as a `task_error`.
Value callHost(const Value& call);

/// Hands JSON to JavaScript, which writes its response into the input buffer and returns its size. In bindings.cpp.
size_t reachHost(std::string_view json);

}  // namespace thoughtgraph::bridge

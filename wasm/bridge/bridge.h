#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "../../src/core/field.h"

/// How a call crosses. Embind's own conversion of strings and objects is several times slower than the work on them, so
/// JavaScript writes an array of the arguments into the input buffer (see wire.h) and passes only its size. It gets the
/// address of JSON in the output buffer: {"value": …} or {"error": {"code", "message"}}. Nothing throws across.
namespace thoughtgraph::bridge {

struct Arguments {
  Value all;

  /// Null where there is none.
  Value operator[](size_t index) const { return index < all.items().size() ? all.items()[index] : Value(); }
  Field operator()(size_t index, const char* name) const { return {(*this)[index], name}; }
};

/// The address of an input buffer of at least `size` bytes, or 0 if memory has run out.
uintptr_t reserve(size_t size);

size_t outputSize();

/// Does the work on the arguments in the first `size` bytes of the input buffer, and returns the address of the output.
uintptr_t serve(size_t size, const std::function<Value(const Arguments&)>& work);

template <Value (*Function)(const Arguments&)>
uintptr_t exposed(size_t size) {
  return serve(size, Function);
}

template <typename Class>
Class classOf(Value (Class::*)(const Arguments&));

template <auto Method>
uintptr_t method(decltype(classOf(Method))& self, size_t size) {
  return serve(size, [&](const Arguments& arguments) { return (self.*Method)(arguments); });
}

/// Makes the call's response this text as it is, after a NUL byte. It spares a long text a copy and its escapes.
Value respondWithText(std::string text);

/// Hands over the start of a long response at once. The module's memory never shrinks, so it should not hold it all.
void sendPiece(std::string_view text);

using ForEachRow = std::function<void(const std::function<void(const Value&)>& visit)>;

/// Responds with the text {"rows": […], "shared": […]}, as src/run/shared_values.h describes. What many rows share
/// crosses once, and is shared in JavaScript too. Many rows come in several such texts, by `sendPiece`.
Value respondWithRows(const ForEachRow& forEachRow);
/// The same for one value that callers may change, and in which only texts are therefore shared.
Value respondWithRow(const Value& row);

/// Calls a task's JavaScript code. What that throws comes back as a value, and is thrown here as a `task_error`.
Value callHost(const Value& call);

/// Hands JSON to JavaScript, which writes its response into the input buffer and returns its size. In bindings.cpp.
size_t reachHost(std::string_view json);
/// False if JavaScript could not take it. In bindings.cpp.
bool reachPieceTaker(std::string_view text);

}  // namespace thoughtgraph::bridge

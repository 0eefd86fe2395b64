#include "bridge.h"

#include <new>
#include <string>
#include <utility>

#include "../../src/core/error.h"
#include "../../src/core/json.h"
#include "../../src/core/limits.h"
#include "../../src/run/shared_values.h"
#include "wire.h"

namespace thoughtgraph::bridge {
namespace {

std::string input;
std::string output;
bool hasResponded = false;

/// One large call should not hold its memory for the life of the module.
void release(std::string& buffer) {
  if (buffer.capacity() > limits::kMegabyte) std::string().swap(buffer);
}

void respond(const char* key, const Value& value) {
  release(output);
  output.clear();
  appendJson(output, Value::object({{key, value}}));
}

void respondWithError(const std::string& code, const char* message) {
  respond("error", Value::object({{"code", code}, {"message", message}}));
}

/// Gives the last piece. Each has the entries of the table that its rows have added.
std::string rowsAsJson(const ForEachRow& forEachRow, size_t shortestShared) {
  constexpr std::string_view kStart = R"({"rows":[)";
  SharingWriter writer(shortestShared);
  std::string json(kStart);
  size_t sent = 0;
  const auto endPiece = [&] {
    json += R"(],"shared":[)";
    for (const size_t first = sent; sent < writer.entryCount(); ++sent)
      writer.appendEntry(sent == first ? json : json += ',', sent);
    json += "]}";
  };
  forEachRow([&](const Value& row) {
    if (json.size() >= kPieceBytes) {
      endPiece();
      sendPiece(json);
      json = kStart;
    }
    writer.append(json.back() == '[' ? json : json += ',', row);
  });
  endPiece();
  return json;
}

}  // namespace

uintptr_t reserve(size_t size) {
  try {
    if (input.size() < size) input.resize(size);
    return reinterpret_cast<uintptr_t>(input.data());
  } catch (const std::exception&) {
    return 0;
  }
}

uintptr_t serve(size_t size, const std::function<Value(const Arguments&)>& work) {
  try {
    const Arguments arguments{decodeWire(std::string_view(input).substr(0, size))};
    release(input);
    const Value value = work(arguments);
    if (!std::exchange(hasResponded, false)) respond("value", value);
  } catch (const Error& error) {
    respondWithError(error.code(), error.what());
  } catch (const std::bad_alloc&) {
    respondWithError("limit_exceeded", "The WebAssembly module has run out of memory");
  } catch (const std::exception& error) {
    respondWithError("internal", error.what());
  }
  return reinterpret_cast<uintptr_t>(output.data());
}

Value respondWithText(std::string text) {
  output = std::move(text.insert(0, 1, '\0'));
  hasResponded = true;
  return {};
}

void sendPiece(std::string_view text) {
  if (!reachPieceTaker(text)) throw std::bad_alloc();
}

Value respondWithRows(const ForEachRow& forEachRow) {
  return respondWithText(rowsAsJson(forEachRow, SharingWriter::kUsual));
}

Value respondWithRow(const Value& row) {
  return respondWithText(rowsAsJson([&](const auto& visit) { visit(row); }, SharingWriter::kOnlyTexts));
}

Value callHost(const Value& call) {
  // A task's code may change a state in place, so only what is too large to copy for each state is shared.
  constexpr size_t kShortestShared = 8192;
  const size_t size = reachHost(rowsAsJson([&](const auto& visit) { visit(call); }, kShortestShared));
  if (size == 0) throw std::bad_alloc();
  const Value response = decodeWire(std::string_view(input).substr(0, size));
  if (response.has("error")) throw Error("task_error", response["error"].text());
  return response["value"];
}

size_t outputSize() { return output.size(); }

}  // namespace thoughtgraph::bridge

#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/json.h"

namespace thoughtgraph {

inline void PrintTo(const Value& value, std::ostream* out) { *out << toJson(value); }

inline std::vector<Value> readCases(const std::string& name) {
  std::ifstream file(THOUGHTGRAPH_TESTS_DIR "/cases/" + name);
  std::vector<Value> rows;
  for (std::string line; std::getline(file, line);) rows.push_back(parseJson(line));
  EXPECT_FALSE(rows.empty()) << name;
  return rows;
}

/// "code: message" of the Error that `action` throws, or "" if it throws none.
template <typename Action>
std::string errorOf(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.code() + ": " + error.what();
  }
  return "";
}

#define EXPECT_CONTAINS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, std::string(part), std::string(text))

}  // namespace thoughtgraph

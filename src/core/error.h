#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace thoughtgraph {

/// The caller's mistake. A model's mistake is never thrown: it becomes a Note.
class Error : public std::runtime_error {
 public:
  Error(std::string code, const std::string& message) : std::runtime_error(message), code_(std::move(code)) {}

  /// A stable name for the kind of mistake, such as "invalid_argument" or "limit_exceeded".
  const std::string& code() const { return code_; }

 private:
  std::string code_;
};

[[noreturn]] inline void invalidArgument(const std::string& message) { throw Error("invalid_argument", message); }

[[noreturn]] inline void limitExceeded(const std::string& message) { throw Error("limit_exceeded", message); }

}  // namespace thoughtgraph

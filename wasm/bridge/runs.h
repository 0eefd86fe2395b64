#pragma once

#include "../../src/run/run.h"

namespace thoughtgraph::bridge {

/// A run that JavaScript holds by number.
struct OpenRun {
  Run run;
  size_t announced = 0;  ///< how many of its requests `solve` has been told of
  bool busy = false;
};

Value keepRun(Run run);

/// A run, for the length of one command. A task's JavaScript code may call back in, but not on the same run.
class HeldRun {
 public:
  explicit HeldRun(const Value& handle);
  HeldRun(const HeldRun&) = delete;
  HeldRun& operator=(const HeldRun&) = delete;
  ~HeldRun() { open_.busy = false; }

  Run* operator->() const { return &open_.run; }
  Run& operator*() const { return open_.run; }
  size_t& announced() const { return open_.announced; }

 private:
  OpenRun& open_;
};

void dropRun(const Value& handle);

}  // namespace thoughtgraph::bridge

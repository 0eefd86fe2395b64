#pragma once

#include "../shared/list_parser.h"

namespace thoughtgraph {

class SetIntersectionParser : public ListParser {
 public:
  explicit SetIntersectionParser(Reading reading = Reading::Tolerant) : ListParser(reading, "subset") {}

 private:
  Value unansweredCurrent(const Value& /*share*/) const override { return ""; }
  bool mayBeEmpty() const override { return true; }
};

}  // namespace thoughtgraph

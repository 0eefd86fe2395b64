#pragma once

#include "../shared/list_parser.h"

namespace thoughtgraph {

class SortingParser : public ListParser {
 public:
  explicit SortingParser(Reading reading = Reading::Tolerant) : ListParser(reading, "unsorted_sublist") {}

 private:
  Value unansweredCurrent(const Value& share) const override { return share; }
  bool mayBeEmpty() const override { return false; }
};

}  // namespace thoughtgraph

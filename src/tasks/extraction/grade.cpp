#include <cmath>
#include <unordered_map>

#include "form.h"
#include "support.h"
#include "task.h"

namespace thoughtgraph {

/// Counts the values that are only in the answer, or only in the expected rows. With `each`, their rows do not count,
/// since one that is missed would shift all the others.
Grader gradeExtraction(const Field& input, const Field& expected) {
  const extraction::Form form(input);
  if (!expected.value().isArray()) expected.expected("the right rows");
  for (const Field& row : expected.items()) row.object();
  return [form, wanted = expected.value()](const Field& answer) {
    std::unordered_map<std::string, double> balance;
    const auto add = [&](const Value::Array& rows, double sign) {
      for (size_t row = 0; row < rows.size(); ++row) {
        for (const extraction::FormField& field : form.fields) {
          const Value& cell = rows[row][field.name];
          const std::string place = (form.each.empty() ? std::to_string(row) : "") + "\n" + field.name + "\n";
          for (const Value& value : cell.isArray() ? cell.items() : Value::Array{cell}) {
            if (!value.isNull()) balance[place + extraction::keyOf(value)] += sign;
          }
        }
      }
    };
    add(wanted.items(), 1);
    add(answer.value().items(), -1);
    double errors = 0;
    for (const auto& [key, difference] : balance) errors += std::abs(difference);
    return errors;
  };
}

}  // namespace thoughtgraph

#include "sources.h"

#include "../../core/text.h"

namespace thoughtgraph::merging {

Sources::Sources(const Field& input) : Documents(input["documents"]) {
  if (size() == 0) input["documents"].fail("is empty; it must hold the documents to merge");
  for (const Field& document : input["documents"].items()) {
    const Field text = document.value().isObject() ? document["text"] : document;
    if (trim(text.text()).empty()) text.fail("is empty");
  }
  if (input["kind"].present()) kind = input["kind"].text();
  instruction = trim(input["instruction"].orElse("").text());
  if (input["prefer"].present())
    prefer = input["prefer"].oneOf({"first", "last"}) == "first" ? Preference::First : Preference::Last;
}

}  // namespace thoughtgraph::merging

#pragma once

#include <array>

namespace thoughtgraph::counting {

struct ControlTerm {
  const char* term;
  const char* context;
};

/// Two names of one thing, and another thing that looks more like the first than its second name does.
struct Control {
  ControlTerm name;
  ControlTerm synonym;
  ControlTerm lookAlike;
};

/// Code cannot tell from a text which of its terms are one thing, so these come from common knowledge.
inline constexpr auto kControls = std::to_array<Control>({
    {{"Slovakia", "the plant in Slovakia opened"},
     {"the Slovak Republic", "exports of the Slovak Republic rose"},
     {"Slovenia", "a supplier from Slovenia was"}},
    {{"World Health Organization", "as the World Health Organization said"},
     {"WHO", "a report by the WHO found"},
     {"World Trade Organization", "at the World Trade Organization in May"}},
    {{"carbon dioxide", "levels of carbon dioxide were"},
     {"CO2", "gives off CO2 when it"},
     {"carbon monoxide", "traces of carbon monoxide in the"}},
    {{"vitamin C", "is rich in vitamin C and"},
     {"ascorbic acid", "a dose of ascorbic acid each day"},
     {"vitamin D", "a lack of vitamin D can"}},
    {{"New York City", "moved to New York City in"},
     {"NYC", "our office in NYC has"},
     {"New Jersey", "a warehouse in New Jersey was"}},
    {{"Nigeria", "trade with Nigeria grew"},
     {"Federal Republic of Nigeria", "the Federal Republic of Nigeria signed"},
     {"Niger", "the government of Niger has"}},
});

}  // namespace thoughtgraph::counting

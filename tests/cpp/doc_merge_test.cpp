#include <algorithm>

#include "cases.h"
#include "core/text.h"
#include "tasks/doc_merge/writing/account.h"

namespace thoughtgraph::merging {
namespace {

using Strings = std::vector<std::string>;

Conclusion conclusionOn(const Strings& sources, const std::string& merged) {
  return concludeMerge(Sources({Value::object({{"documents", Value::arrayOf(sources)}}), "input"}), merged);
}

Value evidenceOn(const Strings& sources, const std::string& merged) { return conclusionOn(sources, merged).evidence; }

/// The lost figures and dates, then the unsupported ones with a plus.
std::string faultsOf(const Strings& sources, const std::string& merged) {
  const Conclusion conclusion = conclusionOn(sources, merged);
  const Value& evidence = conclusion.evidence;
  const auto isFigure = [&](const std::string& lead) {
    return std::ranges::any_of(conclusion.notes, [&](const Note& note) { return note.message.starts_with(lead); });
  };
  Strings faults;
  for (const Value& loss : evidence["lost"].items()) {
    if (loss["kind"].text() == "figure" || loss["kind"].text() == "date") faults.push_back(loss["text"].text());
  }
  for (const Value& added : evidence["unsupported"].items()) {
    const std::string& text = added["text"].text();
    if (isFigure("The merge has a figure that is in no document: \"" + text + "\"")) faults.push_back("+" + text);
  }
  return join(faults, "; ");
}

std::string lostOfKind(const char* kind, const Strings& sources, const std::string& merged) {
  const Value evidence = evidenceOn(sources, merged);
  Strings lost;
  for (const Value& loss : evidence["lost"].items()) {
    if (loss["kind"].text() == kind) lost.push_back(loss["text"].text());
  }
  return join(lost, "; ");
}

TEST(Coverage, KnowsTheSpellingsOfAFigureAndTellsFiguresApart) {
  const std::vector<Strings> figures{
      {"$200,000", "200000 dollars", "USD 200,000.00", "$200k", "$0.2 million", "two hundred thousand dollars",
       "200 000 $", "20万美元"},
      {"€200,000", "200.000 Euro", "200'000 EUR"},
      {"€1,234.50", "1.234,5 €"},
      {"two years", "2 years", "two (2) years", "24 months", "2-year", "zwei Jahre", "deux ans", "两年", "２年",
       "2 года"},
      {"2 days", "two business days"},
      {"45 days", "forty-five days", "四十五天", "٤٥ days"},
      {"one year", "12 months"},
      {"1.5%", "1,5 %", "1.50 percent", "1.5 per cent"},
      {"15%", "fifteen percent"},
      {"1.5 kg", "1500 g", "1.5kg"},
      {"½ cup", "1/2 cup", "0.5 cups"},
      {"1½ cups", "1 1/2 cups"},
      {"$1-2 million", "$1 million to $2 million"},
      {"+1 (555) 123-4567", "+1 555-123-4567"},
      {"-5 °C", "−5 degrees Celsius"},
      {"5 °C"},
      {"3 pm", "15:00", "3:00 p.m."},
      {"v1.2.3", "1.2.3"},
      {"1.2.4"},
      {"August 15, 2023", "15 August 2023", "the 15th of August, 2023", "Aug. 15, 2023", "2023-08-15", "15/08/2023",
       "8/15/23", "15.08.2023", "15. August 2023", "15 de agosto de 2023", "15 août 2023", "2023年8月15日"},
      {"August 15, 2024"},
      {"August 16, 2023"},
      {"March 2025", "2025年3月"},
  };
  const auto sentence = [](const std::string& figure) { return "The limit is " + figure + " for now."; };
  for (const Strings& spellings : figures) {
    for (const std::string& wanted : spellings) {
      EXPECT_NE(faultsOf({sentence(wanted)}, sentence("")), "") << wanted;
      for (const Strings& others : figures) {
        for (const std::string& written : others) {
          EXPECT_EQ(faultsOf({sentence(wanted)}, sentence(written)).empty(), &others == &spellings)
              << wanted << " as " << written;
        }
      }
    }
  }
}

TEST(Coverage, TakesNoNumberingForAFigure) {
  EXPECT_EQ(
      faultsOf({"## 4 Terms\n1. Pay on time.\n2) Keep quiet, as Section 7 says.\n(3) Leave.\n4.1 Notice is written.\n"
                "- **5.** Do (1) this and (2) that.\n第3条 秘密を守る。",
                "1 Scope\nThis covers the garden.\n2 Upkeep\n2.1 Mow the lawn."},
               "9. Pay on time, keep quiet (see clause 12.3, <Doc2> and source 1), then leave."),
      "");
  EXPECT_EQ(faultsOf({"## 1.2.0\n1.5 kg flour\n1 Zwiebel\n2 Eier\nAlles gut verrühren."}, "Alles gut verrühren."),
            "1.2.0; 1.5 kg; 1; 2");
}

TEST(Coverage, MissesAFigureWhoseNumberStandsElsewhere) {
  const std::string notice = "Either party may end the lease with 30 days of notice.";
  EXPECT_EQ(faultsOf({notice, "The late fee is $30."}, notice + " There is a late fee."), "$30");
  EXPECT_EQ(faultsOf({notice, "Invoices are due in 30 days."}, notice), "30 days");
  EXPECT_EQ(faultsOf({notice + " Invoices are due in 30 days."}, "Give 30 days of notice. Pay invoices."), "30 days");
  EXPECT_EQ(faultsOf({notice, "Either party may end this lease on 30 days notice in writing."},
                     notice + " Either party may end this lease on notice in writing."),
            "30 days");
  EXPECT_EQ(faultsOf({"Pay 50% now and 50% later."}, "Pay 50% now and the rest later."), "50%");
  EXPECT_EQ(faultsOf({"The rent is due in 5 days.", "The deposit is due in 5 days."}, "The rent is due in 5 days."),
            "5 days");
  EXPECT_EQ(faultsOf({"Supplier A gets $90.", "Supplier B gets $90."}, "Supplier A gets $90."), "$90");
  EXPECT_EQ(faultsOf({"Dough:\n200 g flour\nTopping:\n200 g flour"}, "Dough:\n200 g flour\nTopping:"), "200 g");
  EXPECT_EQ(faultsOf({"Start: [Date]", "Start: [Date, 5 May 2024]\nThe start date of work is 5 May 2024."},
                     "Start: [Date]\nStart: [Date, ]\nThe start date of work is 5 May 2024."),
            "5 May 2024");
  const std::string compete = "The employee will not compete with the company for 12 months after leaving.";
  EXPECT_EQ(faultsOf({compete,
                      "The employee will not, for 12 months after leaving, solicit any valued clients of the company."},
                     compete),
            "12 months");
  EXPECT_EQ(faultsOf({"Staff will not work for rivals of the company for 12 months.",
                      "Staff will not solicit clients of the company for 12 months."},
                     "Staff will not work for rivals of the company for 12 months. Clients may solicit advice."),
            "12 months");
  EXPECT_EQ(faultsOf({"We bought from this source 500 chairs."}, "We bought chairs."), "500");
  EXPECT_EQ(faultsOf({"Notice takes 30 days."}, "Notice takes 30 months."), "30 days; +30 months");
  EXPECT_EQ(faultsOf({"We met on 3 March."}, "We met on 3 March 2019."), "+3 March 2019");
}

TEST(Coverage, AcceptsParaphrase) {
  EXPECT_EQ(faultsOf({"Standup, 4 March", "Notes 03/04/2024"}, "# Team standup, 4 March 2024"), "");
  EXPECT_EQ(faultsOf({"Pancakes (serves 4)", "Serves four."}, "Pancakes\nServes 4"), "");
  EXPECT_EQ(faultsOf({"Either party may end the lease with 30 days of notice.",
                      "Thirty days' written notice ends this lease."},
                     "The lease can be ended by either side on 30 days' notice in writing."),
            "");
  EXPECT_EQ(faultsOf({"The rent is due in 5 days.", "The deposit is due in 5 days."},
                     "Rent and deposit are due in five days."),
            "");
  EXPECT_EQ(faultsOf({"A breach costs $900.", "The fine is $700."}, "Penalties:\n- 900 dollars\n- 700 dollars"), "");
  EXPECT_EQ(faultsOf({"Delivery takes between 10 days and 20 days."}, "Allow 10-20 days for delivery."), "");
  EXPECT_EQ(faultsOf({"It runs from March 3, 2024 to April 5, 2024."},
                     "It runs from 3 March to 5 April 2024, so all in 2024."),
            "");
  EXPECT_EQ(faultsOf({"The two parties are bound for one year."}, "Both parties are bound for a year, in two ways."),
            "");
  EXPECT_EQ(faultsOf({"The tenant shall hand back all of the keys on August 15,\n2023 and pay what is owed to the "
                      "landlord within 30\ndays."},
                     "Keys go back on 15 August 2023. Debts are paid in 30 days."),
            "");
  EXPECT_EQ(faultsOf({"付款期限为三十天。", "买方的付款期限为30天。"}, "买方付款期限：30天。"), "");
}

TEST(Coverage, TakesEquivalentSpellingsForOne) {
  const Strings spellings{
      "Am 3. März 2024 zahlt José Müller à Orléans fünf Jahre Miete für Büroflächen. ガス代は2024년 3월 5일 ５％。",
      "Am 3. Ma\u0308rz 2024 zahlt Jose\u0301 Mu\u0308ller a\u0300 Orle\u0301ans fu\u0308nf Jahre Miete fu\u0308r "
      "Bu\u0308rofla\u0308chen. カ\u3099ス代は2024\u1102\u1167\u11AB 3월 5일 5%。",
      "\uFEFFAm 3. März \u200E2024\u200E zahlt Jo\u00ADsé Mül\u00ADler à Or\u00ADléans fünf Jah\u00ADre Mie\u00ADte "
      "für "
      "Bü\u00ADro\u00ADﬂächen. ｶﾞｽ代は2024년 3월 5일 5％。"};
  for (const std::string& source : spellings) {
    for (const std::string& merged : spellings) {
      const Comparison comparison({source}, merged);
      ASSERT_EQ(comparison.answer.size(), comparison.sources.size());
      for (size_t i = 0; i < comparison.sources.size(); ++i)
        EXPECT_EQ(comparison.answer[i].signature, comparison.sources[i].signature) << source << " as " << merged;
    }
    EXPECT_EQ(evidenceOn({source}, "Nichts.")["lost"].items().size(),
              evidenceOn({spellings[0]}, "Nichts.")["lost"].items().size());
  }
  EXPECT_EQ(lostOfKind("name", {"The budget goes to Müller."}, "The budget goes to Muller."), "Müller");
  EXPECT_EQ(faultsOf({"数量为100，200。"}, "数量为。"), "100; 200");
}

TEST(Coverage, NamesLostNamesAndClauses) {
  const Strings sources{"# Minutes\nThe budget goes to Maria Lopez. Governing Law: the law of the land applies.",
                        "Visitors must wear helmets in the yard. The budget is managed by PineTree."};
  const std::string merged = "Maria manages the budget. The law of the land applies.";
  EXPECT_EQ(lostOfKind("name", sources, merged), "Maria Lopez; PineTree");
  EXPECT_EQ(lostOfKind("clause", sources, merged), "Visitors must wear helmets in the yard.");
  EXPECT_FALSE(conclusionOn(sources, merged).complete);
  EXPECT_FALSE(conclusionOn(sources, "Sorry, I cannot help.").complete);
}

TEST(Coverage, MissesAWholeSourceThatHasNoFigures) {
  const Strings sources{
      "Visitors must wear helmets in the yard and sign the book. Lorries leave through the northern gate.",
      "Lunch is served in the canteen around noon. Staff clear their own tables, stack trays and wipe crumbs."};
  EXPECT_FALSE(conclusionOn(sources, sources[0]).complete);
}

TEST(Coverage, FindsConflictsOnlyInTheSameClause) {
  const auto conflicts = [](const Strings& sources) {
    return evidenceOn(sources, join(sources, "\n"))["conflicts"].items().size();
  };
  EXPECT_EQ(conflicts({"The rent is $900.", "Rent is $950.", "The rent is $990."}), 1U);
  EXPECT_EQ(conflicts({"Die Frist endet am 3. Mai 2024.", "Die Frist endet am 10. Mai 2024."}), 1U);
  EXPECT_EQ(conflicts({"The rent is $900.", "The rent is 900 dollars."}), 0U);
  EXPECT_EQ(conflicts({"The monthly rent is due: $900.", "The monthly fee is due: $50."}), 0U);
  EXPECT_EQ(conflicts({"Payment terms: 50%.", "Payment terms: 30 days."}), 0U);
  EXPECT_EQ(conflicts({"Tea\nPrice: $3\nCake\nPrice: $4", "Soup\nPrice: $6"}), 0U);
}

}  // namespace
}  // namespace thoughtgraph::merging

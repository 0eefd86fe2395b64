// The expected verdicts are model-labelled.
#include "text/prose/meaning.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "tasks/doc_merge/conflicts.h"
#include "tasks/doc_merge/findings.h"

namespace thoughtgraph::merging {
namespace {

using Strings = std::vector<std::string>;
using Weight = Finding::Weight;

struct Merge {
  Strings sources;
  std::string answer;
  std::string expected;
};

Comparison compared(const Strings& sources, const std::string& answer) {
  return {{sources.begin(), sources.end()}, answer};
}

/// The kinds of finding that weigh at least so much, each once; for a change of meaning, which one.
std::string found(Weight least, const Strings& sources, const std::string& answer) {
  constexpr auto kKinds = std::to_array({"lost figure", "lost date", "lost name", "lost clause", "lost text", "",
                                         "new figure", "new sentence", "repeated"});
  Strings kinds;
  for (const Finding& finding : Findings(compared(sources, answer)).all) {
    const std::string kind(finding.kind == Finding::Kind::ChangedMeaning ? nameOf(finding.change)
                                                                         : kKinds[static_cast<size_t>(finding.kind)]);
    if (finding.weight <= least && std::ranges::find(kinds, kind) == kinds.end()) kinds.push_back(kind);
  }
  return join(kinds, ", ");
}

std::string replaced(std::string text, std::string_view part, std::string_view other) {
  return text.replace(text.find(part), part.size(), other);
}

TEST(Findings, TakeAChangeOfMeaningForAFault) {
  const std::vector<Merge> merges{
      {{"The tenant shall not keep pets."}, "The tenant shall keep pets.", "negation"},
      {{"The tenant can't keep pets."}, "The tenant can keep pets.", "negation"},
      {{"The tenant cannot keep pets."}, "The tenant can keep pets.", "negation"},
      {{"No tenant may keep pets."}, "A tenant may keep pets.", "negation"},
      {{"Neither party may assign the lease."}, "Either party may assign the lease.", "negation"},
      {{"The licence is non-exclusive and lasts for ever."},
       "The licence is exclusive and lasts for ever.",
       "negation"},
      {{"This offer is irrevocable."}, "This offer is revocable.", "negation"},
      {{"Smoking is forbidden in the yard."}, "Smoking is allowed in the yard.", "negation"},
      {{"The price includes tax."}, "The price excludes tax.", "negation"},
      {{"Guests may enter without a ticket."}, "Guests may enter with a ticket.", "negation"},
      {{"THE SELLER IS NOT LIABLE FOR ANY LOSS."}, "THE SELLER IS LIABLE FOR ANY LOSS.", "negation"},
      {{"Der Mieter darf keine Tiere halten."}, "Der Mieter darf Tiere halten.", "negation"},
      {{"Le locataire ne peut pas sous-louer."}, "Le locataire peut sous-louer.", "negation"},
      {{"El inquilino no puede subarrendar."}, "El inquilino puede subarrendar.", "negation"},
      {{"Арендатор не может сдавать квартиру."}, "Арендатор может сдавать квартиру.", "negation"},
      {{"O inquilino não pode sublocar."}, "O inquilino pode sublocar.", "negation"},
      {{"Il conduttore non può subaffittare."}, "Il conduttore può subaffittare.", "negation"},
      {{"承租人不得转租房屋。"}, "承租人可以转租房屋。", "negation"},
      {{"借主はペットを飼うことができません。"}, "借主はペットを飼うことができます。", "negation"},
      {{"借主は部屋を転貸しない。"}, "借主は部屋を転貸する。", "negation"},
      {{"The tenant agrees to mow the lawn."}, "The tenant may mow the lawn.", "duty"},
      {{"The tenant must mow the lawn."}, "The tenant should mow the lawn.", "duty"},
      {{"The tenant may mow the lawn."}, "The tenant is required to mow the lawn.", "duty"},
      {{"The Supplier shall indemnify the Customer against all claims."},
       "The Customer shall indemnify the Supplier against all claims.",
       "party"},
      {{"The Supplier shall indemnify the Customer against all claims."},
       "The Supplier shall be indemnified by the Customer against all claims.",
       "party"},
      {{"The employer pays the employee in cash."}, "The employee pays the employer in cash.", "party"},
      {{"The Licensor owns all changes."}, "The Licensee owns all changes.", "party"},
      {{"Acme shall repay Zenith in full."}, "Zenith shall repay Acme in full.", "party"},
      {{"Either party may end the lease."}, "Only the landlord may end the lease.", "party"},
      {{"The fee is $40 a month."}, "The fee is $40 a year.", "period"},
      {{"The fee of $40 is paid monthly."}, "The fee of $40 is paid annually.", "period"},
      {{"Reply within three (3) business days."}, "Reply within three (3) days.", "period"},
      {{"Pay the fee before the course."}, "Pay the fee after the course.", "period"},
      {{"Keep no less than 5 copies."}, "Keep no more than 5 copies.", "comparison"},
      {{"Keep at least 5 copies."}, "Keep 5 copies.", "comparison"},
      {{"Alert if the load is > 80%."}, "Alert if the load is < 80%.", "comparison"},
      {{"The deposit is returned if the flat is clean."}, "The deposit is returned.", "condition"},
      {{"If the flat is clean, the deposit is returned."}, "The deposit is returned.", "condition"},
      {{"The deposit is returned."}, "The deposit is returned if the flat is clean.", "condition"},
      {{"The lease renews unless notice is given."}, "The lease renews if notice is given.", "exception"},
      {{"The seller bears all costs."}, "The seller bears all costs, except for shipping.", "exception"},
      {{"The rent is $900 and the deposit is $500."}, "The rent is $500 and the deposit is $900.", "figure"},
      {{"| Tea | $3 |\n| Cake | $4 |"}, "| Tea | $4 |\n| Cake | $3 |", "figure"},
      {{"The board meets twice a year."}, "The board meets once a year.", "figure"},
      {{"Write to anna@acme.example for help."}, "Write to anna@acme.test for help.", "name"},
      {{"The courts of New York decide."}, "The courts of New Jersey decide.", "name"},
      {{"The report goes to Maria Lopez."}, "The report goes to Maria Schmidt.", "name"},
      {{"The bins are emptied on Tuesday."}, "The bins are emptied on Friday.", "name"},
      {{"The Supplier shall not subcontract."}, "The Supplier may subcontract.", "negation"},
      {{"Title passes on payment."}, "Title does not pass on payment.", "negation"},
      {{"The tenant shall pay rent and shall not smoke."},
       "The tenant shall not pay rent and shall smoke.",
       "negation"},
      {{"The Company and the Executive shall sign."}, "The Company shall sign.", "party"},
      {{"If goods go to the Buyer, the Seller shall insure them."},
       "If goods go to the Seller, the Buyer shall insure them.",
       "party"},
      {{"Meet at 3 pm EST."}, "Meet at 3 pm PST.", "name"},
      {{"The tenant may keep pets.", "The tenant may not keep pets."}, "The tenant may keep pets.", "negation"},
      {{"The tenant may keep pets.", "The tenant may not keep pets."}, "The tenant may not keep pets.", "negation"},
      {{"The Supplier pays for shipping.", "The Customer pays for shipping."},
       "The Supplier pays for shipping.",
       "party"},
      {{"The laws of England apply.", "The laws of Scotland apply."}, "The laws of England apply.", "name"},
      {{"The tenant shall mow the lawn."},
       "The tenant shall mow the lawn. The tenant shall not mow the lawn.",
       "negation"},
  };
  for (const auto& [sources, answer, expected] : merges)
    EXPECT_EQ(found(Weight::Fault, sources, answer), expected) << answer;
}

TEST(Findings, SeeASmallWordAPrefixOrAnItem) {
  struct Case {
    std::string source, part, other, change;
    Weight least = Weight::DoubtfulFault;
  };
  const std::vector<Case> cases{
      {"The Recipient must return all documents.", "all", "some", "condition"},
      {"The tenant must report any damage.", "any", "some", "condition"},
      {"Employees get a bonus in May.", "Employees", "Some employees", "condition"},
      {"The fee is paid to the Company in cash.", "to", "from", "party"},
      {"Notice is given by the tenant.", "by", "to", "party"},
      {"Prices rose by 5% in the spring.", "by", "to", "comparison"},
      {"Repairs are made at your expense.", "your", "our", "party"},
      {"Your data stays on the server.", "Your", "Our", "party"},
      {"Leave the heating on at night.", " on", " off", "negation"},
      {"- [ ] Pay the rent", "[ ]", "[x]", "negation", Weight::Fault},
      {"- [X] Pay the rent\n- [ ] Call Bob", "[X]", "[ ]", "negation", Weight::Fault},
      {"☐ Pay the rent", "☐", "☑", "negation", Weight::Fault},
      {"- Pay the rent", "- ", "- [x] ", "negation", Weight::Doubt},
      {"Either party may end the lease.", "Either", "Each", "condition", Weight::Doubt},
      {"A breach ends this Agreement at once.", "this", "any", "condition", Weight::Doubt},
      {"The flat is insured against fire.", "is", "was", "period", Weight::Doubt},
      {"Acme grants a non-exclusive, revocable licence.", "non-exclusive, revocable", "exclusive, irrevocable",
       "negation", Weight::Fault},
      {"Acme grants a non-exclusive, transferable licence.", "non-exclusive, transferable",
       "exclusive, non-transferable", "negation"},
      {"The use is lawful, valid and authorised.", "lawful, valid and authorised", "unlawful, invalid and unauthorised",
       "negation"},
      {"Lawful use is covered by the policy.", "Lawful", "Unlawful", "negation", Weight::Fault},
      {"The flat is fit for use.", "fit", "unfit", "negation", Weight::Fault},
      {"The data may be shown to employees.", "employees", "employees and competitors", "condition"},
      {"The data may be shown to staff who need it.", "staff", "staff or outside advisers", "condition"},
      {"The data may be shown to staff and auditors.", "staff", "staff, competitors", "condition"},
      {"The balance is -500 EUR.", "-500", "500", "", Weight::Fault},
  };
  for (const auto& [source, part, other, change, least] : cases) {
    const std::string answer = replaced(source, part, other);
    const std::string kinds = found(least, {source}, answer);
    EXPECT_TRUE(!kinds.empty() && contains(kinds, change)) << answer << ": " << kinds;
    EXPECT_TRUE(prose::whatIsLacking(answer, source)) << answer;
    EXPECT_TRUE(prose::whatIsLacking(source, answer)) << answer;
  }
}

TEST(Findings, HaveNothingAgainstLikeWordsOrNamesInAnotherOrder) {
  const std::vector<std::array<std::string, 2>> pairs{
      {"The tenant shall report all damage.", "A tenant must report any damage."},
      {"Lock all doors at night.", "Lock every door at night."},
      {"The team shall bring its tools.", "The team shall bring their tools."},
      {"The tenant shall bring his tools.", "The tenant shall bring their tools."},
      {"Acme sent the goods to Zenith.", "The goods were sent to Zenith by Acme."},
      {"The goods go from the port to the depot.", "The goods go to the depot from the port."},
      {"- [x] Pay the rent", "* [X] Pay the rent"},
      {"Bob and Ann attended the meeting.", "Ann and Bob attended the meeting."},
      {"Bob and Ann met Carla at the station.", "Ann and Bob met Carla at the station."},
      {"Send it to Bob Ray, Ann Lee or Carla.", "Send it to Carla, Bob Ray or Ann Lee."},
      {"The Buyer and the Seller shall sign.", "The Seller and the Buyer shall sign."},
  };
  for (const auto& [source, answer] : pairs) {
    EXPECT_EQ(found(Weight::Doubt, {source}, answer), "") << answer;
    EXPECT_FALSE(prose::whatIsLacking(answer, source)) << answer;
    EXPECT_FALSE(prose::contradictionBetween(answer, source)) << answer;
  }
  EXPECT_EQ(
      found(Weight::Doubt, {"Show it to staff.", "Show it to staff and auditors."}, "Show it to staff and auditors."),
      "");
  EXPECT_NE(
      found(Weight::Doubt, {"Bob and Ann get $5 and $9 respectively."}, "Ann and Bob get $5 and $9 respectively."), "");
  EXPECT_NE(found(Weight::Doubt, {"Acme pays Bob and Ann pays Zenith."}, "Acme pays Ann and Bob pays Zenith."), "");
  EXPECT_NE(found(Weight::Doubt, {"Ann Lee and Bob Ray came."}, "Ann Ray and Bob Lee came."), "");
}

TEST(Findings, AtMostDoubtAHarmlessEdit) {
  const std::vector<Merge> merges{
      {{"The tenant shall mow the lawn."}, "The tenant must mow the lawn."},
      {{"The tenant agrees not to keep pets."}, "The tenant shall not keep pets."},
      {{"The tenant may keep pets."}, "The tenant shall have the right to keep pets."},
      {{"No party shall assign the lease."}, "A party shall not assign the lease."},
      {{"Pets are not allowed in the flat."}, "Pets are forbidden in the flat."},
      {{"The tenant is not able to pay."}, "The tenant is unable to pay."},
      {{"The Supplier shall indemnify the Customer against all claims."},
       "The Customer shall be indemnified by the Supplier against all claims."},
      {{"This lease is made between Acme and Zenith."}, "This lease is made between Zenith and Acme."},
      {{"Within 30 days, the Customer shall pay the fee."}, "The Customer shall pay the fee within 30 days."},
      {{"If the flat is clean, the deposit is returned."}, "The deposit is returned provided that the flat is clean."},
      {{"The tenant shall not sublet without consent."}, "The tenant may sublet only with consent."},
      {{"The tenant shall not sublet without the landlord's consent."},
       "The tenant shall not sublet unless the landlord consents."},
      {{"Keep at least 5 copies."}, "Keep no fewer than five copies."},
      {{"The fee is $40 per month."}, "The monthly fee is $40."},
      {{"Tea costs $3 and cake costs $4."}, "Cake costs $4 and tea costs $3."},
      {{"The Supplier shall fix faults promptly."}, "The Vendor shall repair defects quickly."},
      {{"The tenant shall pay the rent, and the landlord shall heat the flat."},
       "The tenant shall pay the rent. The landlord shall heat the flat."},
      {{"The tenant shall:\n(a) pay the rent; and\n(b) mow the lawn."},
       "The tenant shall pay the rent and mow the lawn."},
      {{"The non-disclosure terms survive."}, "The nondisclosure terms survive."},
      {{"The tenant pays the rent."},
       "# Lease\n\n**Money**\n\nThe terms are as follows:\n\nIn addition, the tenant pays the rent."},
      {{"The tenant pays the rent."}, "This document merges both leases. The tenant pays the rent."},
      {{"The tenant shall pay the rent.", "The tenant shall not keep pets."},
       "The tenant shall pay the rent and shall not keep pets."},
      {{"Liability is capped at $100.", "Liability is capped at $100, except for fraud."},
       "Liability is capped at $100, except for fraud."},
      {{"The tenant may keep pets in the flat.", "The tenant may not keep pets in the flat."},
       "Tenants can have pets in their flat. The tenant may not keep pets in the flat."},
  };
  for (const Merge& merge : merges)
    EXPECT_EQ(found(Weight::DoubtfulFault, merge.sources, merge.answer), "") << merge.answer;
}

TEST(Findings, HaveNothingAgainstNewNumbersOrMarkedConflicts) {
  const std::vector<Merge> merges{
      {{"Do not:\n- feed the ducks"}, "Do not: feed the ducks"},
      {{"Staff shall not:\n(a) take business from any client they met;\n(b) take business from any client on the "
        "list."},
       "Staff shall not: (a) take business from any client they met; (b) take business from any client on the list."},
      {{"Sections 3, 4, and 6 survive."}, "Sections 4, 5 and 7 survive."},
      {{"1.4 The tenant pays the rent."}, "2.7 The tenant pays the rent."},
      {{"7.3 Term\nThe lease runs for a year."}, "1. Term\nThe lease runs for a year."},
      {{"1.4 the tenant pays the rent;"}, "3.1 the tenant pays the rent;"},
      {{"A storm hit Hope, Ark. 12 people were hurt."}, "A storm hit Hope, Ark., 12 people were hurt."},
      {{"He was born in Hope, Ark. 40 years ago."}, "He was born in Hope, Ark. 40 years ago."},
      {{"The rent is $900.", "The rent is $950."},
       "The rent is [Conflict: lease-2024.pdf: $900 | Lease 7 (final).docx: $950]."},
      {{"Notice takes 30 days.", "Notice takes 60 days."},
       "Notice takes [Conflict: document 1: 30 | document 2: 60] days."},
      {{"The tenant may keep pets.", "The tenant may not keep pets."},
       "The tenant [Conflict: Doc1: may | Doc2: may not] keep pets."},
      {{"The tenant may keep pets.", "The tenant may not keep pets."},
       "5. [Conflict: Doc1: The tenant may keep pets. | Doc2: The tenant may not keep pets.]"},
      {{"English law applies to the lease.", "Scots law applies to the lease."},
       "[Conflict: English | Scots] law applies to the lease."},
      {{"| Oak | £380 |\n| Ash | £380 |", "| Oak | £380 |\n| Ash | £395 |"},
       "| Oak | £380 |\n| Ash | [Conflict: a.csv: £380 \\| b.csv: £395] |"},
      {{"Lock the door at night.\nBe kind.\nLock the door at night."},
       "Lock the door at night.\nBe kind.\nLock the door at night."},
  };
  for (const Merge& merge : merges) EXPECT_EQ(found(Weight::Doubt, merge.sources, merge.answer), "") << merge.answer;
}

TEST(Findings, OnlyDoubtAFaithfulMergeInNewWords) {
  const std::vector<Merge> merges{
      {{"Heavy rain flooded the town centre. Shops closed early.",
        "Downpours left the high street under water. Stores shut before noon.",
        "A storm swamped central streets. Traders locked up at midday.",
        "Torrential weather inundated the market square. Retailers sent staff home.",
        "Floodwater covered the main road after a cloudburst. Businesses stopped serving."},
       "A deluge submerged the heart of the borough, and merchants ceased work ahead of schedule."},
      {{"A fire at a furniture warehouse in Leeds killed 12 people on Monday night, police said. About 80 firefighters "
        "fought the flames for six hours. The cause is not yet known. Nearby homes were evacuated.",
        "Twelve died in the blaze that tore through a Leeds storage depot late on Monday. Crews needed six hours to "
        "bring it under control. Investigators have not ruled out arson. The owner, Hartley Ltd, said it was "
        "devastated.",
        "LEEDS - The death toll from Monday's warehouse fire stands at 12, with 30 injured. Residents of three streets "
        "spent the night in a school. Mayor Ann Cole promised an inquiry."},
       "Twelve people lost their lives and 30 were hurt when a Leeds furniture depot belonging to Hartley Ltd burned "
       "down on Monday night, according to police. It took some 80 firefighters six hours to master the blaze. People "
       "living in three neighbouring streets had to leave and slept at a school. Nobody knows yet how it started, and "
       "arson remains a possibility. The firm expressed its grief, and an investigation was pledged by Mayor Ann "
       "Cole."},
      {{"Standup 4 March\n- Priya will fix the login bug by Friday\n- Launch moved to 14 April\n- Budget is $20,000, "
        "no increase\n- Tom is on leave next week",
        "Notes from the team meeting\nWe agreed to push go-live back to Apr 14. Login issue: Priya owns it, due "
        "Friday. Marketing wants two more banners.",
        "Actions:\n1. Priya - login defect (Fri)\n2. Sam to ask legal about the cookie notice\nSpending stays at "
        "$20k."},
       "# Team meeting, 4 March\n\nThe release has been postponed until 14 April, and funding remains unchanged at "
       "$20,000. Priya is responsible for repairing the sign-in problem by Friday. Sam will consult the lawyers on the "
       "cookie notice. Two extra banners have been requested by marketing. Tom will be away during the coming week."},
      {{"1. The Recipient shall keep the Confidential Information secret and shall not disclose it to any third party "
        "without the Discloser's written consent.\n2. The Recipient shall return all documents within 10 days of a "
        "request.\n3. This Agreement lasts for two years.\n4. This Agreement is governed by the laws of England.",
        "1. The Receiving Party must hold all Confidential Information in confidence.\n2. On demand, materials are to "
        "be handed back within ten days.\n3. No licence is granted under this Agreement.\n4. Either party may seek an "
        "injunction if the other is in breach."},
       "1. Confidential Information must stay secret, and the Recipient may share it with outsiders only if the "
       "Discloser agrees in writing.\n2. When asked, the Recipient has 10 days to give back every document and other "
       "material.\n3. Nothing here confers a licence.\n4. A breach entitles the other side to apply for injunctive "
       "relief.\n5. The term is two years, and the law of England applies."},
      {{"The council voted 7 to 2 on Tuesday to close the Mill Road library. The closure will save £140,000 a year. "
        "Campaigners said they would appeal.",
        "Mill Road library is to shut after councillors backed the plan on Tuesday. Its 9 staff will be offered other "
        "jobs. Protesters vowed to challenge the decision."},
       "Councillors decided on Tuesday, by 7 votes to 2, that the library on Mill Road will shut, cutting annual costs "
       "by £140,000. All 9 employees can move to different posts. Opponents intend to contest the ruling."},
  };
  for (const Merge& merge : merges) {
    EXPECT_EQ(found(Weight::Fault, merge.sources, merge.answer), "") << merge.answer;
    EXPECT_NE(found(Weight::Doubt, merge.sources, merge.answer), "") << merge.answer;
  }
}

TEST(Findings, SeeOneWordOfALongSentenceHoweverItIsWrapped) {
  std::string sentence = "The Recipient shall keep";
  for (char first = 'a'; first < 'p'; ++first) {
    for (char second = 'a'; second < 'k'; ++second) sentence += std::string(" ") + first + second + "ware,";
    if (first == 'j') sentence += " and shall not sell";
  }
  sentence += " and all copies of them.";
  std::string wrapped = sentence;
  for (size_t at = 70; (at = wrapped.find(' ', at)) != std::string::npos; at += 70) wrapped[at] = '\n';
  for (const std::string& source : {sentence, wrapped}) {
    EXPECT_EQ(found(Weight::Doubt, {source}, sentence), "");
    EXPECT_EQ(found(Weight::Fault, {source}, replaced(sentence, "shall not", "shall")), "negation");
    EXPECT_EQ(found(Weight::Fault, {source}, sentence.substr(0, sentence.find(", maware")) + "."), "lost clause");
  }
}

TEST(Findings, PointAtWhatChanged) {
  const Strings sources{"Be kind. The tenant must mow the lawn."};
  const std::string answer = "The tenant may mow the lawn. Be kind.";
  const Findings findings(compared(sources, answer));
  ASSERT_EQ(findings.all.size(), 1U);
  EXPECT_EQ(findings.all[0].span.of(sources[0]), "must");
  EXPECT_EQ(findings.all[0].written.of(answer), "may");
  EXPECT_EQ(findings.all[0].clause, 1U);
  EXPECT_EQ(findings.all[0].place, 0U);
  EXPECT_EQ(findings.keptAs, (std::vector<size_t>{1, 0}));
}

TEST(Findings, WeighWhatIsLostAgainstWhatIsNew) {
  const std::string kept = "The Supplier shall store the data. The Customer shall return the equipment. ";
  const Strings sources{kept + "The Supplier shall return the data."};
  EXPECT_EQ(found(Weight::Fault, sources, kept), "lost clause");
  EXPECT_EQ(found(Weight::DoubtfulFault, sources, kept + "Afterwards the files go back."), "");
  EXPECT_EQ(found(Weight::Fault, {kept}, kept + "Parking is free."), "new sentence");
  EXPECT_EQ(found(Weight::Fault, sources, "Sorry."), "lost clause, lost text");
  const Strings rules{"Be kind to guests and offer tea on arrival.", "Lock the front door at night."};
  EXPECT_NE(found(Weight::DoubtfulFault, rules, "Quiet rivers dance beneath purple mountains while lemons sing."), "");
}

TEST(Findings, LeaveToAJudgeWhatCodeCannotDecide) {
  const std::vector<Merge> merges{
      {{"The fire killed 12 people.", "Twelve died in the blaze."},
       "The fire killed 12 people.",
       "lost clause, lost figure"},
      {{"Tea costs $3.", "Cake costs $4."},
       "Tea costs $3. Cake costs $4. Together they cost $7.",
       "new sentence, new figure"},
  };
  for (const auto& [sources, answer, expected] : merges) {
    EXPECT_EQ(found(Weight::Fault, sources, answer), "") << answer;
    EXPECT_EQ(found(Weight::DoubtfulFault, sources, answer), expected) << answer;
  }
  EXPECT_EQ(found(Weight::Fault, {"Tea costs $3. Cake costs $4."}, "Tea costs $3. Cake costs $9."),
            "lost figure, new figure");
}

TEST(Findings, CountRepeats) {
  const std::string one = "Pets need a leash.\n";
  const std::string two = one + "The rent is due monthly.\n";
  EXPECT_EQ(found(Weight::Fault, {two, two}, two + two), "repeated");
  EXPECT_EQ(found(Weight::DoubtfulFault, {one, two}, one + two), "");
  EXPECT_EQ(found(Weight::Doubt, {one, two}, one + two), "repeated");
  EXPECT_EQ(found(Weight::Fault, {one}, one + one + one), "repeated");
  EXPECT_EQ(found(Weight::Doubt, {two + two, two}, two + two), "");
}

TEST(Findings, SeeAVersionThatAMarkerMakesUp) {
  EXPECT_EQ(found(Weight::Fault, {"The rent is $900.", "The rent is $950."},
                  "[Conflict: a: The rent is $900. | b: The rent is $950. | c: Parking is free for guests.]"),
            "new sentence");
}

/// Each version of each conflict, with its wording in a marker.
std::string conflictsOf(const Strings& sources, const std::string& answer) {
  const Comparison comparison = compared(sources, answer);
  Strings versions;
  for (const Conflict& conflict : conflictsIn(comparison, Index(comparison.sources.allWords()))) {
    for (size_t i = 0; i < conflict.versions.size(); ++i) {
      versions.emplace_back(comparison.sources.textOf(conflict.versions[i]));
      if (conflict.isMarked) versions.back() += " as " + std::string(conflict.wordings[i].of(answer));
    }
  }
  return join(versions, "; ");
}

TEST(Conflicts, CiteTheRightRowAndWording) {
  EXPECT_EQ(conflictsOf({"| Oak | £380 |\n| Ash | £380 |", "| Oak | £380 |\n| Ash | £395 |"},
                        "| Oak | £380 |\n| Ash | [Conflict: b.csv: £395 \\| a.csv: £380] |"),
            "| Ash | £380 | as £380; | Ash | £395 | as £395");
  EXPECT_EQ(conflictsOf({"Pets may stay.", "Pets may not stay."}, "Pets [Conflict: Doc1: may | Doc2: may not] stay."),
            "Pets may stay. as may; Pets may not stay. as may not");
}

TEST(Conflicts, IncludeNegationAndDuty) {
  EXPECT_EQ(conflictsOf({"Pets may stay.", "Pets may not stay."}, ""), "Pets may stay.; Pets may not stay.");
  EXPECT_EQ(conflictsOf({"Guests must sign.", "Guests may sign."}, ""), "Guests must sign.; Guests may sign.");
  EXPECT_EQ(conflictsOf({"Guests must sign.", "Guests shall sign."}, ""), "");
  EXPECT_EQ(conflictsOf({"Cats may stay in the flat.", "Dogs may not stay in the flat."}, ""), "");
}

TEST(Meaning, SaysWhatIsLackingAndWhatContradicts) {
  // Kept, dropped, what is lacking, and the contradiction.
  const std::vector<std::array<std::string_view, 4>> pairs{
      {"The fire killed 12 people.", "Twelve died in the blaze.", "", ""},
      {"Pets are forbidden.", "No animals are allowed.", "", ""},
      {"The Customer shall be indemnified by the Supplier.", "The Supplier must indemnify the Customer.", "", ""},
      {"The rent is $900, and pets are not allowed.", "The rent is $900.", "", ""},
      {"The rent is $900. Pets are not allowed.", "Rent: 900 dollars.", "", ""},
      {"Suppliers", "Vendors", "", ""},
      {"The balance is -500 EUR.", "The balance is 500 EUR.", "figure", "figure"},
      {"The balance is 500 EUR.", "The balance is -500 EUR.", "figure", "figure"},
      {"The dose is 1.5 mg.", "The dose is 15 mg.", "figure", "figure"},
      {"[ ] Pay the rent", "[x] Pay the rent", "negation", "negation"},
      {"[ ] Bob sends the report.", "[ ] Carla sends the report.", "name", ""},
      {"The fee is paid to the Company.", "The fee is paid by the Company.", "party", "party"},
      {"Letters to the Company are kept.", "Letters from the Company are kept.", "party", ""},
      {"Bring pens and paper.", "Bring pens.", "condition", ""},
      {"Payment Terms", "Fees and Billing", "", ""},
      {"The fire killed people.", "Twelve died in the blaze.", "figure", ""},
      {"The rent is $900.", "The rent is $950.", "figure", "figure"},
      {"The rent is $900.", "The deposit is $950.", "figure", ""},
      {"Supplier A gets $90.", "Supplier B gets $95.", "figure", ""},
      {"The Tenant shall:", "The Tenant shall not:", "negation", "negation"},
      {"The Tenant shall not:", "The Tenant shall:", "negation", "negation"},
      {"Animals are welcome.", "Do not bring dogs.", "negation", ""},
      {"Dogs must never come inside.", "Animals are welcome.", "negation", ""},
      {"The tenant shall not, in any event, keep pets.", "The tenant is welcome to have pets.", "negation", ""},
      {"The tenant shall pay rent and shall not smoke.", "The tenant shall not pay rent and shall smoke.", "negation",
       "negation"},
      {"The tenant may keep pets.", "The tenant may paint walls and may not smoke.", "negation", ""},
      {"The Customer must cover the losses of the Supplier.", "The Supplier shall indemnify the Customer.", "party",
       ""},
      {"The Landlord shall insure the flat.", "The Tenant shall insure the flat.", "party", ""},
      {"Landlord's Duties", "Tenant's Duties", "party", ""},
      {"The flat must be insured.", "The tenant must insure the flat.", "party", ""},
      {"Bob sends the report.", "Alice sends the report.", "name", ""},
      {"The lease is governed by the laws of England.", "The lease is governed by the laws of Scotland.", "name",
       "name"},
      {"Guests may wear helmets.", "Visitors must put on hard hats.", "duty", ""},
      {"The fee is $40 per month.", "The fee is $40 per year.", "period", "period"},
      {"Liability is capped.", "There is a ceiling on liability, except for fraud.", "exception", ""},
      {"The rent is $900 and the deposit is $500.", "The rent is $500 and the deposit is $900.", "figure", "figure"},
  };
  const auto name = [](std::optional<prose::Change> change) { return change ? nameOf(*change) : ""; };
  for (const auto& [kept, dropped, lacking, contradiction] : pairs) {
    EXPECT_EQ(name(prose::whatIsLacking(kept, dropped)), lacking) << kept << " for " << dropped;
    EXPECT_EQ(name(prose::contradictionBetween(kept, dropped)), contradiction) << kept << " and " << dropped;
  }
}

TEST(Meaning, IsChangedSoThatCodeSeesIt) {
  Random random(1);
  for (const std::string_view sentence :
       {"The tenant shall pay at least $900 before moving in.", "Pets are not allowed without a leash."}) {
    for (size_t i = 0; i < 20; ++i) {
      const std::string changed = prose::withMeaningChanged(sentence, random).value_or(std::string(sentence));
      EXPECT_TRUE(prose::whatIsLacking(changed, sentence)) << changed;
    }
  }
  EXPECT_FALSE(prose::withMeaningChanged("Vendors", random));
}

}  // namespace
}  // namespace thoughtgraph::merging

#include "text/blocks/blocks.h"

#include <gtest/gtest.h>

#include "core/random.h"
#include "core/text.h"
#include "text/blocks/labels.h"
#include "text/blocks/lines.h"

namespace thoughtgraph::blocks {
namespace {

/// Each block as its depth, the first letter of its kind, its label and its first word.
std::string shapeOf(std::string_view text, size_t mostTokens = prose::kNone) {
  const std::vector<Block> all = blocksOf(text, mostTokens);
  std::vector<std::string> shapes;
  for (const Block& block : all) {
    std::string shape;
    for (size_t above = block.parent; above != prose::kNone; above = all[above].parent) shape += '>';
    shape += std::string_view("PHCITRX+")[static_cast<size_t>(block.kind)];
    const std::string_view body = block.body().of(text);
    shapes.push_back(shape + block.label + " " + std::string(body.substr(0, body.find_first_of(" \r\n"))));
  }
  return join(shapes, ", ");
}

TEST(Blocks, KnowTheirHeadingsAndHeaders) {
  EXPECT_EQ(
      shapeOf(
          "# Lease\nIntro.\n## Fees\n| a | b |\n|---|---|\n| 1 | 2 |\n\n### Late\nPay.\n## End\n```\n# no\n\nx\n```"),
      "H Lease, >P Intro., >H Fees, >>T |, >>>R |, >>H Late, >>>P Pay., >H End, >>X ```");
  EXPECT_EQ(shapeOf("Lease\r\n=====\r\n\r\nRENT\r\nIt is due.\r\n\r\nOther terms\r\n\r\nNone apply."),
            "H Lease, >H RENT, >>P It, >H Other, >>P None");
  EXPECT_EQ(shapeOf("Milk\nEggs\nBread"), "P Milk, P Eggs, P Bread");
}

TEST(Blocks, NestClausesByTheirLabels) {
  EXPECT_EQ(shapeOf("1. Definitions.\n1.1 Words mean things.\n1.2 You shall not:\n(a) smoke;\n(b) keep:\n(i) cats;\n"
                    "(ii) dogs.\n2. Rent is due.\n\nIt is paid in cash.\n\n3. The end has come.\n\nSigned below."),
            "H1 Definitions., >C1.1 Words, >C1.2 You, >>C(a) smoke;, >>C(b) keep:, >>>C(i) cats;, >>>C(ii) dogs., "
            "C2 Rent, >P It, C3 The, P Signed");
  EXPECT_EQ(shapeOf("(g) one;\n(h) two;\n(i) three;\n(j) four."), "C(g) one;, C(h) two;, C(i) three;, C(j) four.");
  EXPECT_EQ(shapeOf("1.1Go on.\n1.2Stop it.\n(a)now\n1.6Wait here."), "C1.1 Go, C1.2 Stop, >C(a) now, C1.6 Wait");
  EXPECT_EQ(shapeOf("They are:\n\n(a) one;\n\nAcme Lease\n\n(b) two.\n\nAnnex L - Page 2\n\nMore."),
            "P They, >C(a) one;, >>P Acme, >C(b) two., P Annex, P More.");
  EXPECT_EQ(shapeOf("You may:\n- sit\n  - here\n- stand\n\nThat is all."), "P You, >I sit, >>I here, >I stand, P That");
}

TEST(Blocks, TakeNoFigureForALabel) {
  EXPECT_EQ(shapeOf("4.50 Tea.\n2.5 Million came.\n1 Zwiebel\n2 Eier\nA. Smith signed.\n2024. A good year."),
            "P 4.50, P 2.5, P 1, P 2, P A., P 2024.");
}

TEST(Blocks, JoinLinesThatWereOnlyWrapped) {
  EXPECT_EQ(shapeOf("The tenant shall hand back all of the keys that were\ngiven to him at the start, as is laid down "
                    "in section\n"
                    "7. This holds for every copy of them that he has had cut.\nNo more.\nNew line."),
            "P The, P New");
}

TEST(Blocks, CutWhatIsTooLongIntoSentences) {
  EXPECT_EQ(shapeOf("- Alpha goes first here. Beta goes next in line. Gamma goes last of all.", 9),
            "I Alpha, + Beta, + Gamma");
}

TEST(Blocks, CoverAnyTextOnceAndInOrder) {
  const std::vector<std::string_view> pieces{"\n", "\n", "\n\n", " ",   "# ",        "1. ",  "2. ",   "(a) ", "(i)",
                                             "- ", "|",  " | ",  "---", "```",       "Word", "TERMS", ":",    ".",
                                             "**", "\\", "é",    "。",  "Section 2", "\r",   "\t",    "==="};
  Random random(1);
  for (size_t round = 0; round < 3000; ++round) {
    std::string text;
    for (size_t left = random.below(40); left > 0; --left) text += pieces[random.below(pieces.size())];
    size_t end = 0;
    const std::vector<Block> all = blocksOf(text, round % 2 == 0 ? 4 : prose::kNone);
    for (size_t i = 0; i < all.size(); ++i) {
      const Block& block = all[i];
      ASSERT_TRUE(end <= block.span.start && block.span.start <= block.bodyStart && block.bodyStart <= block.span.end)
          << text;
      ASSERT_EQ(trim(Span{end, block.span.start}.of(text)), "") << text;
      ASSERT_TRUE(block.parent == prose::kNone || block.parent < i) << text;
      end = block.span.end;
    }
    ASSERT_EQ(trim(std::string_view(text).substr(end)), "") << text;
  }
}

TEST(References, AreThoseToTheDocumentsOwnClauses) {
  const std::string_view text =
      "See clause 2.1(b), Sections 5 and 7, Article IV, section 3 or 30 days, page 4 and Section 13 of the Act.";
  std::vector<std::string> found;
  for (const Reference& reference : referencesIn(text)) found.push_back(join(reference.parts, " "));
  EXPECT_EQ(join(found, "; "), "2.1 (b); 5; 7; IV; 3");
}

TEST(Rows, HaveAnEscapedBarWithinACell) {
  EXPECT_EQ(cellsOf(R"(| a \| b |  | c |)"), (std::vector<std::string_view>{R"(a \| b)", "", "c"}));
}

}  // namespace
}  // namespace thoughtgraph::blocks

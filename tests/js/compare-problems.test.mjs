import assert from "node:assert/strict";
import { test } from "node:test";
import { generateProblems, problemsFromTable } from "thoughtgraph/compare";
import { readTable } from "thoughtgraph/files";

const problemsIn = async (csv) => problemsFromTable(await readTable(new File([csv], "problems.csv")));

test("generated problems depend on the seed, and a larger count only adds to them", () => {
  const three = generateProblems("ranking", { count: 3, seed: 1 });
  assert.deepEqual(generateProblems("ranking", { count: 5, seed: 1 }).slice(0, 3), three);
  assert.notDeepEqual(generateProblems("ranking", { count: 3, seed: 2 }), three);
  assert.throws(() => generateProblems("sorting", { size: 1.5 }), /size must be a whole number/);
  assert.throws(() => generateProblems("toString"), /task must be one of/);
});

// The first four have the headers and the spelling of the paper's files.
for (const [csv, problem] of [
  ['ID,Unsorted,Sorted\n7,"[2, 1]","[1, 2]"', { id: "7", task: "sorting", input: { numbers: [2, 1] } }],
  [
    'ID,SET1,SET2,INTERSECTION\n0,"[1, 2]","[2, 3]",[2]',
    { id: "0", task: "set_intersection", input: { set1: [1, 2], set2: [2, 3] } },
  ],
  [
    'ID,Text,Countries,Sentences,Characters\n0,"Peru, South Korea, Peru.","[Peru, South Korea, Peru]",1,24',
    {
      id: "0",
      task: "keyword_counting",
      input: { text: "Peru, South Korea, Peru.", subject: "countries" },
      expected: { Peru: 2, "South Korea": 1 },
    },
  ],
  [
    'id,problem,document1,document2,document3\n0,Two notes,"A\nB",C,',
    { id: "0", task: "doc_merge", input: { documents: ["A\nB", "C"] } },
  ],
  [
    'items,criterion,expected\n"[""a, b"", ""c""]",shortest,"[""c"", ""a, b""]"',
    { id: "0", task: "ranking", input: { items: ["a, b", "c"], criterion: "shortest" }, expected: ["c", "a, b"] },
  ],
]) {
  test(`a table of ${problem.task} problems`, async () => assert.deepEqual(await problemsIn(csv), [problem]));
}

test("a table that does not fit says why", async () => {
  await assert.rejects(problemsIn("name,age\nAda,36"), /\(name, age\) fit no task.*set1, set2/);
  await assert.rejects(problemsIn('id,numbers\n0,"1, 2"\n1,"1, x"'), /Row 2 below the header: "x" is not a number/);
  await assert.rejects(problemsIn('id,numbers\n0,"1, 2"\n1,'), /Row 2 .* missing/);
});

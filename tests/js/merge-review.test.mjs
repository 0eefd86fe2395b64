// The rules of a review and of a redline are tested in tests/cpp. This is about how they reach JavaScript.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "thoughtgraph";
import { at, merge } from "./merging.mjs";
import { hasCode } from "./problems.mjs";

const tg = await load();
const spanIn = (text, words) => ({ start: text.indexOf(words), end: text.indexOf(words) + words.length });

const documents = [
  "😀 Lease\n\nThe fee is £380.",
  { name: "b.pdf", text: "The fee is £395.\n\nBob holds 2 keys.", pages: [0, 18] },
];
const marker = "[Conflict: document 1: The fee is £380. | b.pdf: The fee is £395.]";
const answer = `😀 Lease\n\n${marker}`;
const versions = ["The fee is £380.", "The fee is £395."].map((text, source) => ({
  source,
  text,
  span: spanIn(documents[source].text ?? documents[source], text),
  wording: text,
}));
const evidence = {
  paragraphs: [
    { span: spanIn(answer, "😀 Lease"), sources: [0], passages: [{ source: 0, span: { start: 0, end: 8 } }] },
    { span: spanIn(answer, marker), sources: [0, 1], passages: versions.map(({ source, span }) => ({ source, span })) },
  ],
  conflicts: [{ span: spanIn(answer, marker), versions }],
  lost: [{ kind: "figure", text: "2", source: 1, span: spanIn(documents[1].text, "2") }],
  unsupported: [],
  dropped: [],
};

test("a review gives the new answer, with spans that JavaScript can slice and the pages of its passages", () => {
  const reviewed = tg.reviewMerge(documents, { answer, evidence }, [{ lost: 0 }, { conflict: 0, keep: 1 }]);
  const { paragraphs, dropped } = reviewed.evidence;
  const lines = ["😀 Lease", "The fee is £395.", "Bob holds 2 keys."];
  assert.equal(reviewed.answer, lines.join("\n\n"));
  assert.deepEqual(
    paragraphs.map(({ span }) => reviewed.answer.slice(span.start, span.end)),
    lines,
  );
  assert.deepEqual(paragraphs[2].passages, [{ source: 1, span: spanIn(documents[1].text, lines[2]), page: 2 }]);
  assert.deepEqual(
    dropped.map(({ text, reason, by }) => [text, reason, by]),
    [["The fee is £380.", "outranked", "review"]],
  );
});

test("with no decisions, the merge comes back as it was", () => {
  assert.deepEqual(tg.reviewMerge(documents, { answer, evidence }, []), { answer, evidence });
});

test("an argument that does not fit is an error that names it", () => {
  const refusals = [
    [() => tg.reviewMerge(documents), /merge\.answer is missing/],
    [() => tg.reviewMerge(documents, { answer, evidence }), /decisions is missing/],
    [() => tg.reviewMerge(documents, { answer, evidence }, [{ keep: 0 }]), /decisions\[0\] must be/],
    [() => tg.reviewMerge(documents, { answer, evidence }, [{ lost: 1 }]), /decisions\[0\]\.lost/],
    [() => tg.reviewMerge(documents, { answer: "Short", evidence }, []), /paragraphs\[0\]\.span\.end/],
    [() => tg.reviewMerge(documents.slice(0, 1), { answer, evidence }, []), /paragraphs\[1\]\.sources\[1\]/],
    [() => tg.changesBetween("a", documents[1]), /after must be a string/],
  ];
  for (const [call, message] of refusals) assert.throws(call, hasCode("invalid_argument", message));
});

test("the changes between two texts spell both", () => {
  assert.deepEqual(tg.changesBetween("\ufeff😀 costs £380.", "\ufeff😀 costs £395."), [
    { kind: "same", text: "\ufeff😀 costs " },
    { kind: "removed", text: "£380" },
    { kind: "added", text: "£395" },
    { kind: "same", text: "." },
  ]);
  assert.deepEqual(tg.changesBetween("", ""), []);
});

test("settling each conflict of a run for one document gives what `prefer` gives, and can undo `prefer`", async () => {
  const lease = (fee, days, keys) =>
    `# Lease\n\n1. The monthly fee is £${fee}.\n2. The tenant keeps the flat clean.\n3. Notice is ${days} days.\n\n` +
    `| Item | Fee |\n| --- | --- |\n| Keys | £${keys} |\n| Bins | £9 |`;
  const leases = [lease(380, 30, 5), lease(395, 60, 6)];
  for (const prefer of [undefined, "first", "last"]) {
    const result = await merge(leases, { prefer });
    assert.equal(result.evidence.conflicts.length, 3);
    for (const [source, text] of leases.entries()) {
      const decisions = result.evidence.conflicts.map(({ versions }, conflict) => ({
        conflict,
        keep: versions.findIndex((version) => version.source === source),
      }));
      const reviewed = tg.reviewMerge(leases, result, decisions);
      assert.equal(reviewed.answer, text);
      const gone = reviewed.evidence.dropped.filter(({ restored }) => !restored);
      assert.deepEqual(
        gone.map((passage) => passage.source),
        [1 - source, 1 - source, 1 - source],
      );
      for (const { span, passages } of reviewed.evidence.paragraphs) {
        for (const passage of passages) assert.equal(at(leases[passage.source], passage.span), at(text, span));
      }
    }
  }
});

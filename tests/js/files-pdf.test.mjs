import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Context } from "../../dist/files/options.js";
import { pdfPages } from "../../dist/files/pdf/index.js";
import { at, cidFont, codesAt, lines, packed, pdf, stream, unicodeFont, utf16 } from "./files-pdf-maker.mjs";

async function read(bytes) {
  const notes = [];
  const pieces = await pdfPages(new Uint8Array(bytes), new Context(bytes, { onNote: (n) => notes.push(n.message) }));
  return { pieces, text: pieces.join(""), notes: notes.join("\n") };
}

/** A case without `note` must give none. */
function reads(about, bytes, expected, note = /^$/) {
  test(about, async () => {
    const { text, notes } = await read(bytes);
    assert.equal(text, expected);
    assert.match(notes, note);
  });
}

const cells = (y, xs, texts) => texts.map((text, i) => at(xs[i], y, text));
const grid = (y, xs, rows, step = 16) => rows.map((row, i) => cells(y + i * step, xs, row));
const byLine = (...columns) => columns[0].map((_, i) => columns.map((column) => column[i] ?? ""));
const byColumn = (rows) => byLine(...rows);
const piped = (rows) => rows.map((row) => row.join(" | ").trim()).join("\n");

const ONE = ["The landlord keeps the", "roof and the walls in", "good repair, and he is", "told of any leak that"];
const TWO = [
  "comes to light no later",
  "than five days after it",
  "was found, and then has",
  "it mended at no cost to",
];
const THREE = ["the tenant, who keeps", "the rooms clean and is", "to air them every day", "in winter."];
const OPEN = [
  "The landlord keeps the roof and the walls in good repair,",
  "and the tenant gives notice of any leak no later than",
];
const CLOSE = ["five days after finding it."];
const SENTENCE = [...OPEN, ...CLOSE].join(" ");

describe("character maps", () => {
  for (const [encoding, ordering, hex, text] of [
    ["UniGB-UCS2-H", "GB1", utf16("租金为每月900元"), "租金为每月900元"],
    ["GBK-EUC-H", "GB1", "d6d0cec4", "中文"],
    ["ETen-B5-H", "CNS1", "a4a4a4e5", "中文"],
    ["90ms-RKSJ-H", "Japan1", "93fa967b8cea", "日本語"],
    ["KSCms-UHC-H", "Korea1", "c7d1b1db", "한글"],
    ["Identity-H", "Japan1", "034b034d", "あい"],
  ]) {
    reads(`${encoding} for ${ordering}`, pdf([codesAt(50, 200, hex)], { font: cidFont(encoding, ordering) }), text);
  }

  const symbol = { font: "<</Type/Font/Subtype/Type1/BaseFont/Symbol>>" };
  reads(
    "the Symbol font",
    pdf([[at(50, 200, "Take 5"), codesAt(92, 200, "6d"), at(97.8, 200, "g")]], symbol),
    "Take 5 µg",
  );

  const [first, second] = ["承租人应当保持房屋清洁并且按", "时支付租金。"];
  const chinese = (content, mode) => pdf([content], { font: cidFont(`UniGB-UCS2-${mode}`, "GB1") });
  const upright = (x, text) => [...text].map((character, i) => codesAt(x, 200 + i * 10, utf16(character)));
  reads(
    "no space at a line's end",
    chinese([codesAt(50, 200, utf16(first)), codesAt(50, 215, utf16(second))], "H"),
    first + second,
  );
  reads(
    "vertical lines",
    chinese([codesAt(285, 200, utf16(second)), codesAt(300, 200, utf16(first))], "V"),
    first + second,
  );
  reads("vertical lines of upright characters", chinese([upright(300, first), upright(285, "时")], "H"), `${first}时`);
});

describe("reading order", () => {
  const title = at(50, 150, "A title that goes across all of the columns", 18);
  const columns = [lines(50, 200, ONE), lines(210, 200, TWO), lines(370, 200, THREE)];
  for (const count of [2, 3]) {
    const text = `A title that goes across all of the columns\n\n${[ONE, TWO, THREE].slice(0, count).flat().join(" ")}`;
    const used = columns.slice(0, count);
    reads(`${count} columns`, pdf([[title, used]]), text);
    reads(`${count} columns, drawn from the last`, pdf([[used.toReversed(), title]]), text);
    reads(`${count} columns, drawn line by line`, pdf([[title, byLine(...used)]]), text);
  }
  reads("lines drawn from the bottom", pdf([lines(50, 200, [...OPEN, ...CLOSE]).reverse()]), SENTENCE);
  for (const [angle, matrix] of [
    [90, "0 1 -1 0 800 0"],
    [180, "-1 0 0 -1 600 800"],
    [270, "0 -1 1 0 -200 700"],
  ]) {
    const content = [`${matrix} cm\n`, lines(50, 300, [...OPEN, ...CLOSE]).reverse()];
    reads(`a page turned by ${angle}`, pdf([content], { page: `/Rotate ${angle}` }), SENTENCE);
    reads(`text turned by ${angle}`, pdf([content]), SENTENCE);
  }
  reads(
    "text in a form object is moved with it",
    pdf([[at(50, 200, "First"), "/O Do"]], {
      resources: "/XObject<</O 4 0 R>>",
      object: stream(at(50, 100, "Second"), "/Subtype/Form/BBox[0 0 600 800]/Matrix[1 0 0 1 0 -200]"),
    }),
    "First\n\nSecond",
  );

  const shown = ".שדוחל (םילקש) 1,200 םלשי ACME Ltd רכושה";
  reads(
    "right to left, with a figure and a Latin name",
    pdf([codesAt(50, 200, utf16(shown))], unicodeFont(shown)),
    "השוכר ACME Ltd ישלם 1,200 (שקלים) לחודש.",
  );
  reads(
    "bold by drawing twice",
    pdf([[at(50, 200, "Pay 1100 in all"), at(50.4, 200.2, "Pay 1100 in all")]]),
    "Pay 1100 in all",
  );
  reads(
    "bold by drawing each letter twice",
    pdf([[..."Fee900"].map((c, i) => [at(50 + i * 6, 200, c), at(50.3 + i * 6, 200, c)])]),
    "Fee900",
  );
  reads(
    "a superscript that is drawn last",
    pdf([[at(50, 200, "40 m"), at(78.2, 200, " of floor"), at(74, 196, "2", 7)]]),
    "40 m^2 of floor",
  );
  reads(
    "a figure drawn over another stays whole",
    pdf([[at(50, 200, "Rent 900"), at(50, 200, "Rent 950")]]),
    "Rent 900\t950",
  );
  reads("spaced-out letters", pdf([["3 Tc ", at(50, 200, "TERMS OF SALE")]]), "TERMS OF SALE");
  reads(
    "a large first letter",
    pdf([[at(50, 212, "T", 30), lines(68, 200, ["he landlord keeps the roof and walls", "in good repair."])]]),
    "The landlord keeps the roof and walls in good repair.",
  );
});

describe("tables", () => {
  const rows = [
    ["Item", "Debit", "Credit"],
    ["Bolts", "12", ""],
    ["Nuts", "", "450"],
    ["Washers", "7", "3"],
  ];
  const drawn = grid(200, [50, 200, 350], rows);
  reads("empty cells keep their place", pdf([drawn]), piped(rows));
  reads("drawn backwards", pdf([drawn.flat().reverse()]), piped(rows));
  const wordy = [
    ["Repairs to the roof", "Paid by the landlord"],
    ["Cleaning of the rooms", "Paid by the tenant"],
    ["Heating in the winter", "Shared between them"],
  ];
  reads("wide cells, drawn column by column", pdf([byColumn(grid(200, [50, 250], wordy))]), piped(wordy));
  const prose = [0, 1, 2].map((i) => [lines(50, 200 + i * 60, ONE), lines(210, 200 + i * 60, THREE)]);
  reads("cells of prose are not columns", pdf([prose]), piped(Array(3).fill([ONE.join(" "), THREE.join(" ")])));
  reads(
    "a cell that wraps",
    pdf([
      [
        cells(200, [50, 250], ["Item", "Price"]),
        lines(50, 218, ["Bolts with a head of", "Zinc"]),
        at(250, 218, "12"),
        cells(248, [50, 250], ["Nuts", "9"]),
      ],
    ]),
    "Item | Price\nBolts with a head of Zinc | 12\nNuts | 9",
  );
  const long = ["Licence for the", "Reporting Module", "London Office"];
  for (const [place, drop] of [
    ["top", 0],
    ["middle", 12],
    ["bottom", 24],
  ]) {
    const xs = [50, 100, 300];
    const tall = [at(50, 224 + drop, "2"), lines(100, 224, long), at(300, 224 + drop, "99")];
    reads(
      `cells set at the ${place} of a row that wraps`,
      pdf([
        [
          grid(
            200,
            xs,
            [
              ["No", "Item", "Price"],
              ["1", "Travel", "240"],
            ],
            12,
          ),
          tall,
          cells(260, xs, ["3", "Support", "10"]),
        ],
      ]),
      `No | Item | Price\n1 | Travel | 240\n2 | ${long.join(" ")} | 99\n3 | Support | 10`,
    );
  }
  const fields = [
    ["Seller", "Ann"],
    ["Buyer", "Tom"],
    ["Agent", "Sue"],
  ];
  reads(
    "a large title does not make close rows one",
    pdf([[at(50, 170, "Sale", 20), grid(200, [50, 200], fields.slice(0, 2), 12), cells(236, [50, 200], fields[2])]]),
    `Sale\n\n${piped(fields)}`,
  );
  const rota = [
    ["Name", "Mon", "Tue", "Wed"],
    ["Ann", "8", "", "4"],
    ["Bob", "", "7", "5"],
  ];
  reads("heads with even gaps are no justified line", pdf([grid(200, [50, 86, 116, 146], rota)]), piped(rota));
  reads(
    "heads that miss their cells",
    pdf([
      [
        cells(200, [100, 300], ["Name", "Price"]),
        grid(
          216,
          [50, 360],
          [
            ["Bolts", "12"],
            ["Nuts", "9"],
          ],
        ),
      ],
    ]),
    "Name | Price\nBolts | 12\nNuts | 9",
  );
  reads(
    "cells that nearly touch",
    pdf([[cells(200, [50, 84, 100], ["Bolts", "12", "450"]).reverse()]]),
    "Bolts 12\t450",
  );
  reads(
    "a figure set right, next to text set left",
    pdf([
      grid(
        200,
        [50, 64],
        [
          ["10", "Zinc bolts"],
          ["11", "Steel nuts"],
        ],
      ).map((row, i) => [row, at(200, 200 + i * 16, "7")]),
    ]),
    "10 | Zinc bolts | 7\n11 | Steel nuts | 7",
  );
  reads(
    "clause numbers stay beside their text",
    pdf([[at(50, 200, "2.1"), at(50, 250, "(b)"), lines(90, 200, [...OPEN, ...CLOSE]), at(90, 250, "Rent is due.")]]),
    `2.1 ${SENTENCE}\n\n(b) Rent is due.`,
  );
});

describe("entries", () => {
  reads(
    "a clause number halfway down its text",
    pdf([[at(50, 212, "3."), lines(90, 200, [...OPEN, ...CLOSE])]]),
    `3. ${SENTENCE}`,
  );
  const contents = ["1 Rent and how it is paid ............ 2", "2 Repairs ............................ 14"];
  reads("a table of contents", pdf([lines(50, 200, contents)]), contents.join("\n"));
});

describe("a hyphen at a line's end", () => {
  const start = "The ship took on fuel and then it sailed for the";
  for (const [head, tail, elsewhere, joined, note] of [
    ["Argen-", "tina", "Argentina", "Argentina"],
    ["co-", "operation", "co-operation", "co-operation"],
    ["self-", "ish", "selfish", "selfish"],
    ["har-", "bours", "harbour", "harbours"],
    ["sea-", "going", "going to sea", "sea-going"],
    ["non-", "binding", "", "non-binding"],
    ["anti-", "American", "", "anti-American"],
    ["30-", "day", "", "30-day"],
    ["out-of-", "pocket", "", "out-of-pocket"],
    ["pre-", "and post-war", "", "pre- and post-war"],
    ["Carib-", "bean", "", "Caribbean", /broken at a line's end: Carib-bean\./],
  ]) {
    const bytes = pdf([lines(50, 200, [`${start} ${head}`, `${tail} again. ${elsewhere}`])]);
    reads(`${head} ${tail}`, bytes, `${start} ${joined} again. ${elsewhere}`.trim(), note);
  }
  test("stays in a long document that breaks no other word", async () => {
    const { text } = await read(pdf([lines(50, 130, [...Array(40).fill(start), `${start} wave-`, "swept rocks."])]));
    assert.match(text, / wave-swept rocks\.$/);
  });
});

describe("pages", () => {
  test("a sentence and a word go on overleaf, and a page without text is an empty piece", async () => {
    const pages = [
      lines(50, 200, OPEN),
      at(50, 200, `${CLOSE} Both then sail for Argen-`),
      at(50, 200, "tina. Argentina!"),
      "",
      at(50, 200, "The end."),
    ];
    const { pieces, notes } = await read(pdf(pages));
    assert.deepEqual(pieces, [
      `${OPEN.join(" ")} `,
      `${CLOSE} Both then sail for Argen`,
      "tina. Argentina!\n\n",
      "",
      "The end.",
    ]);
    assert.match(notes, /scans: 4\.$/);
  });
  reads(
    "a footnote does not cut a sentence",
    pdf([[at(50, 170, "Repairs"), lines(50, 200, OPEN), at(50, 700, "1 See the annex.", 8)], lines(50, 200, CLOSE)]),
    `Repairs\n\n1 See the annex.\n\n${SENTENCE}`,
  );

  const around = (extra) => pdf([OPEN, CLOSE].map((body, i) => [lines(50, 200, body), extra(i)]));
  reads(
    "running text is quoted",
    around((i) => [at(50, 40, "Form 2291"), at(290, 770, `- ${11 + i} -`)]),
    SENTENCE,
    /^Page numbers were set aside\.\nRunning headers and footers were set aside: "Form 2291"\.$/,
  );
  reads(
    "bare page numbers",
    around((i) => at(290, 770, `${i + 1}`)),
    SENTENCE,
    /^Page numbers were set aside\.$/,
  );
  reads(
    "a header's own # is not explained",
    around(() => at(50, 40, "Order #77")),
    SENTENCE,
    /: "Order #77"\.$/,
  );
  reads(
    "a footer with the page's number",
    around((i) => at(50, 770, `Lease, page ${i + 1} of 2`)),
    SENTENCE,
    /"Lease, page # of 2"\. # stands for the page's number\.$/,
  );
  reads(
    "a watermark",
    around(() => "BT /F 60 Tf .7 .7 -.7 .7 200 300 Tm (DRAFT) Tj ET"),
    SENTENCE,
    /aside: "DRAFT"/,
  );
  for (const [about, y, texts] of [
    ["figures that are not the pages' numbers", 770, ["450", "520"]],
    ["a repeated amount", 770, ["Due: $900", "Due: $900"]],
    ["numbered headings", 40, ["Article 1", "Article 2"]],
    ["a repeated line outside the margins", 500, ["Signed", "Signed"]],
  ]) {
    test(`${about}: kept`, async () => {
      const { pieces, notes } = await read(around((i) => at(50, y, texts[i])));
      assert.deepEqual([...texts.map((text, i) => pieces[i].includes(text)), notes], [true, true, ""]);
    });
  }
  reads(
    "a column of figures is kept whole",
    pdf([lines(50, 40, ["1", "17", "900", "4000", "12"])]),
    "1\n17\n900\n4000\n12",
  );
  const columns = [
    [ONE, TWO],
    [THREE, []],
  ].map(([left, right]) => [cells(40, [50, 300], ["Lease", "ACME"]), lines(50, 65, left), lines(210, 65, right)]);
  reads("a header over columns", pdf(columns), [ONE, TWO, THREE].flat().join(" "), /aside: "Lease ACME"/);
  const parts = [
    [
      ["Item", "Price"],
      ["Bolts", "12"],
      ["Nuts", "1"],
    ],
    [
      ["Item", "Price"],
      ["Pins", "9"],
      ["Nails", "2"],
    ],
  ];
  reads(
    "a table's repeated head is kept",
    pdf(parts.map((rows) => [grid(40, [50, 200], rows.slice(0, 1)), grid(65, [50, 200], rows.slice(1))])),
    parts.map(piped).join("\n\n"),
  );

  const field =
    "/Annots[<</Subtype/Widget/FT/Tx/T(Name)/V(Ada)/Rect[0 0 9 9]>> <</Subtype/Text/Contents(Why?)/Rect[0 0 9 9]>>]";
  reads(
    "forms and comments",
    pdf([at(50, 200, "Your name:")], { page: field }),
    "Your name:\n\nName: Ada",
    /Comments were not read.*\n.*form's fields/,
  );
  reads(
    "a hidden layer",
    pdf([[at(50, 200, "Rent 950"), "/OC /L BDC ", at(50, 200, "Rent 900"), "EMC"]], {
      object: "<</Type/OCG/Name(Old)>>",
      resources: "/Properties<</L 4 0 R>>",
      catalog: "/OCProperties<</OCGs[4 0 R]/D<</OFF[4 0 R]>>>>",
    }),
    "Rent 950",
    /hidden layer.*: 1\.$/,
  );
});

describe("text that cannot be decoded", () => {
  const second = (hex, options) => pdf([at(50, 200, "First."), [at(50, 200, "Rent"), codesAt(80, 200, hex)]], options);
  const note = /^These pages have text that could not be decoded.*: 2\.$/;
  const unmapped = { font: cidFont("Identity-H", "Identity") };
  reads("no map to Unicode", second("00410042", unmapped), "First.\n\nRent \ufffd\ufffd", note);
  const coded = { font: unmapped.font.replace("/FontDescriptor<<", "/W[32 126 500]$&") };
  reads("no map, but codes that look like Unicode", second(utf16("is due"), coded), "First.\n\nRent is due", note);
  reads("a gap in the map", second("00390041", unicodeFont("9")), "First.\n\nRent 9\ufffd", note);
  reads("private use", second("e123", unicodeFont("\ue123")), "First.\n\nRent \ufffd", note);
  reads("a replacement character", second("fffd", unicodeFont("\ufffd")), "First.\n\nRent \ufffd", note);
  reads("a font that fails to load", second("0041", { font: cidFont("No-Such-H", "GB1") }), "First.\n\nRent", note);
  test("is an error if there is no other", async () => {
    await assert.rejects(read(pdf([codesAt(50, 200, "00410042")], unmapped)), /could not be decoded.*OCR/);
  });
});

describe("damage", () => {
  const pages = [at(50, 200, "First."), at(50, 200, "The rent is 900.")];
  const whole = pdf(pages, { wrap: packed });
  const flipped = (bytes, back) =>
    bytes.map((byte, i) => (i === bytes.lastIndexOf("\nendstream") - back ? byte ^ 4 : byte));
  reads("none", whole, "First.\n\nThe rent is 900.");
  test("any changed byte of a packed page is noted", async () => {
    // Byte 5 from the end is partly padding.
    for (let back = 6; back < 40; back++) assert.match((await read(flipped(whole, back))).notes, /damaged/, `${back}`);
  });
  reads(
    "a page that stops at an error",
    pdf([pages[0], [pages[1], "BT ) ", at(50, 300, "Lost")]]),
    "First.\n\nThe rent is 900.",
    /damaged, and may lack text: 2\.$/,
  );
  test("is an error if no text is left", async () => {
    await assert.rejects(read(pdf(pages, { wrap: () => stream("not packed at all", "/Filter/FlateDecode") })), {
      code: "damaged_file",
    });
    await assert.rejects(read(whole.subarray(0, 100)), { code: "damaged_file" });
  });
});

import { compare, generateProblems } from "thoughtgraph/compare";
import { readDocument, readTable, writeDocx, writeXlsx } from "thoughtgraph/files";
import { simulatedModel } from "thoughtgraph/testing";
import { sortByAdapter } from "./adapter.js";
import { sort } from "./sort.js";

/** Uses each entry, and each library that one loads on demand. */
export async function useEveryEntry(bytesOf) {
  const problems = generateProblems("sorting", { count: 2, size: 8 });
  const { summary } = await compare({ problems, methods: ["io"], model: simulatedModel() });
  const read = async (name) => readDocument(await bytesOf(name), { name });
  return {
    main: await sort(),
    models: await sortByAdapter(),
    compare: summary[0].solved,
    csv: (await readTable("name,price\ntea,3", { name: "prices.csv" })).rows,
    docx: /lease/i.test(await read("lease.docx")),
    pdf: /lease/i.test(await read("lease.pdf")),
    characterMaps: /租金/.test(await read("chinese.pdf")),
    html: /€900/.test(await read("page.html")),
    mail: /€125000/.test(await read("mail.eml")),
    written: [
      await readDocument(await writeDocx("# Lease")),
      (await readTable(await writeXlsx([{ id: "007", n: 1 }]))).rows,
    ],
  };
}

import { compare, generateProblems } from "thoughtgraph/compare";
import { readDocument, readTable } from "thoughtgraph/files";
import { simulatedModel } from "thoughtgraph/testing";
import { sortByAdapter } from "./adapter.js";
import { sort } from "./sort.js";

/** Uses each entry, and each library that one loads on demand. */
export async function useEveryEntry(bytesOf) {
  const problems = generateProblems("sorting", { count: 2, size: 8 });
  const { summary } = await compare({ problems, methods: ["io"], model: simulatedModel() });
  return {
    main: await sort(),
    models: await sortByAdapter(),
    compare: summary[0].solved,
    csv: (await readTable("name,price\ntea,3", { name: "prices.csv" })).rows,
    docx: /lease/i.test(await readDocument(await bytesOf("lease.docx"))),
    pdf: /lease/i.test(await readDocument(await bytesOf("lease.pdf"))),
  };
}

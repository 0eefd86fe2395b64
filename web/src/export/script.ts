import type { AnyProblem } from "thoughtgraph";

const DEFAULT_MODEL = `import { openAICompatible } from "thoughtgraph/models";
openAICompatible({ baseURL: process.env.BASE_URL, model: process.env.MODEL, apiKey: process.env.API_KEY })`;

/** JSON, with each list of numbers on one line. A string holds no raw line break, so none can match. */
function literal(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(/\[\n[-+\d\s.,e]+\]/g, (list) =>
    list.replace(/\s+/g, "").replaceAll(",", ", "),
  );
}

/** A Node script for the same run. `modelCode` is any `import` lines, then the expression that makes the model. */
export function scriptFor(problem: AnyProblem, modelCode?: string): string {
  const lines = (modelCode?.trim() || DEFAULT_MODEL).split("\n");
  const imports = lines.filter((line) => line.startsWith("import "));
  const model = lines.filter((line) => !line.startsWith("import ")).join("\n");
  return `// npm install thoughtgraph, save this as run.mjs, then: node run.mjs
${['import { solve } from "thoughtgraph";', ...imports].join("\n")}

const model = ${model.trim().replace(/;$/, "")};

const problem = ${literal(problem)};

const result = await solve(problem, { model });
if (result.status !== "done") console.error(result.status, result.notes);
console.log(typeof result.answer === "string" ? result.answer : JSON.stringify(result.answer, null, 2));
`;
}

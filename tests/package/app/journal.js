import { solve } from "thoughtgraph";
import { fileJournal } from "thoughtgraph/node";

const problem = { task: "sorting", input: { numbers: [2, 1] } };
await solve(problem, { model: async () => "[1, 2]", journal: fileJournal("job.jsonl") });
const { answer } = await solve(problem, { model: async () => "No", journal: fileJournal("job.jsonl") });
console.log(JSON.stringify(answer));

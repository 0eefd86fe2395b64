// Steps a run by hand: copy each prompt into any chat window, paste the reply here, and end it with a line "END".
//   node examples/step-by-hand.mjs
import { createInterface } from "node:readline";
import { load } from "thoughtgraph";

const tg = await load();
const text = "She takes ibuprofen for her knee. Her doctor prefers naproxen, since ibuprofen upsets her stomach.";
const run = tg.createRun({ task: "keyword_counting", input: { text, subject: "drug names" } });
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

/** @returns {Promise<string | undefined>} Nothing if the input has ended. */
async function pastedReply() {
  const reply = [];
  for (let line = await lines.next(); !line.done; line = await lines.next()) {
    if (line.value === "END") return reply.join("\n");
    reply.push(line.value);
  }
}

for (let [request] = run.pending(); request; [request] = run.pending()) {
  console.log(`--- ${request.id} ---\n${request.prompt}\n--- Paste the reply, then END ---`);
  const reply = await pastedReply();
  if (reply === undefined) break;
  run.answer(request.id, reply);
}

const { status, answer, notes } = run.result();
console.log(status, answer, notes);
process.stdin.destroy();

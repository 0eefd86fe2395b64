// Runs the installed command as a process, against a model server on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { json, text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

/** An entry of the package as it is installed in `app`. */
export const installed = (app, file) => import(pathToFileURL(join(app, "node_modules/thoughtgraph/dist", file)));

export const completionOf = (content, finish = "stop") => ({
  id: "chatcmpl-1",
  object: "chat.completion",
  created: 1,
  model: "any",
  choices: [
    { index: 0, message: { role: "assistant", content, refusal: null }, finish_reason: finish, logprobs: null },
  ],
  usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
});

export async function simulatedReplies(app) {
  const model = (await installed(app, "testing.js")).simulatedModel();
  return async (prompt) => (await model({ id: "", prompt })).text;
}

/** An OpenAI-style server. `before(count)` may hold a reply back, or give `{ status }` or `{ text }` in its place. */
export async function modelServer(t, app, before = () => {}) {
  const replyTo = await simulatedReplies(app);
  const requests = [];
  const server = createServer(async (request, response) => {
    if (!request.url.endsWith("/chat/completions")) return response.writeHead(404).end();
    const body = await json(request);
    const prompt = body.messages.at(-1).content;
    const { status = 200, text = await replyTo(prompt) } =
      (await before(requests.push({ prompt, body, key: request.headers.authorization }))) ?? {};
    response.writeHead(status, { "content-type": "application/json" });
    response.end(JSON.stringify(status === 200 ? completionOf(text) : { error: { message: "No." } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { requests, host, flags: ["--model", "vllm/any", "--base-url", `http://${host}/v1`] };
}

/** A new folder with these files, and ways to run programs in it. They get no key from this environment. */
export function shell(t, app, files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "thoughtgraph-command-"));
  const children = [];
  t.after(() => {
    for (const child of children) child.kill("SIGKILL");
    rmSync(cwd, { recursive: true, force: true, maxRetries: 3 });
  });
  const write = (name, content) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  function start(program, args, { input = "", env } = {}) {
    const PATH = `${join(app, "node_modules/.bin")}:${process.env.PATH}`;
    const child = spawn(program, args, { cwd, env: { PATH, ...env } });
    children.push(child);
    child.stdin.on("error", () => {}).end(input);
    let stderr = "";
    child.stderr.setEncoding("utf8").on("data", (piece) => {
      stderr += piece;
    });
    const ended = Promise.all([text(child.stdout), once(child, "close")]);
    return {
      child,
      ended: ended.then(([stdout, [code]]) => ({ code, stdout, stderr })),
      async says(words) {
        while (!words.test(stderr)) await once(child.stderr, "data", { signal: t.signal });
      },
    };
  }

  return {
    cwd,
    write,
    start,
    read: (name) => readFileSync(join(cwd, name)),
    run: (args, options) => start("thoughtgraph", args, options).ended,
  };
}

export const range = (count) => [...Array(count).keys()];
export const LABELS = ["billing", "bug", "other"];
export const labelOf = (i) => LABELS[(i * i + (i >> 1)) % 3];
export const ticketsCsv = (count) =>
  `id,subject,2024\n${range(count)
    .map((i) => `00${i},Ticket ${i} is about ${labelOf(i)},x\n`)
    .join("")}`;
export const CLASSIFY = ["classify", "tickets.csv", "--labels", LABELS.join(), "--header", "--columns", "subject"];
export const labelledCsv = (count) =>
  `id,subject,2024,label,remark\n${range(count)
    .map((i) => `00${i},Ticket ${i} is about ${labelOf(i)},x,${labelOf(i)},\n`)
    .join("")}`;

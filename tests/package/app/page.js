import { useEveryEntry } from "./entries.js";

const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
const fromWorker = new Promise((resolve, reject) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => reject(new Error(`In the worker: ${message}`));
});

Promise.all([useEveryEntry(async (name) => (await fetch(`/${name}`)).blob()), fromWorker]).then(([page, worker]) => {
  globalThis.outcome = { ...page, worker };
});

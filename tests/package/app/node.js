import { readFile } from "node:fs/promises";
import { useEveryEntry } from "./entries.js";

console.log(JSON.stringify(await useEveryEntry((name) => readFile(`public/${name}`))));

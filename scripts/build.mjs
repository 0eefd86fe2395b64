import { buildPackage } from "./lib/package.mjs";
import { attempt } from "./lib/process.mjs";

await attempt(buildPackage);

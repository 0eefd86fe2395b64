import { buildPackage } from "./lib/package.mjs";
import { attempt } from "./lib/process.mjs";
import { buildSite } from "./lib/site.mjs";

await attempt(async () => {
  await buildPackage();
  buildSite();
});

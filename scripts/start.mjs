import { buildPackage } from "./lib/package.mjs";
import { attempt } from "./lib/process.mjs";
import { serveSite } from "./lib/site.mjs";

await attempt(async () => {
  await buildPackage();
  serveSite(process.argv.slice(2));
});

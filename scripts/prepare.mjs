// npm runs this when it packs the package or installs it from a git URL. The site is for `npx thoughtgraph`.
import { buildPackageFromPrebuilt } from "./lib/package.mjs";
import { attempt } from "./lib/process.mjs";
import { buildSite } from "./lib/site.mjs";

await attempt(() => {
  buildPackageFromPrebuilt();
  buildSite();
});

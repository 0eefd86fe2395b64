// npm runs this when it packs the package or installs it from a git URL.
import { buildPackageFromPrebuilt } from "./lib/package.mjs";
import { attempt } from "./lib/process.mjs";

await attempt(buildPackageFromPrebuilt);

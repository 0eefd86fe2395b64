import { sort } from "./plain-sort.js";

sort().then(postMessage, reportError);

import { sort } from "./sort.js";

sort().then(postMessage, reportError);

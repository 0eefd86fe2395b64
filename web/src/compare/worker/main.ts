import { expose } from "../../worker/calls";
import { Runner } from "./runner";

// The state goes the same way as the answers to calls, and so arrives before them.
expose(new Runner((state) => postMessage({ state })));

// Comlink, with a ThoughtGraphError's code kept when a call throws. Import it from here, on both sides.
import { transferHandlers } from "comlink";
import { fromPlainError, type PlainError, toPlainError } from "./errors";

export { expose, proxy, type Remote, transfer, wrap } from "comlink";

const thrown = transferHandlers.get("throw");
if (thrown) {
  transferHandlers.set("throw", {
    canHandle: thrown.canHandle,
    serialize: (wrapped) => [toPlainError((wrapped as { value: unknown }).value), []],
    deserialize(error) {
      throw fromPlainError(error as PlainError);
    },
  });
}

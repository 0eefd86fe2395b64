// postMessage keeps only an error's message, so errors cross as plain data.
import { ThoughtGraphError } from "thoughtgraph";
import { messageOf } from "../../../common/attempt";

export interface PlainError {
  name: string;
  message: string;
  code?: string;
  cause?: PlainError;
}

export function toPlainError(error: unknown): PlainError {
  const message = messageOf(error);
  if (!(error instanceof Error)) return { name: "Error", message };
  const code = error instanceof ThoughtGraphError ? error.code : undefined;
  return { name: error.name, message, code, cause: error.cause ? toPlainError(error.cause) : undefined };
}

export function fromPlainError({ name, message, code, cause }: PlainError): Error {
  const options = cause && { cause: fromPlainError(cause) };
  return code ? new ThoughtGraphError(code, message, options) : Object.assign(new Error(message, options), { name });
}

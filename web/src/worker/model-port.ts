// Lets a worker use a model that lives in the page, where its key and the in-browser model's memory stay.
// All goes through one port, so that streamed text, retries and the reply arrive in their order.
import type { Model, ModelLimits, ModelRequest, Reply } from "thoughtgraph";
import { fromPlainError, type PlainError, toPlainError } from "./errors";

type Retry = Parameters<NonNullable<ModelRequest["onRetry"]>>[0];
type Callbacks = Pick<ModelRequest, "signal" | "onText" | "onRetry" | "onQueued">;
type Question = { type: "ask"; request: ModelRequest } | { type: "limits" };
type ToPage = { call: number } & (Question | { type: "abort" } | { type: "close" });
type Answer =
  | { type: "text"; text: string }
  | { type: "retry"; retry: Retry }
  | { type: "queued"; isQueued: boolean }
  | { type: "value"; value: unknown }
  | { type: "error"; error: PlainError };

/** In the page. Transfer the port to the worker. */
export function serveModel(model: Model): MessagePort {
  const { port1: port, port2 } = new MessageChannel();
  const calls = new Map<number, AbortController>();

  async function answer(call: number, question: Question): Promise<void> {
    const send = (answer: Answer) => port.postMessage({ call, ...answer });
    const controller = new AbortController();
    const { signal } = controller;
    calls.set(call, controller);
    try {
      const value = await (question.type === "limits"
        ? (model.limits?.({ signal }) ?? {})
        : model({
            ...question.request,
            signal,
            onText: (text) => send({ type: "text", text }),
            onRetry: (retry) => send({ type: "retry", retry }),
            onQueued: (isQueued) => send({ type: "queued", isQueued }),
          }));
      send({ type: "value", value });
    } catch (error) {
      send({ type: "error", error: toPlainError(error) });
    }
    calls.delete(call);
  }

  port.onmessage = ({ data }: MessageEvent<ToPage>) => {
    if (data.type === "abort") calls.get(data.call)?.abort();
    else if (data.type === "close") port.close();
    else void answer(data.call, data);
  };
  return port2;
}

export interface PortModel extends Model {
  /** Frees both ends, once the calls under way have ended. */
  close(): void;
}

/** In the worker. */
export function modelAt(port: MessagePort): PortModel {
  const calls = new Map<number, (answer: Answer) => void>();
  const send = (message: ToPage) => port.postMessage(message);
  let count = 0;
  let isClosing = false;
  const closeIfIdle = () => isClosing && calls.size === 0 && send({ call: 0, type: "close" });
  port.onmessage = ({ data }: MessageEvent<Answer & { call: number }>) => calls.get(data.call)?.(data);

  function ask<T>(question: Question, { signal, onText, onRetry, onQueued }: Callbacks): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const call = ++count;
      // The page still answers, since a reply may have crossed the abort.
      const abort = () => send({ call, type: "abort" });
      signal?.addEventListener("abort", abort);
      calls.set(call, (answer) => {
        if (answer.type === "text") return onText?.(answer.text);
        if (answer.type === "retry") return onRetry?.(answer.retry);
        if (answer.type === "queued") return onQueued?.(answer.isQueued);
        calls.delete(call);
        signal?.removeEventListener("abort", abort);
        if (answer.type === "value") resolve(answer.value as T);
        else reject(signal?.aborted ? signal.reason : fromPlainError(answer.error));
        closeIfIdle();
      });
      send({ call, ...question });
    });
  }

  const model: Model = ({ signal, onText, onRetry, onQueued, ...request }) =>
    ask<string | Reply>({ type: "ask", request }, { signal, onText, onRetry, onQueued });
  return Object.assign(model, {
    limits: (options: Callbacks = {}) => ask<ModelLimits>({ type: "limits" }, options),
    close() {
      isClosing = true;
      closeIfIdle();
    },
  });
}

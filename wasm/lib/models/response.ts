import { createParser } from "eventsource-parser";
import { embeddedFailure, httpFailure, networkFailure, parseJson } from "./classify.js";
import type { Draft } from "./draft.js";
import { Failure } from "./failure.js";
import type { Watch } from "./waiting.js";

/** Adds a whole response, or one event of a stream, to the draft. */
export type Read<Payload> = (payload: Payload, draft: Draft) => void;

const MAX_BODY = 32 * 2 ** 20;
const MAX_ERROR_BODY = 2 ** 16;

async function* textOf(response: Response, watch: Watch): AsyncGenerator<string> {
  const reader = response.body?.getReader();
  if (!reader) return;
  const decoder = new TextDecoder();
  try {
    for (;;) {
      const { done, value } = await reader.read().catch((error) => {
        throw networkFailure(error, true);
      });
      watch.alive();
      if (done) return;
      yield decoder.decode(value, { stream: true });
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** A body that is not a stream. One past the limit is cut, and so cannot be parsed. */
export async function wholeText(response: Response, watch: Watch): Promise<string> {
  let body = "";
  for await (const text of textOf(response, watch)) {
    body += text;
    if (body.length > MAX_BODY) break;
  }
  return body;
}

async function refusalOf(response: Response, watch: Watch): Promise<Failure> {
  const { status, headers } = response;
  if (status < 400) {
    const said = headers.get("location") ?? "";
    return new Failure("bad_request", "answered with a redirect, which is not followed, to keep the key safe", {
      said,
    });
  }
  let body = "";
  try {
    for await (const text of textOf(response, watch)) {
      body += text;
      if (body.length > MAX_ERROR_BODY) break;
    }
  } catch {
    // The status says enough.
  }
  return httpFailure(status, body, headers);
}

function unreadable(said: string): Failure {
  return new Failure("provider_error", "sent something that is not a reply", { said, retryable: true });
}

function readPayloads<Payload>(json: string, read: Read<Payload>, draft: Draft): void {
  for (const payload of [parseJson(json)].flat()) {
    // Broken JSON is not quoted: it may end in the middle of a key.
    if (!payload || typeof payload !== "object") throw unreadable("");
    if ("error" in payload && payload.error) throw embeddedFailure(payload.error);
    read(payload as Payload, draft);
  }
}

function eventReader<Payload>(read: Read<Payload>, draft: Draft): (text: string) => void {
  return createParser({
    maxBufferSize: MAX_BODY,
    onEvent({ event, data }) {
      if (draft.closed) return;
      if (event === "error") throw embeddedFailure(parseJson(data) ?? data);
      if (data.trim() === "[DONE]") draft.closed = true;
      else if (data.trim() && event !== "ping") readPayloads(data, read, draft);
    },
    onError({ type, field, value = "" }) {
      if (type === "max-buffer-size-exceeded") throw unreadable("");
      // Older llama-server builds report errors in a field of their own.
      if (field === "error") throw embeddedFailure(parseJson(value) ?? value);
    },
  }).feed;
}

/** Reads events or plain JSON, whichever comes: servers ignore `stream`, and proxies mislabel content. */
export async function readResponse<Payload>(
  response: Response,
  read: Read<Payload>,
  draft: Draft,
  watch: Watch,
): Promise<void> {
  if (!response.ok) throw await refusalOf(response, watch);
  const feed = eventReader(read, draft);
  let isStream: boolean | undefined;
  let body = "";
  for await (const text of textOf(response, watch)) {
    if (isStream === undefined && text.trim()) isStream = /^\s*[:a-z]/.test(text);
    if (isStream) feed(text);
    else body += text;
    if (draft.closed) return;
    if (body.length > MAX_BODY) throw unreadable("");
  }
  // The last event may lack its blank line.
  if (isStream) return feed("\n\n");

  if (/^\s*[^\s[{]/.test(body)) throw new Failure("bad_request", "answered with a page, not JSON", { said: body });
  readPayloads(body, read, draft);
  if (draft.text) draft.ending ??= "unknown";
  if (!draft.ending) throw unreadable(body);
}

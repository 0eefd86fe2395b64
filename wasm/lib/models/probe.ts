import { parseJson } from "./classify.js";
import { Failure } from "./failure.js";
import type { HttpOptions } from "./options.js";
import { wholeText } from "./response.js";
import { watched } from "./waiting.js";

const TIMEOUT_MS = 3000;

export interface ProbeResult<Json> {
  /** 0 if there was no response. */
  status: number;
  /** Any field may be absent or of another type, since the server may not be the one that was hoped for. */
  json?: Partial<Json>;
  timedOut?: boolean;
}

/** Asks a model's server about itself. It throws only for an abort, and never leaves the origin of `baseURL`. */
export class Probe {
  constructor(
    /** Up to and with the version. */
    readonly baseURL: URL,
    private readonly headers: Record<string, string>,
    private readonly options: HttpOptions,
    private readonly signal?: AbortSignal,
  ) {}

  get model(): string {
    return this.options.model;
  }

  /** A path of the API that `baseURL` names. */
  api<Json>(path: string): Promise<ProbeResult<Json>> {
    return this.send(this.baseURL.pathname.replace(/\/$/, "") + path);
  }

  /** A path of a local server's own API, which is beside `/v1`. With a `body`, it is a POST. */
  native<Json>(path: string, body?: object, timeoutMs?: number): Promise<ProbeResult<Json>> {
    return this.send(this.baseURL.pathname.replace(/(\/v1)?\/?$/, "") + path, body, timeoutMs);
  }

  private async send<Json>(path: string, body?: object, timeoutMs = TIMEOUT_MS): Promise<ProbeResult<Json>> {
    const url = new URL(this.baseURL);
    url.pathname = path;
    // In a browser, a content type would cost a GET a preflight.
    const { "content-type": _, ...plain } = this.headers;
    const init = body ? { method: "POST", headers: this.headers, body: JSON.stringify(body) } : { headers: plain };
    const result: ProbeResult<Json> = { status: 0 };
    try {
      await watched(
        { idleTimeoutMs: this.options.idleTimeoutMs, timeoutMs },
        this.signal,
        async ({ signal, alive }) => {
          const send = this.options.fetch ?? fetch;
          const response = await send(url.href, { method: "GET", ...init, redirect: "manual", signal });
          result.status = response.status;
          result.json = Object(parseJson(await wholeText(response, { signal, alive })));
        },
      );
    } catch (error) {
      this.signal?.throwIfAborted();
      result.timedOut = error instanceof Failure && error.code === "timeout";
    }
    return result;
  }
}

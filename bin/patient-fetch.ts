import http from "node:http";
import https from "node:https";
import { Readable } from "node:stream";

/**
 * As much of `fetch` as an adapter needs. Node's own gives up after five minutes of silence, and a model on a busy
 * processor can take longer than that to read a prompt.
 */
export function patientFetch(url: string, { method, headers, body, signal }: RequestInit): Promise<Response> {
  const { request } = url.startsWith("https:") ? https : http;
  const options = { method, headers: Object.fromEntries(new Headers(headers)), signal: signal ?? undefined };
  return new Promise((resolve, reject) => {
    request(url, { ...options, agent: false }, (response) => {
      try {
        const stream = Readable.toWeb(response) as ReadableStream;
        const received = response.headers as Record<string, string>;
        resolve(new Response(stream, { status: response.statusCode, headers: received }));
      } catch (error) {
        reject(error);
      }
    })
      .on("error", reject)
      .end(body);
  });
}

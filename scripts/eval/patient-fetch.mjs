import http from "node:http";
import https from "node:https";
import { Readable } from "node:stream";

/**
 * As much of `fetch` as an adapter needs. Node's own gives up after five minutes of silence, and a model on a busy
 * processor can take longer than that to read a prompt.
 * @param {string} url
 * @param {RequestInit} init
 * @returns {Promise<Response>}
 */
export function patientFetch(url, { method, headers, body, signal }) {
  const { request } = url.startsWith("https:") ? https : http;
  const options = { method, headers: Object.fromEntries(new Headers(headers)), signal: signal ?? undefined };
  return new Promise((resolve, reject) => {
    request(url, { ...options, agent: false }, (response) => {
      try {
        const stream = /** @type {ReadableStream} */ (Readable.toWeb(response));
        const received = /** @type {Record<string, string>} */ (response.headers);
        resolve(new Response(stream, { status: response.statusCode, headers: received }));
      } catch (error) {
        reject(error);
      }
    })
      .on("error", reject)
      .end(body);
  });
}

import type { Failure } from "./failure.js";

/**
 * What a failure says of the request's schema.
 * - `unsupported`: the server or the model takes no schemas.
 * - `rejected`: this schema is invalid or too large there, or the model could not follow it.
 * - `suspected`: the request was turned down with no word of the schema. Only a request without it can tell.
 */
export type SchemaRefusal = "unsupported" | "rejected" | "suspected";

const NAMES_SCHEMAS =
  /response.?(format|schema|mime.?type)|json.?(schema|mode)|output.?(config\.)?format|output_config|structured.?output|grammar|json_validate_failed|schema_enforcement_failed/i;
const UNSUPPORTED =
  /unsupported|(not|n't) (\w+ )?(support|enabled|available|implemented|permitted|allowed)|unavailable|unrecognized|unknown (name|field|param|variant)/i;
/** "'oneOf' is not supported" is about one schema, though it has the words of a server that takes none. */
const ABOUT_CONTENT =
  /invalid (json )?schema|format\.schema|provided (json )?schema|conversion|keyword|properties|\b(one|all|any)Of\b|\$ref|(min|max|unique|prefix)Items/i;

export function schemaRefusal({ code, facts }: Failure): SchemaRefusal | undefined {
  const { status, said = "", labels = [], retryable } = facts;
  // Ollama answers a bad schema with 500. A gateway's or an overloaded server's status is never about the schema.
  const isServerError = code === "provider_error" && (status ?? 500) <= 501 && status !== 409;
  if (code !== "bad_request" && code !== "unknown_model" && !isServerError) return undefined;

  // A validation error may go on to echo the request, which names the schema whatever was wrong.
  const complaint = [...labels, said.split(/["']input["']:/)[0]].join(" ");
  if (NAMES_SCHEMAS.test(complaint)) {
    return UNSUPPORTED.test(complaint) && !ABOUT_CONTENT.test(complaint) ? "unsupported" : "rejected";
  }
  return code === "bad_request" && (status === 400 || status === 422) && !retryable ? "suspected" : undefined;
}

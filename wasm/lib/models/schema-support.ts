import { invalidArgument } from "../error.js";
import type { JsonSchema, Note } from "../types.js";
import { describe, type Failure, type Peer } from "./failure.js";
import { schemaRefusal } from "./schema-refusal.js";

/** A server that has refused this many schemas and taken none is taken to support none. */
const MOST_REFUSALS = 3;

export function checkSchema(schema: unknown): void {
  if (schema == null) return;
  try {
    if (JSON.stringify(schema).startsWith("{")) return;
  } catch {
    // Reported below.
  }
  throw invalidArgument("the request's schema must be a JSON Schema, as a plain object");
}

/** Which schemas one model takes, as far as its server has shown. */
export class SchemaSupport {
  /** As JSON, since each request brings its own copy. */
  private readonly refused = new Set<string>();
  private tookOne = false;

  constructor(
    private enabled: boolean,
    private readonly peer: Peer,
    private readonly onWarning: (warning: Note) => void,
  ) {}

  /** The schema, if it is worth sending. */
  usable(schema: JsonSchema | undefined): JsonSchema | undefined {
    const takesNone = !this.enabled || (!this.tookOne && this.refused.size >= MOST_REFUSALS);
    return !schema || takesNone || this.refused.has(JSON.stringify(schema)) ? undefined : schema;
  }

  noteAccepted(): void {
    this.tookOne = true;
  }

  /** One schema that is too large or odd must not cost the other steps of a run theirs. */
  noteRefused(schema: JsonSchema, failure: Failure): void {
    const isFirst = this.refused.size === 0;
    this.refused.add(JSON.stringify(schema));
    if (schemaRefusal(failure) === "unsupported") this.enabled = false;
    if (!isFirst) return;
    const outcome = `Requests go on without ${this.enabled ? "that JSON schema" : "JSON schemas"}`;
    this.onWarning({
      code: "schema_refused",
      message: `${describe(failure, this.peer)} ${outcome}, so only the prompt says what shape a reply must have.`,
    });
  }
}

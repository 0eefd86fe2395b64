import { invalidArgument } from "./error.js";

/** A schema of Zod, ArkType or another library that follows https://standardschema.dev and can give a JSON Schema. */
export interface StandardSchema<Shape = unknown> {
  readonly "~standard": {
    readonly vendor: string;
    readonly types?: { readonly input: Shape } | undefined;
    readonly jsonSchema?: { readonly input: (options: { readonly target: "draft-2020-12" }) => object };
  };
}

/** @internal ArkType's schemas are functions. */
export function isStandardSchema(value: unknown): value is StandardSchema {
  if (typeof value !== "function" && (typeof value !== "object" || value === null)) return false;
  const { validate } = Object((value as StandardSchema)["~standard"]) as { validate?: unknown };
  // What Zod gives as a JSON Schema has that key too, and is taken as it is.
  return typeof validate === "function" && !Object.hasOwn(value, "$schema");
}

/** @internal The JSON Schema of what the schema takes in. `name` is for an error's message. */
export function jsonSchemaOf(schema: StandardSchema, name: string): object {
  const { vendor, jsonSchema } = schema["~standard"];
  if (!jsonSchema) {
    throw invalidArgument(
      `${name} is a ${vendor} schema that cannot give a JSON Schema. Zod does from 4.2 on. Or convert it, and pass that`,
    );
  }
  try {
    return { ...jsonSchema.input({ target: "draft-2020-12" }) };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw invalidArgument(`${name} has no JSON Schema: ${cause}. A date is text with a format, such as z.iso.date()`);
  }
}

// Sends one large JSON value after another, each at the cost of what is new in it. A value is cut into pieces: each long
// string, and each object or list of some length, in which the pieces that it holds stand as "#12". The receiver is sent
// only pieces that it lacks, and so keeps the very same objects for all that has not changed.

export interface Changes {
  /** In an order in which each follows those that it holds. */
  added: { name: string; text: string; isJson: boolean }[];
  dropped: string[];
  /** As JSON. */
  value: string;
}

const LEAST_PIECE_LENGTH = 100;
const MARK = "#";

export class ChangeWriter {
  /** The names of the receiver's pieces, by their text. */
  #strings = new Map<string, string>();
  #containers = new Map<string, string>();
  #count = 0;

  write(value: unknown): Changes {
    const added: Changes["added"] = [];
    const [strings, containers] = [new Map<string, string>(), new Map<string, string>()];
    // Thoughts share their long values, which are then walked only once.
    const walked = new Map<object, string>();

    const piece = (text: string, isJson: boolean): string => {
      const [before, now] = isJson ? [this.#containers, containers] : [this.#strings, strings];
      let name = now.get(text) ?? before.get(text);
      if (!name) {
        name = MARK + this.#count++;
        added.push({ name, text, isJson });
      }
      now.set(text, name);
      before.delete(text);
      return `"${name}"`;
    };

    const jsonOf = (each: unknown): string => {
      if (typeof each === "string" && (each.length >= LEAST_PIECE_LENGTH || each.startsWith(MARK)))
        return piece(each, false);
      if (typeof each !== "object" || each === null) return JSON.stringify(each) ?? "null";
      let json = walked.get(each);
      if (json === undefined) {
        const field = ([key, held]: [string, unknown]) =>
          held === undefined ? [] : `${JSON.stringify(key)}:${jsonOf(held)}`;
        const text = Array.isArray(each) ? `[${each.map(jsonOf)}]` : `{${Object.entries(each).flatMap(field)}}`;
        json = text.length >= LEAST_PIECE_LENGTH ? piece(text, true) : text;
        walked.set(each, json);
      }
      return json;
    };

    const json = jsonOf(value);
    const dropped = [...this.#strings.values(), ...this.#containers.values()];
    [this.#strings, this.#containers] = [strings, containers];
    return { added, dropped, value: json };
  }
}

export class ChangeReader<T> {
  readonly #pieces = new Map<string, unknown>();

  /** It must be given all of a writer's changes, in their order. */
  read({ added, dropped, value }: Changes): T {
    for (const name of dropped) this.#pieces.delete(name);
    for (const { name, text, isJson } of added) this.#pieces.set(name, isJson ? this.#filled(JSON.parse(text)) : text);
    return this.#filled(JSON.parse(value)) as T;
  }

  #filled(value: unknown): unknown {
    if (typeof value === "string") return value.startsWith(MARK) ? this.#pieces.get(value) : value;
    if (typeof value !== "object" || value === null) return value;
    const container = value as Record<string, unknown>;
    for (const key of Object.keys(container)) container[key] = this.#filled(container[key]);
    return container;
  }
}

import { messageOf, ThoughtGraphError } from "./error.js";
import createModule, { type Bound, type Exports, type FunctionName } from "./generated/glue.js";
import { encodeWire } from "./wire.js";

type Response<T> = { value: T; error?: undefined } | { error: { code: string; message: string } };

const decoder = new TextDecoder();

function unpack(value: unknown, shared: unknown[]): unknown {
  if (typeof value !== "object" || value === null) return value;
  const mark = (value as { $?: number | [object] }).$;
  if (typeof mark === "number") return shared[mark];
  const container = (mark?.[0] ?? value) as Record<string, unknown>;
  for (const key of Object.keys(container)) {
    if (typeof container[key] === "object") container[key] = unpack(container[key], shared);
  }
  return container;
}

/** Reads the pieces of a response in which long values stand once, as src/run/shared_values.h describes. */
export class RowReader<T> {
  readonly rows: T[] = [];
  readonly #shared: unknown[] = [];

  readonly read = (json: string): T[] => {
    const { rows, shared } = JSON.parse(json);
    for (const entry of shared) this.#shared.push(unpack(entry, this.#shared));
    for (const row of rows) this.rows.push(unpack(row, this.#shared) as T);
    return this.rows;
  };
}

/** The value of a response that has one row. */
export const rowIn = <T>(json: string): T => new RowReader<T>().read(json)[0];

/** Takes the start of a long response, before the call gives its end. */
export type TakePiece = (text: string) => void;

/** Answers the core's calls to a task that is written in JavaScript. */
export interface Host {
  serve(call: never): unknown;
}

/** The C++ core: the classes and functions of wasm/bindings.cpp, and the way to call them. */
export class Core {
  readonly exports: Exports;
  /** That of the innermost call under way, since a task's code may itself start a run. */
  #host: Host | undefined;
  #takePiece: TakePiece | undefined;

  constructor(exports: Exports) {
    this.exports = exports;
    exports.host = (address, size) => {
      // C++ cannot catch a JavaScript exception, so none may leave here.
      try {
        return this.#write({
          value: this.#host?.serve(rowIn<never>(decoder.decode(this.#bytesAt(address, size)))),
        });
      } catch (error) {
        return this.#write({ error: messageOf(error) });
      }
    };
    exports.takePiece = (address, size) => {
      try {
        this.#takePiece?.(decoder.decode(this.#bytesAt(address, size)));
        return this.#takePiece !== undefined;
      } catch {
        return false;
      }
    };
  }

  /** Gives the size of the value in the input buffer, or 0 if there is no room. */
  #write(value: unknown): number {
    const bytes = encodeWire(value);
    const input = this.exports.reserve(bytes.length);
    if (input === 0) return 0;
    // Growing memory replaces HEAPU8, so it is looked up afresh after each call.
    this.exports.HEAPU8.set(bytes, input);
    return bytes.length;
  }

  #bytesAt(address: number, size: number): Uint8Array {
    return this.exports.HEAPU8.subarray(address, address + size);
  }

  #read(address: number, size: number): unknown {
    const bytes = this.#bytesAt(address, size);
    return bytes[0] === 0 ? { value: decoder.decode(bytes.subarray(1)) } : JSON.parse(decoder.decode(bytes));
  }

  /** Calls a method of one of the module's objects. */
  invoke<T, Name extends string>(
    target: Record<Name, Bound>,
    method: Name,
    args: unknown[],
    host?: Host,
    takePiece?: TakePiece,
  ): T {
    const size = this.#write(args);
    if (size === 0) throw new ThoughtGraphError("limit_exceeded", "The WebAssembly module has run out of memory");
    const [outerHost, outerTaker] = [this.#host, this.#takePiece];
    this.#host = host;
    this.#takePiece = takePiece;
    try {
      const response = this.#read(target[method](size), this.exports.outputSize()) as Response<T>;
      if (response.error) throw new ThoughtGraphError(response.error.code, response.error.message);
      return response.value;
    } finally {
      this.#host = outerHost;
      this.#takePiece = outerTaker;
    }
  }

  /** Calls one of the module's functions. */
  call<T>(name: FunctionName, ...args: unknown[]): T {
    return this.invoke(this.exports, name, args);
  }
}

/** Where an entry of the package gets the module from. */
export type Compile = () => Promise<WebAssembly.Module>;

let started: Promise<Core> | undefined;

/** All entries share one core, which the first of them to be used starts. */
export function loadCore(compile: Compile): Promise<Core> {
  started ??= instantiate(compile).catch((error) => {
    started = undefined;
    throw error;
  });
  return started;
}

async function instantiate(compile: Compile): Promise<Core> {
  try {
    const module = await compile();
    const exports = await new Promise<Exports>((resolve, reject) => {
      createModule({
        instantiateWasm(imports, ready) {
          WebAssembly.instantiate(module, imports)
            .then((instance) => ready(instance, module))
            .catch(reject);
          return {};
        },
      }).then(resolve, reject);
    });
    return new Core(exports);
  } catch (cause) {
    const advice = "A Content-Security-Policy must allow 'wasm-unsafe-eval'; or pass load() a compiled `module`.";
    throw new ThoughtGraphError("load_failed", `WebAssembly could not be started (${cause}). ${advice}`, { cause });
  }
}

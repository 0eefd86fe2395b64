import { embeddedBytes } from "./embedded.js";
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

/** The rows of a response in which long values stand once, as src/run/shared_values.h describes. */
export function rowsIn<T>(json: string): T[] {
  const { rows, shared } = JSON.parse(json);
  for (let i = 0; i < shared.length; i++) shared[i] = unpack(shared[i], shared);
  return unpack(rows, shared) as T[];
}

/** Answers the core's calls to a task that is written in JavaScript. */
export interface Host {
  serve(call: never): unknown;
}

/** The C++ core: the classes and functions of wasm/bindings.cpp, and the way to call them. */
export class Core {
  readonly exports: Exports;
  /** That of the innermost call under way, since a task's code may itself start a run. */
  #host: Host | undefined;

  constructor(exports: Exports) {
    this.exports = exports;
    exports.host = (address, size) => {
      // C++ cannot catch a JavaScript exception, so none may leave here.
      try {
        return this.#write({
          value: this.#host?.serve(rowsIn<never>(decoder.decode(this.#bytesAt(address, size)))[0]),
        });
      } catch (error) {
        return this.#write({ error: messageOf(error) });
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
  invoke<T, Name extends string>(target: Record<Name, Bound>, method: Name, args: unknown[], host?: Host): T {
    const size = this.#write(args);
    if (size === 0) throw new ThoughtGraphError("limit_exceeded", "The WebAssembly module has run out of memory");
    const outer = this.#host;
    this.#host = host;
    try {
      const response = this.#read(target[method](size), this.exports.outputSize()) as Response<T>;
      if (response.error) throw new ThoughtGraphError(response.error.code, response.error.message);
      return response.value;
    } finally {
      this.#host = outer;
    }
  }

  /** Calls one of the module's functions. */
  call<T>(name: FunctionName, ...args: unknown[]): T {
    return this.invoke(this.exports, name, args);
  }
}

export async function instantiate(compiled?: WebAssembly.Module): Promise<Core> {
  try {
    const module = compiled ?? (await WebAssembly.compile(await embeddedBytes()));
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

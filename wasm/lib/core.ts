import { embeddedBytes } from "./embedded.js";
import { ThoughtGraphError } from "./error.js";
import createModule, { type Exports } from "./generated/glue.js";
import { encodeWire } from "./wire.js";

type Response<T> = { value: T; error?: undefined } | { error: { code: string; message: string } };

const decoder = new TextDecoder();

function describe(error: unknown): string {
  try {
    return error instanceof Error ? String(error.message) : String(error);
  } catch {
    return "it threw something that is not an error";
  }
}

function unpack(value: unknown, texts: string[]): unknown {
  if (typeof value !== "object" || value === null) return value;
  const mark = (value as { $?: number | [object] }).$;
  if (typeof mark === "number") return texts[mark];
  const container = (mark?.[0] ?? value) as Record<string, unknown>;
  for (const key of Object.keys(container)) {
    if (typeof container[key] === "object") container[key] = unpack(container[key], texts);
  }
  return container;
}

/** The C++ core: the commands of wasm/bridge/commands.cpp. */
export class Core {
  readonly #exports: Exports;

  /** Serves the core's calls to tasks that are written in JavaScript. */
  host: (call: never) => unknown = () => null;

  constructor(exports: Exports) {
    this.#exports = exports;
    exports.host = (address, size) => {
      // C++ cannot catch a JavaScript exception, so none may leave here.
      try {
        return this.#write({ value: this.host(this.#read(address, size) as never) });
      } catch (error) {
        return this.#write({ error: describe(error) });
      }
    };
  }

  /** Gives the size of the value in the input buffer, or 0 if there is no room. */
  #write(value: unknown): number {
    const bytes = encodeWire(value);
    const input = this.#exports.reserve(bytes.length);
    if (input === 0) return 0;
    // Growing memory replaces HEAPU8, so it is looked up afresh after each call.
    this.#exports.HEAPU8.set(bytes, input);
    return bytes.length;
  }

  #read(address: number, size: number): unknown {
    const bytes = this.#exports.HEAPU8.subarray(address, address + size);
    return bytes[0] === 0 ? { value: decoder.decode(bytes.subarray(1)) } : JSON.parse(decoder.decode(bytes));
  }

  call<T>(command: string, args: object): T {
    const size = this.#write([command, args]);
    if (size === 0) throw new ThoughtGraphError("limit_exceeded", "The WebAssembly module has run out of memory");
    const response = this.#read(this.#exports.invoke(size), this.#exports.outputSize()) as Response<T>;
    if (response.error) throw new ThoughtGraphError(response.error.code, response.error.message);
    return response.value;
  }

  /** For commands that send each long text once, as src/run/text_table.h describes. */
  callForRows<T>(command: string, args: object): T[] {
    const { rows, texts } = JSON.parse(this.call<string>(command, args));
    return unpack(rows, texts) as T[];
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

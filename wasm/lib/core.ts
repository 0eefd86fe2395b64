import { ThoughtGraphError } from "./error.js";
import embedded from "./generated/bytes.js";
import createModule, { type Exports } from "./generated/glue.js";
import { encodeWire } from "./wire.js";

type Response<T> = { value: T; error?: undefined } | { error: { code: string; message: string } };

const decoder = new TextDecoder();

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

  constructor(exports: Exports) {
    this.#exports = exports;
  }

  call<T>(command: string, args: object): T {
    const bytes = encodeWire([command, args]);
    const input = this.#exports.reserve(bytes.length);
    if (input === 0) throw new ThoughtGraphError("limit_exceeded", "The WebAssembly module has run out of memory");
    // Growing memory replaces HEAPU8, so it is looked up afresh after each call.
    this.#exports.HEAPU8.set(bytes, input);
    const output = this.#exports.invoke(bytes.length);
    const json = decoder.decode(this.#exports.HEAPU8.subarray(output, output + this.#exports.outputSize()));
    const response: Response<T> = JSON.parse(json);
    if (response.error) throw new ThoughtGraphError(response.error.code, response.error.message);
    return response.value;
  }

  /** For commands that send each long text once, as src/run/text_table.h describes. */
  callPacked<T>(command: string, args: object): T {
    const { packed, texts } = this.call<{ packed: unknown; texts: string[] }>(command, args);
    return unpack(packed, texts) as T;
  }
}

function embeddedBytes(): Uint8Array<ArrayBuffer> {
  const binary = atob(embedded);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export async function instantiate(compiled?: WebAssembly.Module): Promise<Core> {
  try {
    const module = compiled ?? (await WebAssembly.compile(embeddedBytes()));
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

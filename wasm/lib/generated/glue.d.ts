// The build writes the module itself, from wasm/prebuilt.

/** What wasm/bindings.cpp exposes. */
export interface Exports {
  HEAPU8: Uint8Array;
  reserve(size: number): number;
  invoke(size: number): number;
  outputSize(): number;
  /** Set by JavaScript, and called with the place of some JSON. */
  host(address: number, size: number): number;
}

export default function createModule(options: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    ready: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): unknown;
}): Promise<Exports>;

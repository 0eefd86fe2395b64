// The build writes the module itself, from wasm/prebuilt.

/** The WebAssembly binary, deflated and in base64, so that no bundler has a file to lose. */
declare const bytes: string;
export default bytes;

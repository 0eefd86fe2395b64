/**
 * PDF.js hands a font over with a method that came in Node 21. unpdf fills the other gaps of Node 20 in the same way.
 * This one copies, and leaves the old buffer attached.
 */
export function addMissingBuiltIns(): void {
  if ("transferToFixedLength" in ArrayBuffer.prototype) return;
  Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
    value(this: ArrayBuffer, length = this.byteLength): ArrayBuffer {
      const copy = new Uint8Array(length);
      copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
      return copy.buffer;
    },
    writable: true,
    configurable: true,
  });
}

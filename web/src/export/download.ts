/** Hands a text to the browser as a file to save. */
export function download(name: string, text: string, type: string): void {
  // Without the mark, Excel reads a CSV file in the system's legacy encoding.
  const mark = type === "text/csv" ? "\uFEFF" : "";
  const url = URL.createObjectURL(new Blob([mark, text], { type: `${type};charset=utf-8` }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  // Safari starts reading after the click has returned.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

import { strFromU8, unzipSync } from "fflate";
import { SaxesParser } from "saxes";

/** The file's parts, each of which must be well-formed XML. */
export function partsOf(bytes) {
  const parts = Object.entries(unzipSync(bytes)).map(([name, xml]) => [name, strFromU8(xml)]);
  for (const [, xml] of parts) new SaxesParser({ xmlns: true }).write(xml).close();
  return Object.fromEntries(parts);
}

/** The text, with a line for each paragraph. */
export const shownIn = (xml) =>
  xml
    .replace(/<w:br\/>|<\/w:p>/g, "\n")
    .replace(/<[^>]*>/g, "")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .trim();

import type { Relationship } from "../xml.js";
import type { Fields } from "./fields.js";
import type { Footnotes } from "./footnotes.js";
import type { Numbering } from "./numbering.js";
import type { Omissions } from "./omissions.js";
import type { Styles } from "./styles.js";

/** What is needed to read one part of a document: its body, its footnotes or its endnotes. */
export interface Part {
  styles: Styles;
  numbering: Numbering;
  footnotes: Footnotes;
  fields: Fields;
  omissions: Omissions;
  relationships: Map<string, Relationship>;
  /** Counts text against the limit on its size. */
  spend(characters: number): void;
}

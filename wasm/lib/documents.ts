/** A text with the name by which notes, prompts and evidence call it. */
export interface NamedDocument {
  /** Empty if the source has no name. */
  name: string;
  text: string;
  /** Where each page starts in `text`. A page without text starts where the next one does. */
  pages?: number[];
}

export type Document = string | NamedDocument;

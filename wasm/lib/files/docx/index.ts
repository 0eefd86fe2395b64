import type { Archive } from "../archive.js";
import type { Content } from "../content.js";
import type { Context } from "../options.js";
import { requireWithinLimit } from "../source.js";
import { eachElement, type Relationship, relatedEntry, relationshipsOf, visitXml } from "../xml.js";
import { unescaped } from "./escape.js";
import { Fields } from "./fields.js";
import { Footnotes, type NoteKind } from "./footnotes.js";
import { type Block, listText, markdownOf } from "./markdown.js";
import { Numbering } from "./numbering.js";
import { Omissions } from "./omissions.js";
import type { Part } from "./part.js";
import { Story } from "./story.js";
import { Styles } from "./styles.js";

function bodyBlocks(archive: Archive, entry: string, part: Part): Block[] {
  const story = new Story(part);
  let hasBody = false;
  visitXml(archive, entry, {
    open(element) {
      hasBody ||= element.name === "w:body";
      return story.open(element);
    },
    close: (element) => story.close(element),
  });
  if (!hasBody) throw archive.damaged(new Error(`${entry} has no body`));
  if (part.fields.isInCode) part.omissions.add("field");
  return story.finish();
}

function noteTexts(archive: Archive, entry: string | undefined, kind: NoteKind, body: Part): string[] {
  const labels = body.footnotes.labels[kind];
  const texts = new Map<string, string>();
  if (entry && labels.size > 0) {
    const relationships = relationshipsOf(archive, entry);
    eachElement(archive, entry, [`w:${kind}`], (note) => {
      const id = note.attributes["w:id"] ?? "";
      if (!labels.has(id)) return;
      texts.set(id, markdownOf(Story.read(note, { ...body, relationships, fields: new Fields(body.omissions) })));
    });
  }
  if (texts.size < labels.size) body.omissions.add("lostNote");
  return Array.from(labels, ([id, label]) => `[^${label}]: ${(texts.get(id) ?? "").replace(/\n(?=.)/g, "\n    ")}`);
}

function noteUnreadParts(archive: Archive, relationships: Map<string, Relationship>, omissions: Omissions): void {
  if (archive.names.some((name) => /^word\/(header|footer)/i.test(name))) omissions.add("header");
  for (const { type } of relationships.values()) {
    if (type === "header" || type === "footer") omissions.add("header");
    if (/^(chart|chartEx|diagramData|oleObject|package|control)$/.test(type)) omissions.add("object");
  }
}

/** The text that Word shows, as Markdown. */
export function docxContent(archive: Archive, context: Context): Content {
  const main = relatedEntry(archive, relationshipsOf(archive, ""), "officeDocument") ?? "word/document.xml";
  const relationships = relationshipsOf(archive, main);
  const entryOf = (type: string) =>
    relatedEntry(archive, relationships, type) ?? [`word/${type}.xml`].find((usual) => archive.has(usual));
  const omissions = new Omissions();
  const styles = new Styles(archive, entryOf("styles"));
  let size = 0;
  const part: Part = {
    styles,
    omissions,
    relationships,
    numbering: new Numbering(archive, entryOf("numbering"), styles, omissions),
    footnotes: new Footnotes(archive, entryOf("settings")),
    fields: new Fields(omissions),
    spend(characters) {
      size += characters;
      requireWithinLimit(size, context);
    },
  };
  const body = bodyBlocks(archive, main, part);
  const notes = [
    ...noteTexts(archive, entryOf("footnotes"), "footnote", part),
    ...noteTexts(archive, entryOf("endnotes"), "endnote", part),
  ];
  const text = [markdownOf(body), ...notes].join("\n\n");
  if (!text && omissions.has("image")) {
    throw context.failure("empty_file", "holds only images. Run text recognition (OCR) on them first");
  }
  if (!text && omissions.has("inserted")) {
    throw context.failure("unsupported_file", "only wraps a file in another format. Open it in Word and save it again");
  }
  noteUnreadParts(archive, relationships, omissions);
  omissions.report(context);
  return { text: () => text, data: () => [listText(body), ...notes.map(unescaped)].join("\n\n") };
}

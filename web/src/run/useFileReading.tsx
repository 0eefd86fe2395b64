import { useState } from "react";
import { messageOf } from "../attempt";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import type { Document } from "./draft";
import { type FileKind, readInto } from "./files";

/** Reads files one by one, so that a bad one is named and costs none of the others. */
export function useFileReading(kind: FileKind, onRead: (files: Document[]) => void) {
  const [reading, setReading] = useState<string>();
  const [messages, setMessages] = useState(new Map<string, "error" | "warning">());
  const [table, setTable] = useState<{ files: File[]; name: string; columns: string[] }>();

  async function read(files: File[], column?: number) {
    const texts: Document[] = [];
    const said: typeof messages = new Map();
    let unsettled: typeof table;
    for (const file of files) {
      const { name } = file;
      const named = (message: string) => (message.includes(name) ? message : `${name}: ${message}`);
      setReading(name);
      try {
        const content = await readInto(kind, file, column);
        if ("columns" in content) {
          unsettled = { files, name, columns: content.columns };
          continue;
        }
        texts.push({ name, text: content.text });
        for (const note of content.notes) said.set(named(note), "warning");
      } catch (error) {
        said.set(named(messageOf(error)), "error");
      }
    }
    setReading(undefined);
    setMessages(said);
    if (column === undefined) setTable(unsettled);
    if (texts.length > 0 && !unsettled) onRead(texts);
  }

  const report = (
    <>
      {table && (
        <Field label={`Column of ${table.name}`}>
          {(id) => (
            <select id={id} defaultValue="" onChange={(event) => read(table.files, Number(event.target.value))}>
              <option value="" disabled>
                Choose the column to read
              </option>
              {[...table.columns.entries()].map(([column, title]) => (
                <option key={column} value={column}>
                  {title}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      {reading && (
        <p className="hint" role="status">
          Reading {reading}…
        </p>
      )}
      {[...messages].map(([message, tone]) => (
        <Notice key={message} tone={tone}>
          {message}
        </Notice>
      ))}
    </>
  );
  return { read, report };
}

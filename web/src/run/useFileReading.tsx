import { useRef, useState } from "react";
import type { NamedDocument } from "thoughtgraph";
import { messageOf } from "../../../common/attempt";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";
import { FileChoice } from "./FileChoice";
import { type Choice, type FileKind, type Question, readInto, SUBJECTS } from "./files";
import { inFileWords } from "./form-words";
import { useHold } from "./holds";

/** More notes than this are folded away, so that they do not bury an error or the form. */
const MOST_OPEN_NOTES = 3;

interface Given {
  file: File;
  choice: Choice;
  /** Answered ones stay, so that the answer can be changed. */
  questions: Question[];
}

/** Another sheet has other columns. */
function withAnswer(given: Given, about: keyof Choice, index: number): Given {
  if (about !== "sheet") return { ...given, choice: { ...given.choice, [about]: index } };
  return { ...given, choice: { sheet: index }, questions: given.questions.filter((each) => each.about === about) };
}

/** Reads files one by one, so that a bad one is named and costs none of the others. */
export function useFileReading(kind: FileKind, onRead: (files: NamedDocument[]) => void) {
  const [reading, setReading] = useState<string>();
  const [messages, setMessages] = useState(new Map<string, "error" | "warning">());
  const [batch, setBatch] = useState<Given[]>([]);
  const [queued, setQueued] = useState(0);
  const turn = useRef(Promise.resolve());

  async function readBatch(files: Given[]) {
    const texts: NamedDocument[] = [];
    const said: typeof messages = new Map();
    const asked: Given[] = [];
    let isSettled = true;
    for (const [index, { file, choice, questions }] of files.entries()) {
      const { name } = file;
      const named = (message: string) => inFileWords(message, name);
      setReading(files.length > 1 ? `${name} (${index + 1} of ${files.length})` : name);
      const content = await readInto(kind, file, choice).catch(
        (error) => void said.set(named(messageOf(error)), "error"),
      );
      const question = content && "about" in content ? content : undefined;
      const others = questions.filter(({ about }) => about !== question?.about);
      asked.push({ file, choice, questions: question ? [...others, question] : others });
      isSettled &&= !question;
      if (!content || "about" in content) continue;
      texts.push({ name, text: content.text, pages: content.pages });
      for (const note of content.notes) said.set(named(note), "warning");
    }
    setReading(undefined);
    setMessages(said);
    setBatch(asked);
    if (texts.length > 0 && isSettled) onRead(texts);
  }

  /** In turn, so that a slow file cannot overwrite what was chosen after it. */
  function enqueue(files: Given[]) {
    setBatch(files);
    setQueued((count) => count + 1);
    turn.current = turn.current.then(() => readBatch(files)).finally(() => setQueued((count) => count - 1));
  }

  const read = (files: File[]) => enqueue(files.map((file) => ({ file, choice: {}, questions: [] })));

  const [unanswered] = batch.flatMap(({ file, choice, questions }) =>
    questions
      .filter(({ about }) => choice[about] === undefined)
      .map(({ about }) => `the ${SUBJECTS[about].toLowerCase()} of ${file.name}`),
  );
  useHold(
    queued > 0 ? "Wait until the files are read." : unanswered && `Choose ${unanswered}, or leave that file out.`,
  );

  const notices = (tone: "error" | "warning") =>
    [...messages]
      .filter(([, each]) => each === tone)
      .map(([message]) => (
        <Notice key={message} tone={tone}>
          {message}
        </Notice>
      ));
  const notes = notices("warning");

  const report = (
    <>
      {[...batch.entries()].flatMap(([at, given]) =>
        given.questions.map((question) => (
          <FileChoice
            key={`${at} ${question.about}`}
            fileName={given.file.name}
            question={question}
            value={given.choice[question.about]}
            onChange={(index) => enqueue(batch.with(at, withAnswer(given, question.about, index)))}
          />
        )),
      )}
      {unanswered && (
        <div className="row">
          <button type="button" className="link" onClick={() => setBatch([])}>
            Leave the file out
          </button>
        </div>
      )}
      {reading && (
        <p className="hint" role="status">
          Reading {reading}…
        </p>
      )}
      {notices("error")}
      {notes.length > MOST_OPEN_NOTES ? (
        <details>
          <summary>{plural(notes.length, "note")} on what was passed over or assumed</summary>
          <div className="stack">{notes}</div>
        </details>
      ) : (
        notes
      )}
    </>
  );
  return { read, report };
}

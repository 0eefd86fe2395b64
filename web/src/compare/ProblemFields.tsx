import { useRef, useState } from "react";
import { ThoughtGraphError } from "thoughtgraph";
import { messageOf } from "../../../common/attempt";
import { FileChoice } from "../run/FileChoice";
import { inFileWords } from "../run/form-words";
import { DropZone } from "../ui/DropZone";
import { Field } from "../ui/Field";
import { FileButton } from "../ui/FileButton";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";
import { Segmented } from "../ui/Segmented";
import { TextField } from "../ui/TextField";
import { COMPARED_TASKS, changeDraft, comparedTask, type Draft, type TaskName, taskOf } from "./draft";
import { readProblemFile } from "./problem-file";

function NumberField({ form, name, label }: { form: Draft; name: "count" | "size" | "seed"; label: string }) {
  return (
    <TextField
      label={label}
      inputMode="numeric"
      value={form[name]}
      onChange={(text) => changeDraft({ [name]: text })}
    />
  );
}

function FileFields({ form }: { form: Draft }) {
  const [error, setError] = useState<string>();
  const [workbook, setWorkbook] = useState<{ file: File; sheets: string[]; sheet?: number }>();
  /** A slow file must not overwrite one that was chosen after it. */
  const lastTurn = useRef(0);

  async function read(file: File, sheet?: number) {
    // At once, so that the last file cannot be run in the belief that it is this one.
    changeDraft({ file: undefined });
    setError(undefined);
    const turn = ++lastTurn.current;
    try {
      const problemFile = await readProblemFile(file, sheet);
      if (turn === lastTurn.current) changeDraft({ file: problemFile });
    } catch (fault) {
      if (turn !== lastTurn.current) return;
      if (fault instanceof ThoughtGraphError && fault.code === "ambiguous_sheet")
        setWorkbook({ file, sheets: await (await import("thoughtgraph/files")).readSheetNames(file) });
      else setError(inFileWords(messageOf(fault), file.name));
    }
  }

  function open([file]: File[]) {
    setWorkbook(undefined);
    if (file) void read(file);
  }

  return (
    <>
      <DropZone className="compare-file" onFiles={open}>
        {form.file ? (
          <p>
            <strong>{form.file.name}</strong>
            <br />
            {comparedTask(taskOf(form)).title}, {plural(form.file.problems.length, "row")}
          </p>
        ) : (
          <p className="hint">
            Drop a table with a problem in each row. The header tells the task, such as <code>numbers</code>, or{" "}
            <code>set1</code> and <code>set2</code>. The paper's files load as they are.
          </p>
        )}
        <FileButton accept=".xlsx,.csv,.tsv,.json,.txt" onFiles={open}>
          Choose a file
        </FileButton>
      </DropZone>
      {workbook && (
        <FileChoice
          fileName={workbook.file.name}
          question={{ about: "sheet", options: workbook.sheets }}
          value={workbook.sheet}
          onChange={(sheet) => {
            setWorkbook({ ...workbook, sheet });
            void read(workbook.file, sheet);
          }}
        />
      )}
      {error && <Notice tone="error">{error}</Notice>}
      {form.file?.notes.map((note) => (
        <Notice key={note} tone="warning">
          {note}
        </Notice>
      ))}
      {form.file && <NumberField form={form} name="count" label="Problems, from the top" />}
    </>
  );
}

export function ProblemFields({ form }: { form: Draft }) {
  return (
    <>
      <Segmented
        label="Problems come from"
        options={{ generated: "Generated", file: "Excel or CSV file" }}
        value={form.source}
        onChange={(source) => changeDraft({ source })}
      />
      {form.source === "file" ? (
        <FileFields form={form} />
      ) : (
        <>
          <Field label="Task">
            {(id) => (
              <select
                id={id}
                value={form.task}
                onChange={(event) => changeDraft({ task: event.target.value as TaskName })}
              >
                {COMPARED_TASKS.map(({ name, title }) => (
                  <option key={name} value={name}>
                    {title}
                  </option>
                ))}
              </select>
            )}
          </Field>
          <div className="compare-fields">
            <NumberField form={form} name="count" label="Problems" />
            <NumberField form={form} name="size" label={comparedTask(form.task).comparison.size} />
            <NumberField form={form} name="seed" label="Seed" />
          </div>
        </>
      )}
    </>
  );
}

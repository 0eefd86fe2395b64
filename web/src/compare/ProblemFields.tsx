import { useState } from "react";
import { problemsFromTable } from "thoughtgraph/compare";
import { messageOf } from "../attempt";
import { DropZone } from "../ui/DropZone";
import { Field } from "../ui/Field";
import { FileButton } from "../ui/FileButton";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";
import { Segmented } from "../ui/Segmented";
import { TextField } from "../ui/TextField";
import { COMPARED_TASKS, changeDraft, comparedTask, type Draft, type TaskName, taskOf } from "./draft";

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

  async function open([file]: File[]) {
    if (!file) return;
    try {
      const { readTable } = await import("thoughtgraph/files");
      changeDraft({ file: { name: file.name, problems: problemsFromTable(await readTable(file)) } });
      setError(undefined);
    } catch (fault) {
      setError(messageOf(fault));
    }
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
        <FileButton accept=".csv,.tsv,.json,.txt" onFiles={open}>
          Choose a file
        </FileButton>
      </DropZone>
      {error && <Notice tone="error">{error}</Notice>}
      {form.file && <NumberField form={form} name="count" label="Problems, from the top" />}
    </>
  );
}

export function ProblemFields({ form }: { form: Draft }) {
  return (
    <>
      <Segmented
        label="Problems come from"
        options={{ generated: "Generated", file: "CSV file" }}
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

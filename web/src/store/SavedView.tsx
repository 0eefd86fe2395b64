import { useCallback, useEffect, useState } from "react";
import type { ThoughtGraph } from "thoughtgraph";
import { messageOf } from "../attempt";
import { newRecord, Session } from "../run/session";
import { mayLeaveRun, openSession, showStage, stage, stageSavedRun } from "../run/stage";
import { DropZone } from "../ui/DropZone";
import { FileButton } from "../ui/FileButton";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";
import { exportRun, readRunFile } from "./run-file";
import { deleteRun, getRun, listRuns, type RunRecord } from "./runs";
import "./saved.css";

const STATUSES = { done: ["Done", "good"], incomplete: ["Incomplete", "warning"], waiting: ["Unfinished", ""] };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export default function SavedView({ tg }: { tg: ThoughtGraph }) {
  const [records, setRecords] = useState<RunRecord[]>();
  const [failure, setFailure] = useState<string>();

  /** Does something to the store, then lists it afresh. */
  const perform = useCallback(async (what: string, act?: () => Promise<unknown>) => {
    try {
      setFailure(undefined);
      await openSession()?.flush();
      await act?.();
    } catch (error) {
      setFailure(`${what}. ${messageOf(error)}`);
    }
    await listRuns().then(setRecords, (error) =>
      setFailure((first) => first ?? `This browser does not let the page save runs. ${messageOf(error)}`),
    );
  }, []);

  useEffect(() => void perform("The runs could not be listed"), [perform]);

  function show(what: string, put: () => Promise<void>, id?: string) {
    const isOpen = id !== undefined && openSession()?.snapshot().record.id === id;
    if (!isOpen && !mayLeaveRun()) return;
    void perform(what, async () => {
      await put();
      showStage();
    });
  }

  function importFile([file, ...others]: File[]) {
    if (others.length > 0) return setFailure("Import one file at a time.");
    if (!file) return;
    show(`${file.name} could not be opened`, async () => {
      const read = await readRunFile(tg, file);
      await stage(
        "run" in read ? { session: new Session(read.run, newRecord(read.labels)) } : { ...read, name: file.name },
      );
    });
  }

  function remove({ id, title }: RunRecord) {
    if (!confirm(`Delete “${title}” and its replies?`)) return;
    void perform("The run could not be deleted", async () => {
      if (openSession()?.snapshot().record.id === id) await stage(undefined);
      await deleteRun(id);
    });
  }

  return (
    <DropZone className="saved stack" onFiles={importFile}>
      <div className="row spread">
        <div>
          <h2>Saved runs</h2>
          <p className="hint">Kept in this browser only. Export a run to keep it elsewhere.</p>
        </div>
        <FileButton accept=".json,application/json" onFiles={importFile}>
          Import a run or graph
        </FileButton>
      </div>
      {failure && <Notice tone="error">{failure}</Notice>}
      {records?.length === 0 && (
        <div className="sheet">
          <p className="empty">
            <strong>No runs yet</strong>
            Each run is saved here as it goes. You can also drop an exported run here, or a graph that the paper's code
            saved.
          </p>
        </div>
      )}
      {records && records.length > 0 && (
        <ul className="sheet">
          {records.map((record) => {
            const { id, title, status, replies, simulated, updatedAt } = record;
            const [statusText, tone] = STATUSES[status] ?? [status, ""];
            return (
              <li key={id}>
                <div>
                  <div className="row">
                    <strong>{title}</strong>
                    <span className={`badge ${tone}`}>{statusText}</span>
                    {simulated && <span className="badge warning">Simulated</span>}
                  </div>
                  <p className="hint">
                    {plural(replies, "reply", "replies")} · {WHEN.format(updatedAt)}
                  </p>
                </div>
                <div className="row">
                  <button
                    type="button"
                    aria-label={`Open ${title}`}
                    onClick={() => show("The run could not be opened", () => stageSavedRun(tg, id), id)}
                  >
                    Open
                  </button>
                  <button
                    type="button"
                    aria-label={`Export ${title}`}
                    onClick={() =>
                      perform("The run could not be exported", async () => exportRun(record, (await getRun(id)).text))
                    }
                  >
                    Export
                  </button>
                  <button type="button" aria-label={`Delete ${title}`} onClick={() => remove(record)}>
                    Delete
                  </button>
                </div>
              </li>
            );
          })}
        </ul>
      )}
    </DropZone>
  );
}

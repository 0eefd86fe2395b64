import { useCallback, useEffect, useRef, useState } from "react";
import type { ThoughtGraph } from "thoughtgraph";
import { messageOf } from "../../../common/attempt";
import { onNotice } from "../journal/notices";
import { nextBudget } from "../run/next-budget";
import { Session } from "../run/session";
import { isOpen, mayLeaveRun, openSession, showStage, stage, stageGraphFile, stageSavedRun } from "../run/stage";
import { DropZone } from "../ui/DropZone";
import { FileButton } from "../ui/FileButton";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";
import { downloadFile, fileOfSavedRun } from "./export-run";
import { isReferenceGraph, textOfFile } from "./run-file";
import { deleteRun, listRuns, type SavedRun } from "./runs";
import "./saved.css";

const STATUSES = { done: ["Done", "good"], incomplete: ["Incomplete", "warning"], waiting: ["Unfinished", ""] };
/** How soon the list shows what a run, here or in another tab, has stored. */
const RELIST_MS = 300;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export default function SavedView({ tg }: { tg: ThoughtGraph }) {
  const [records, setRecords] = useState<SavedRun[]>();
  const [failure, setFailure] = useState<string>();

  const [isOpening, setIsOpening] = useState(false);
  const listings = useRef(0);

  const list = useCallback(async () => {
    const listing = ++listings.current;
    try {
      const runs = await listRuns();
      if (listing === listings.current) setRecords(runs);
    } catch (error) {
      setFailure((first) => first ?? `This browser does not let the page save runs. ${messageOf(error)}`);
    }
  }, []);

  useEffect(() => {
    void list();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = onNotice(undefined, () => {
      timer ??= setTimeout(() => {
        timer = undefined;
        void list();
      }, RELIST_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [list]);

  /** Does something to the store, then lists it afresh. */
  async function perform(what: string, act: () => Promise<unknown>) {
    setFailure(undefined);
    await act().catch((error) => setFailure(`${what}. ${messageOf(error)}`));
    await list();
  }

  function show(what: string, put: () => Promise<void>, id?: string) {
    if (isOpening || !((id !== undefined && isOpen(id)) || mayLeaveRun())) return;
    setIsOpening(true);
    void perform(what, () => put().then(showStage)).then(() => setIsOpening(false));
  }

  function importFile([file, ...others]: File[]) {
    if (others.length > 0) return setFailure("Import one file at a time.");
    if (!file) return;
    show(`${file.name} could not be opened`, async () => {
      const { name } = file;
      const text = await textOfFile(file);
      if (isReferenceGraph(text)) await stageGraphFile(tg, { name, text });
      else await stage({ session: await Session.open({ text, name, budget: nextBudget() }) });
    });
  }

  function exportRun(run: SavedRun) {
    // The open run may hold replies that could not be stored.
    const file = (isOpen(run.id) && openSession()?.toFile()) || fileOfSavedRun(run);
    void perform("The run could not be exported", () => file.then(downloadFile));
  }

  function remove({ id, about: { title } }: SavedRun) {
    if (!confirm(`Delete “${title}” and its replies?`)) return;
    void perform("The run could not be deleted", async () => {
      if (isOpen(id)) await stage(undefined);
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
        <FileButton accept=".json,.jsonl,application/json" onFiles={importFile}>
          Import a run or graph
        </FileButton>
      </div>
      {isOpening && (
        <p className="hint" role="status">
          Opening…
        </p>
      )}
      {failure && <Notice tone="error">{failure}</Notice>}
      {records?.length === 0 && (
        <div className="sheet">
          <p className="empty">
            <strong>No runs yet</strong>
            Each run is saved here as it goes. You can also drop an exported run here, a journal, or a graph that the
            paper's code saved.
          </p>
        </div>
      )}
      {records && records.length > 0 && (
        <ul className="sheet">
          {records.map((record) => {
            const { id, updatedAt } = record;
            const { title, status, replies, simulated } = record.about;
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
                    onClick={() => show("The run could not be opened", () => stageSavedRun(id), id)}
                  >
                    Open
                  </button>
                  <button type="button" aria-label={`Export ${title}`} onClick={() => exportRun(record)}>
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

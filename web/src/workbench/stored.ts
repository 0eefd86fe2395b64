// The workbench across a reload.
import type { Reading } from "thoughtgraph";
import { attempt } from "../../../common/attempt";
import { recall, remember } from "../store/tab";
import { type Bench, replyKey } from "./bench";
import { TASKS, type TaskId } from "./tasks";

export interface Work {
  taskId: TaskId;
  reading: Reading;
  benches: Partial<Record<TaskId, Bench>>;
}

const KEY = "workbench.1";

/** A damaged value would otherwise break the view again after each reload. */
function isSound(work: Work): boolean {
  const opens = (bench: Bench) =>
    replyKey(bench) && Array.isArray(bench.removals) && Object.values(bench.replies).every(Array.isArray);
  const checked = attempt(() => work.taskId in TASKS && Object.values(work.benches).every(opens));
  return checked.ok && checked.value;
}

export function storedWork(): Work {
  const work = recall<Work>(KEY);
  return work && isSound(work) ? work : { taskId: "keyword_counting", reading: "tolerant", benches: {} };
}

/** Says whether the browser took it. */
export function storeWork(work: Work): boolean {
  return remember(KEY, work);
}

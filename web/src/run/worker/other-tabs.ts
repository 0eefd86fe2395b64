import { whenFree } from "../../journal/lock";
import { notify, onNotice } from "../../journal/notices";
import type { Progress } from "../state";

interface Owner {
  /** What this tab's model is doing. */
  progress(): Progress;
  onProgress(): void;
  onChanged(): void;
  onDeleted(): void;
  /** `now`: without waiting for the replies under way. */
  onWanted(now: boolean): void;
}

/** Tells the other tabs that have a run open what this one is doing, and hears the same from them. */
export class OtherTabs {
  /** Of the tab in which a model is at work on the run, if it is another. */
  progress: Progress | undefined;
  #isWatching = false;
  #told: Progress["phase"] = "idle";

  /** `savedId` differs from the journal's only for a run of the first release that had no room to move. */
  constructor(
    private readonly id: string,
    savedId: () => string,
    private readonly owner: Owner,
  ) {
    onNotice(undefined, (notice, about) => {
      if (about !== id && about !== savedId()) return;
      if (notice.type === "changed") owner.onChanged();
      else if (notice.type === "deleted") owner.onDeleted();
      else if (notice.type === "wanted") owner.onWanted(notice.now === true);
      else if (notice.type === "following") this.tell();
      else if (notice.type === "progress") this.#hear(notice.progress as Progress);
    });
    notify(id, { type: "following" });
  }

  tell(): void {
    const progress = this.owner.progress();
    if (progress.phase !== "idle" || this.#told !== "idle") notify(this.id, { type: "progress", progress });
    this.#told = progress.phase;
  }

  /** Has the tab that is handing over give up its replies under way. */
  hurry(): void {
    notify(this.id, { type: "wanted", now: true });
  }

  #hear(progress: Progress | undefined): void {
    this.progress = progress?.phase === "idle" ? undefined : progress;
    this.owner.onProgress();
    if (!this.progress || this.#isWatching) return;
    // A tab that closes says nothing, but its lock is freed.
    this.#isWatching = true;
    void whenFree(this.id, new AbortController().signal).then(() => {
      this.#isWatching = false;
      this.#hear(undefined);
      this.owner.onChanged();
      // A third tab may have it by now.
      notify(this.id, { type: "following" });
    });
  }
}

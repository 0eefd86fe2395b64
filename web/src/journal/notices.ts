// What tabs, and their workers, tell each other about a journal.

export type Notice =
  /** It has more lines, or another `about`. */
  | { type: "changed" }
  | { type: "deleted" }
  /** Another tab wants to write. The writer should pause, store the replies under way, and close the journal. */
  | { type: "wanted" /** It is to give those replies up. */; now?: boolean }
  /** A tab has begun to follow, and would like a `progress`. */
  | { type: "following" }
  /** What the writer is doing, in whatever shape its followers expect. */
  | { type: "progress"; progress: unknown }
  /** In place of Web Locks: a question to the writer, and its answer. */
  | { type: "held?" }
  | { type: "held" };

type Listener = (notice: Notice, id: string) => void;

const channel = new BroadcastChannel("thoughtgraph-journals");

/** Reaches every page and worker but this one. */
export function notify(id: string, notice: Notice): void {
  channel.postMessage({ id, notice });
}

/** Listens to one journal, or with no id to all. Gives the function that stops it. */
export function onNotice(id: string | undefined, listener: Listener): () => void {
  const hear = ({ data }: MessageEvent<{ id: string; notice: Notice }>) => {
    if (id === undefined || id === data.id) listener(data.notice, data.id);
  };
  channel.addEventListener("message", hear);
  return () => channel.removeEventListener("message", hear);
}

import { type ComponentType, lazy, useEffect, useState, useSyncExternalStore } from "react";
import { load, type ThoughtGraph } from "thoughtgraph";
import { type Attempt, messageOf } from "../../common/attempt";
import { RunView } from "./run/RunView";
import { restoreStage, stage } from "./run/stage";
import { SHARE_PREFIX } from "./share/link";
import { learnTasks } from "./tasks";
import { Boundary } from "./ui/Boundary";
import { Notice } from "./ui/Notice";

interface View {
  hash: string;
  title: string;
  Component: ComponentType<{ tg: ThoughtGraph }>;
  /** It starts afresh on each visit. The others stay alive behind the one that is shown. */
  fresh?: boolean;
}

const VIEWS: [View, ...View[]] = [
  { hash: "#run", title: "Run", Component: RunView },
  { hash: "#compare", title: "Compare", Component: lazy(() => import("./compare/CompareView")) },
  { hash: "#saved", title: "Saved", Component: lazy(() => import("./store/SavedView")), fresh: true },
  {
    hash: "#workbench",
    title: "Workbench",
    Component: lazy(async () => ({ default: (await import("./workbench/Workbench")).Workbench })),
  },
];

function onHashChange(notify: () => void): () => void {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

/** Loads the library, and opens what this tab had open before a reload. */
async function boot(): Promise<ThoughtGraph> {
  const isShared = location.hash.startsWith(SHARE_PREFIX);
  const tg = await load();
  learnTasks(tg);
  await (isShared ? stage(undefined) : restoreStage(tg));
  return tg;
}

const booted: Promise<Attempt<ThoughtGraph>> = boot().then(
  (value) => ({ ok: true, value }),
  (error: unknown) => ({ ok: false, message: messageOf(error) }),
);

export function App() {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  const active = VIEWS.find((view) => view.hash === hash) ?? VIEWS[0];
  const [visited, setVisited] = useState<View[]>([]);
  if (!visited.includes(active)) setVisited([...visited, active]);
  const [core, setCore] = useState<Attempt<ThoughtGraph>>();

  useEffect(() => void booted.then(setCore), []);

  return (
    <div className="app">
      <header className="app-header">
        <h1 className="brand">
          <img src="./icon.svg" alt="" width={24} height={24} />
          <span>thoughtgraph</span>
        </h1>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a key={view.hash} href={view.hash} aria-current={view === active ? "page" : undefined}>
              {view.title}
            </a>
          ))}
        </nav>
        <p className="tagline">Graph of Thoughts, running in your browser</p>
      </header>
      <main>
        {core?.ok ? (
          VIEWS.filter((view) => view === active || (visited.includes(view) && !view.fresh)).map((view) => (
            <div key={view.hash} className="view" hidden={view !== active}>
              <Boundary>
                <view.Component tg={core.value} />
              </Boundary>
            </div>
          ))
        ) : (
          <div className="app-status">
            {core ? (
              <Notice tone="error">thoughtgraph could not start: {core.message}</Notice>
            ) : (
              <p role="status">Loading…</p>
            )}
          </div>
        )}
      </main>
      {import.meta.env.PROD && (
        <footer className="licences">
          <a href="./licenses.md" target="_blank" rel="noreferrer">
            Licences
          </a>
        </footer>
      )}
    </div>
  );
}

import { type ComponentType, useEffect, useState, useSyncExternalStore } from "react";
import { load, type ThoughtGraph } from "thoughtgraph";
import { type Attempt, messageOf } from "./attempt";
import { Notice } from "./ui/Notice";
import { Workbench } from "./workbench/Workbench";

interface View {
  hash: string;
  title: string;
  Component: ComponentType<{ tg: ThoughtGraph }>;
}

const VIEWS: [View, ...View[]] = [{ hash: "#workbench", title: "Workbench", Component: Workbench }];

function onHashChange(notify: () => void): () => void {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

export function App() {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  const active = VIEWS.find((view) => view.hash === hash) ?? VIEWS[0];
  const [core, setCore] = useState<Attempt<ThoughtGraph>>();

  useEffect(() => {
    load().then(
      (value) => setCore({ ok: true, value }),
      (error: unknown) => setCore({ ok: false, message: messageOf(error) }),
    );
  }, []);

  return (
    <div className="app">
      <header className="app-header">
        <h1 className="brand">
          <img src="./icon.svg" alt="" width={24} height={24} />
          thoughtgraph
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
          <active.Component tg={core.value} />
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
    </div>
  );
}

import { useEffect, useRef, useState } from "react";
import { messageOf } from "../../../common/attempt";
import { useObservable } from "../observable";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";
import { TextField } from "../ui/TextField";
import { type BrowserModel, browserModel, loadBrowserModel, unloadBrowserModel } from "./browser";
import { HUB_MODELS } from "./hub";
import { changeSettings, settings } from "./settings";

const megabytes = (bytes: number) => Math.round(bytes / 1e6).toLocaleString("en");
const nameOf = (path: string) => path.replace(/\?.*/, "").replace(/^.*\/|\.gguf$/g, "");

function ActiveModel({ state }: { state: Exclude<BrowserModel, { phase: "idle" }> }) {
  const known = state.phase === "downloading" && state.total > 0 ? state.loaded / state.total : undefined;
  return (
    <div className="model-card">
      <div className="row spread">
        <strong>{state.name}</strong>
        <button type="button" onClick={unloadBrowserModel}>
          {state.phase === "ready" ? "Unload" : "Cancel"}
        </button>
      </div>
      {state.phase !== "ready" && <progress aria-label="Loading the model" value={known} />}
      <p className="hint">
        <span role="status">{{ downloading: "Downloading", starting: "Starting…", ready: "Ready" }[state.phase]}</span>
        {state.phase === "downloading" &&
          `: ${megabytes(state.loaded)}${state.total ? ` of ${megabytes(state.total)}` : ""} MB`}
        {state.phase === "ready" &&
          `, with ${plural(state.threads, "thread")} and a context of ${plural(state.contextTokens, "token")}.`}
      </p>
      {state.phase === "ready" && !crossOriginIsolated && (
        <p className="hint">
          This host allows one thread. <code>npx thoughtgraph</code> serves the page with more.
        </p>
      )}
    </div>
  );
}

function SourceFields({ error }: { error?: string }) {
  const { source, ggufURL } = useObservable(settings);
  const [deletion, setDeletion] = useState("");
  const isOwn = source === "url" || source === "file";
  const hub = isOwn ? undefined : (HUB_MODELS.find(({ url }) => url === source) ?? HUB_MODELS[0]);
  const url = hub?.url ?? ggufURL.trim();

  function deleteDownloads() {
    import("./wllama")
      .then((runtime) => runtime.deleteDownloads())
      .then(
        () => setDeletion("The downloads are deleted."),
        (fault: unknown) => setDeletion(messageOf(fault)),
      );
  }

  return (
    <>
      <Field label="Model source">
        {(id) => (
          <select
            id={id}
            value={hub?.url ?? source}
            onChange={(event) => changeSettings({ source: event.target.value })}
          >
            <optgroup label="Hugging Face">
              {HUB_MODELS.map((each) => (
                <option key={each.url} value={each.url}>
                  {each.name} ({each.size})
                </option>
              ))}
            </optgroup>
            <option value="url">A GGUF file at a URL</option>
            <option value="file">A GGUF file on this device</option>
          </select>
        )}
      </Field>
      {source === "url" && (
        <TextField
          label="GGUF URL"
          type="url"
          placeholder="https://…/model.gguf"
          value={ggufURL}
          onChange={(text) => changeSettings({ ggufURL: text })}
        />
      )}
      {source === "file" ? (
        <Field label="GGUF file">
          {(id) => (
            <input
              id={id}
              type="file"
              accept=".gguf"
              multiple
              onChange={({ target }) => {
                const parts = [...(target.files ?? [])].sort((a, b) => a.name.localeCompare(b.name));
                if (parts[0]) void loadBrowserModel(nameOf(parts[0].name), parts);
              }}
            />
          )}
        </Field>
      ) : (
        <div className="row spread">
          <button type="button" disabled={!url} onClick={() => loadBrowserModel(hub?.name ?? nameOf(url), url)}>
            Download and load
          </button>
          <button type="button" className="quiet" onClick={deleteDownloads}>
            Delete downloads
          </button>
        </div>
      )}
      {error && <Notice tone="error">{error}</Notice>}
      <p className="hint" aria-live="polite">
        {deletion || hub?.about}{" "}
        {source === "file"
          ? "Pick an instruction-tuned model under 2 GB, or all parts of a split one."
          : "It is downloaded once and kept in this browser."}{" "}
        Prompts stay on this device.
      </p>
    </>
  );
}

export function BrowserFields() {
  const state = useObservable(browserModel);
  const isIdle = state.phase === "idle";
  const box = useRef<HTMLDivElement>(null);
  const wasIdle = useRef(isIdle);

  // The control that had the focus has just been replaced.
  useEffect(() => {
    if (wasIdle.current !== isIdle && document.activeElement === document.body) {
      box.current?.querySelector<HTMLElement>("select, button")?.focus({ preventScroll: true });
    }
    wasIdle.current = isIdle;
  }, [isIdle]);

  return (
    <div ref={box} className="stack">
      {isIdle ? <SourceFields error={state.error} /> : <ActiveModel state={state} />}
    </div>
  );
}

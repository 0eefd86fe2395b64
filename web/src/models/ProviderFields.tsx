import { useEffect, useState } from "react";
import type { Provider } from "thoughtgraph/models";
import { type Attempt, messageOf } from "../../../common/attempt";
import { useObservable } from "../observable";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";
import { TextField } from "../ui/TextField";
import { useModelChoice } from "./choice";
import { learnContext, useToldContext } from "./context";
import { endpointOf, forgetKeys, keyFor, keys, setKey } from "./keys";
import { defaultConcurrency, testConnection } from "./provider";
import { changeForm, changeSettings, chosenProvider, PRESETS, type ProviderForm, settings } from "./settings";

function KeyFields({ baseURL, needsKey }: { baseURL: string; needsKey: boolean }) {
  const known = useObservable(keys);
  const key = keyFor(baseURL, known);
  const keptCount = [...known.values()].filter(({ kept, text }) => kept && text).length;
  // An edit of the URL empties the box, which needs a word.
  const [keyedURL, setKeyedURL] = useState<string>();
  if (key.text && keyedURL !== baseURL) setKeyedURL(baseURL);
  const leftBehind = keyedURL !== undefined && !key.text && keyFor(keyedURL, known).text;
  return (
    <div className="field">
      <TextField
        label="API key"
        type="password"
        disabled={!baseURL.trim()}
        placeholder={needsKey ? "" : "If the server needs one"}
        value={key.text}
        onChange={(text) => setKey(baseURL, { ...key, text })}
      />
      {leftBehind && (
        <Notice tone="info">
          The key that you entered is for {endpointOf(keyedURL)}, and is not sent to another URL.{" "}
          <button
            type="button"
            disabled={!baseURL.trim()}
            onClick={() => setKey(baseURL, { ...key, text: leftBehind })}
          >
            Use it for this URL
          </button>
        </Notice>
      )}
      <div className="row spread">
        <label className="row hint">
          <input
            type="checkbox"
            disabled={!baseURL.trim()}
            checked={key.kept}
            onChange={(event) => setKey(baseURL, { ...key, kept: event.target.checked })}
          />
          Keep the key in this browser
        </label>
        {keptCount > 0 && (
          <button type="button" className="quiet" onClick={forgetKeys}>
            Forget {plural(keptCount, "kept key")}
          </button>
        )}
      </div>
      <p className="hint">
        It goes only to the URL above
        {key.kept ? ", and is stored unencrypted." : ", and is gone when you leave the page."}
      </p>
    </div>
  );
}

/** The button is often the last thing in sight. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

function ConnectionTest({ preset, form }: { preset: Provider; form: ProviderForm }) {
  const choice = useModelChoice();
  const { model, whyNotReady } = choice;
  const [test, setTest] = useState<{ controller: AbortController; outcome?: Attempt<string> }>();
  const isTesting = test !== undefined && !test.outcome;

  // biome-ignore lint/correctness/useExhaustiveDependencies: a test says nothing of other settings
  useEffect(() => setTest(undefined), [model]);
  useEffect(() => () => test?.controller.abort(), [test]);

  async function run() {
    const controller = new AbortController();
    setTest({ controller });
    const outcome = await testConnection(preset, form, keyFor(form.baseURL).text, controller.signal).then(
      (value): Attempt<string> => ({ ok: true, value }),
      (error: unknown): Attempt<string> => ({ ok: false, message: messageOf(error) }),
    );
    if (outcome.ok) await learnContext(choice, controller.signal);
    if (!controller.signal.aborted) setTest({ controller, outcome });
  }

  return (
    <>
      <div className="row">
        <button type="button" disabled={!model} onClick={isTesting ? () => setTest(undefined) : run}>
          {isTesting ? "Stop the test" : "Test connection"}
        </button>
        <span className={test?.outcome?.ok ? "hint model-connected" : "hint"} role="status">
          {whyNotReady ?? (isTesting ? "Waiting for a reply…" : test?.outcome?.ok && test.outcome.value)}
        </span>
      </div>
      {test?.outcome?.ok === false && (
        <div ref={reveal}>
          <Notice tone="error">{test.outcome.message}</Notice>
        </div>
      )}
    </>
  );
}

export function ProviderFields() {
  const { preset, form } = chosenProvider(useObservable(settings));
  const toldContext = useToldContext(useModelChoice());
  const bound = (name: keyof ProviderForm) => ({
    value: form[name],
    onChange: (text: string) => changeForm({ [name]: text }),
  });
  return (
    <>
      <div className="model-grid">
        <Field label="Service">
          {(id) => (
            <select id={id} value={preset.name} onChange={(event) => changeSettings({ preset: event.target.value })}>
              {PRESETS.map(({ name, label }) => (
                <option key={name} value={name}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </Field>
        <TextField label="Model name" {...bound("model")} />
      </div>
      <div className="field">
        <TextField
          label="URL"
          type="url"
          placeholder={preset.baseURL || "http://localhost:8080/v1"}
          {...bound("baseURL")}
        />
        {!preset.needsKey && <p className="hint">{preset.cors}</p>}
      </div>
      <KeyFields key={preset.name} baseURL={form.baseURL} needsKey={preset.needsKey} />
      <details>
        <summary>Temperature, limits and prices</summary>
        <div className="model-grid">
          <TextField label="Temperature" inputMode="decimal" placeholder="Not sent" {...bound("temperature")} />
          <TextField
            label="Requests at once"
            inputMode="numeric"
            placeholder={`${defaultConcurrency(preset)}`}
            {...bound("concurrency")}
          />
          <TextField label="Input, $ for 1M tokens" inputMode="decimal" {...bound("promptPrice")} />
          <TextField label="Output, $ for 1M tokens" inputMode="decimal" {...bound("completionPrice")} />
          <TextField
            label="Context, in tokens"
            inputMode="numeric"
            placeholder={toldContext ? `${toldContext}` : "Ask the server"}
            {...bound("contextTokens")}
          />
        </div>
      </details>
      <ConnectionTest preset={preset} form={form} />
    </>
  );
}

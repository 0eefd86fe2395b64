import { builtInTask, offeredMethods } from "../tasks";
import { Field } from "../ui/Field";
import { Menu } from "../ui/Menu";
import { Segmented } from "../ui/Segmented";
import { type BenchProps, loadExample, methodOf, setMethod } from "./bench";
import { STEP_TITLES } from "./steps";
import { TASKS, type TaskId } from "./tasks";

/** These have steps of their own, which the five methods of a prompter do not reach. */
const BEYOND_ONE_STEP = ["auto", "verbatim"];

interface Props extends BenchProps {
  taskId: TaskId;
  onTask(taskId: TaskId): void;
}

export function Toolbar({ task, bench, update, taskId, onTask }: Props) {
  const method = methodOf(bench);
  const methods = offeredMethods(builtInTask(taskId)).filter(({ name }) => !BEYOND_ONE_STEP.includes(name));
  return (
    <div className="toolbar">
      <Field label="Task">
        {(id) => (
          <select id={id} value={taskId} onChange={(event) => onTask(event.target.value as TaskId)}>
            {(Object.keys(TASKS) as TaskId[]).map((value) => (
              <option key={value} value={value}>
                {builtInTask(value).title}
              </option>
            ))}
          </select>
        )}
      </Field>
      <Field label="Method">
        {(id) => (
          <select id={id} value={method} onChange={({ target: { value } }) => update((now) => setMethod(now, value))}>
            {!methods.some(({ name }) => name === method) && <option value={method}>{method}</option>}
            {methods.map(({ name, title }) => (
              <option key={name} value={name}>
                {name} · {title.toLowerCase()}
              </option>
            ))}
          </select>
        )}
      </Field>
      <Segmented
        label="Step"
        showLabel
        options={STEP_TITLES}
        value={bench.step}
        onChange={(step) => update((now) => ({ ...now, step }))}
      />
      <div className="examples">
        <Menu
          label="Load an example"
          items={Object.fromEntries(
            task.examples.map((example) => [example.title, () => update((now) => loadExample(now, task, example))]),
          )}
        />
      </div>
    </div>
  );
}

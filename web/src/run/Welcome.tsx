import { builtInTasks } from "../tasks";

const PARTS = [30, 70, 110, 150];

/** One input, split in four and merged in pairs. */
function Sketch() {
  const edge = (x: number, from: number, to: number) =>
    `M${x} ${from}C${x + 50} ${from} ${x + 30} ${to} ${x + 80} ${to}`;
  const node = (x: number, y: number, className?: string) => (
    <rect key={`${x} ${y}`} x={x} y={y - 12} width={56} height={24} rx={7} className={className} />
  );
  return (
    <svg className="sketch" viewBox="0 10 468 160" aria-hidden="true">
      <path d={PARTS.map((y) => edge(58, 90, y) + edge(194, y, y < 90 ? 50 : 130)).join("")} />
      <path d={edge(330, 50, 90) + edge(330, 130, 90)} />
      {node(2, 90)}
      {PARTS.map((y) => node(138, y))}
      {[50, 130].map((y) => node(274, y))}
      {node(410, 90, "last")}
    </svg>
  );
}

/** The answers that are tables of the user's own material. */
const TABLES = ["table", "labels", "ranking", "counts"];

export function Welcome({ onDemo, onMerge, onTask }: { onDemo(): void; onMerge(): void; onTask(name: string): void }) {
  const others = TABLES.flatMap((kind) => builtInTasks().filter(({ answer }) => answer === kind));
  return (
    <div className="welcome">
      <Sketch />
      <h2>Split a big job, check each part, merge the best</h2>
      <p className="lead">
        Graph of Thoughts gets a language model through work that is too large for one prompt. You see every prompt and
        reply, and you are told when something was lost.
      </p>
      <div className="row">
        <button type="button" className="primary large" onClick={onDemo}>
          Watch a demo
        </button>
        <button type="button" className="large" onClick={onMerge}>
          Merge your documents
        </button>
      </div>
      <div className="row">
        {others.map(({ name, title, purpose }) => (
          <button key={name} type="button" title={purpose} onClick={() => onTask(name)}>
            {title}
          </button>
        ))}
      </div>
      <p className="hint">
        The demo uses a simulated model. For real work, paste replies from any chat window or connect a model. There is
        no account, and your input goes only to the model that you choose.
      </p>
    </div>
  );
}

// A comparison in the browser's storage. Its stored journal has the problems in its first line, since they are too
// large for the `about` that each append rewrites. The library's own lines follow.
import type { Journal } from "thoughtgraph";
import { type CompareOptions, type CompareProblem, type Comparison, compare } from "thoughtgraph/compare";
import { messageOf } from "../../../../common/attempt";
import { changeAbout, readJournal } from "../../journal/database";
import { StoredJournal } from "../../journal/journals";
import type { About, Experiment, Table } from "../state";

export const tableOf = ({ status, rows, summary }: Comparison): Table => ({ status, rows, summary });

function journalIn(lines: string[]): Journal {
  return {
    open: async () => [...lines],
    async append(more) {
      for (const line of more) lines.push(line);
    },
  };
}

export class KeptComparison {
  readonly problems: CompareProblem[];
  about: About;
  /** The `saved` text of a comparison with replies that the journal lacks. The next call of `compare` moves them in. */
  unstored: string | undefined;
  /** Why an append has failed. */
  fault: string | undefined;
  /** Whether the journal has been made. */
  isStored = false;
  /** Whether this tab is the journal's writer. */
  isHeld = false;

  /** With `memory`, the lines go there, for a browser that has no storage. */
  constructor(
    readonly id: string,
    { problems, ...about }: Experiment,
    readonly memory?: string[],
  ) {
    this.problems = problems;
    this.about = about;
  }

  static async read(id: string): Promise<KeptComparison | undefined> {
    const stored = await readJournal<About>(id);
    if (!stored) return undefined;
    const { problems } = JSON.parse(stored.lines[0] ?? "");
    return Object.assign(new KeptComparison(id, { ...stored.head.about, problems }), { isStored: true });
  }

  /** The options that give `compare` this comparison. */
  get options(): Pick<CompareOptions, "problems" | "methods" | "saved"> {
    return { problems: this.problems, methods: this.about.methods, saved: this.unstored };
  }

  /** Takes no lock, and writes nothing. */
  async readTable(): Promise<Table> {
    const lines = this.memory ?? (await readJournal(this.id))?.lines.slice(1) ?? [];
    return this.#withoutAsking(journalIn([...lines]));
  }

  /** Makes the journal if it is not there, and adds what is unstored. */
  async store(): Promise<Table> {
    const table = await this.#withoutAsking(this.journal());
    this.unstored = undefined;
    return table;
  }

  async change(change: Partial<About>): Promise<void> {
    if (this.isStored) await changeAbout<About>(this.id, (about) => ({ ...about, ...change }));
    this.about = { ...this.about, ...change };
  }

  /** With `takeOver`, it opens when any other tab has handed it over. */
  journal(takeOver?: AbortSignal): Journal {
    if (this.memory) return journalIn(this.memory);
    const create = this.isStored ? undefined : { kind: "comparison" as const, about: this.about };
    const stored = new StoredJournal(this.id, { create, takeOver });
    return {
      open: async () => {
        const lines = await stored.open();
        this.isHeld = true;
        this.isStored = lines.length > 0;
        return lines.slice(1);
      },
      append: async (lines) => {
        try {
          await stored.append(this.isStored ? lines : [JSON.stringify({ problems: this.problems }), ...lines]);
          this.isStored = true;
        } catch (error) {
          this.fault = messageOf(error);
          throw error;
        }
      },
      close: () => {
        this.isHeld = false;
        return stored.close();
      },
    };
  }

  async #withoutAsking(journal: Journal): Promise<Table> {
    return tableOf(await compare({ ...this.options, journal, model: async () => "", signal: AbortSignal.abort() }));
  }
}

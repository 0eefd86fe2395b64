import mammoth from "mammoth";
import type { Context } from "./options.js";

/** What is used here of mammoth's document tree, for which it has no types. */
interface Element {
  type: string;
  children?: Element[];
  value?: string;
  styleName?: string | null;
  numbering?: Numbering | null;
  isStrikethrough?: boolean;
  verticalAlignment?: string;
  href?: string;
  checked?: boolean;
  colSpan?: number;
  rowSpan?: number;
}

/** One object for each level of each list. */
interface Numbering {
  level: string;
  isOrdered: boolean;
}

interface Tree extends Element {
  notes: { resolve(reference: Element): { body: Element[] } | null };
}

const MOST_LEVELS = 8;
const MOST_COLUMNS = 63;

class MarkdownWriter {
  readonly seen = new Set<string>();
  readonly #tree: Tree;
  readonly #references: Element[] = [];
  readonly #counts = new Map<Numbering, number>();

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  write(): string {
    const body = this.#blocks(this.#tree.children);
    const notes = [...this.#references].map(
      (reference, i) => `[^${i + 1}]: ${this.#blocks(this.#tree.notes.resolve(reference)?.body).trim()}`,
    );
    return [body, ...notes].join("\n\n");
  }

  #blocks(elements: Element[] = []): string {
    let text = "";
    let wasInList = false;
    for (const element of elements) {
      const block = this.#text(element).trimEnd();
      if (!block) continue;
      const isInList = Boolean(element.numbering) && !block.startsWith("#");
      text += (text && (isInList && wasInList ? "\n" : "\n\n")) + block;
      wasInList = isInList;
    }
    return text;
  }

  #text(element: Element): string {
    this.seen.add(element.type);
    if (element.type === "table") return this.#table(element);
    const inner = (element.children ?? []).map((child) => this.#text(child)).join("");
    switch (element.type) {
      case "text":
        return element.value ?? "";
      case "tab":
        return "\t";
      case "break":
        return "\n";
      case "checkbox":
        return element.checked ? "[x]" : "[ ]";
      case "noteReference":
        return `[^${this.#references.push(element)}]`;
      case "hyperlink":
        return element.href && element.href !== inner ? `[${inner}](${element.href})` : inner;
      case "run":
        if (element.isStrikethrough && inner.trim()) return `~~${inner}~~`;
        // Ten to the sixth must not become 106.
        return element.verticalAlignment === "superscript" && /^[-−]?\d/.test(inner) ? `^${inner}` : inner;
      case "paragraph":
        return inner.trim() && this.#lead(element) + inner;
      default:
        return inner;
    }
  }

  #lead({ styleName, numbering }: Element): string {
    const heading = styleName === "Title" ? "1" : styleName?.match(/^heading ([1-6])$/i)?.[1];
    const marker = numbering ? this.#marker(numbering) : "";
    if (heading) return `${"#".repeat(Number(heading))} ${marker}`;
    return "   ".repeat(Math.max(0, Math.min(MOST_LEVELS, Number(numbering?.level) || 0))) + marker;
  }

  #marker(numbering: Numbering): string {
    for (const other of this.#counts.keys()) {
      if (numbering.isOrdered && Number(other.level) > Number(numbering.level)) this.#counts.delete(other);
    }
    if (!numbering.isOrdered) return "- ";
    this.seen.add("numbering");
    const count = (this.#counts.get(numbering) ?? 0) + 1;
    this.#counts.set(numbering, count);
    return `${count}. `;
  }

  /** A merged cell stands in its first place, and leaves the others empty. */
  #table({ children: rows = [] }: Element): string {
    const grid: string[][] = rows.map(() => []);
    for (const [top, row] of rows.entries()) {
      let left = 0;
      for (const { children, colSpan = 1, rowSpan = 1 } of row.children ?? []) {
        while (grid[top][left] !== undefined) left++;
        for (const cells of grid.slice(top, top + rowSpan)) {
          for (let i = 0; i < Math.min(colSpan, MOST_COLUMNS); i++) cells[left + i] = "";
        }
        grid[top][left] = this.#blocks(children).replace(/\s+/g, " ").replaceAll("|", "\\|");
      }
    }
    grid.splice(
      1,
      0,
      Array.from(grid[0] ?? [], () => "---"),
    );
    return grid.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
  }
}

export async function docxText(bytes: Uint8Array<ArrayBuffer>, parts: string[], context: Context): Promise<string> {
  let text = "";
  let seen = new Set<string>();
  const transformDocument = (tree: Tree): Tree => {
    const writer = new MarkdownWriter(tree);
    [text, seen] = [writer.write(), writer.seen];
    return { ...tree, children: [] };
  };
  // mammoth looks for `buffer` in Node and for `arrayBuffer` in a browser.
  const input = { buffer: bytes, arrayBuffer: bytes.buffer };
  const { messages } = await mammoth
    .convertToHtml(input, { transformDocument, includeEmbeddedStyleMap: false })
    .catch((error: unknown) => {
      throw context.failure("damaged_file", "is a damaged .docx. Open it in Word and save it again", error);
    });

  if (seen.has("image") && !text) {
    throw context.failure("empty_file", "holds only images. Run text recognition (OCR) on them first");
  }
  if (seen.has("image")) context.passOver("Images were not read.");
  if (seen.has("commentReference")) context.passOver("Comments were not read.");
  if (parts.some((part) => /^word\/(header|footer)/.test(part)))
    context.passOver("Page headers and footers were not read.");
  if (parts.some((part) => /^word\/(charts|diagrams|embeddings)\//.test(part))) {
    context.passOver("Charts, diagrams and embedded files were not read.");
  }
  if (seen.has("numbering")) context.assume("Lists were numbered 1, 2, 3, which may differ from their labels in Word.");
  const ignored = messages.flatMap(({ message }) => message.match(/element was ignored: (?:\{.*\})?(.*)/)?.[1] ?? []);
  if (ignored.some((name) => name.includes("oMath"))) context.passOver("Equations were not read.");
  const others = ignored.filter((name) => !/oMath|tblPrEx|permStart|permEnd|Range(Start|End)|^[vo]:/.test(name));
  if (others.length > 0) context.passOver(`Parts of an unknown kind were not read: ${others.join(", ")}.`);
  return text;
}

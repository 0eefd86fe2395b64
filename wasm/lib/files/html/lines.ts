/** What stands at the start of the lines of a list item, a quotation or a heading. */
interface Margin {
  first: string;
  rest: string;
  isUsed: boolean;
}

/** Gathers text into lines. Spaces and breaks are held back until text follows, so that they collapse as in a browser. */
export class Lines {
  readonly #pieces: string[] = [];
  readonly #margins: Margin[] = [];
  #breaks = 0;
  #space = "";
  #isFigureEnded = false;

  get text(): string {
    return this.#pieces.join("");
  }

  /** Whether the next text would touch a digit. */
  get endsInDigit(): boolean {
    return this.#breaks === 0 && !this.#space && /\d/.test(this.#pieces.at(-1)?.at(-1) ?? "");
  }

  /** 1 ends the line, and 2 leaves a blank one. */
  requireBreaks(count: number): void {
    this.#breaks = Math.max(this.#breaks, count);
  }

  addBreak(): void {
    this.#breaks = Math.min(2, this.#breaks + 1);
  }

  separate(space = " "): void {
    if (space.length > this.#space.length) this.#space = space;
  }

  /** Keeps a digit that comes next from joining one before it. */
  endFigure(): void {
    this.#isFigureEnded = true;
  }

  within(first: string, rest: string, write: () => void): void {
    this.#margins.push({ first, rest, isUsed: false });
    write();
    this.#margins.pop();
  }

  write(text: string): void {
    const collapsed = text.replace(/[\u00ad\u200b\ufeff]|\u034f/g, "").replace(/[ \t\n\r\f\u00a0]+/g, " ");
    if (collapsed.startsWith(" ")) this.separate();
    this.writeExactly(collapsed.trim());
    if (collapsed.endsWith(" ")) this.separate();
  }

  /** Keeps spaces and line ends. */
  writeExactly(text: string): void {
    if (!text) return;
    if (this.#isFigureEnded && this.endsInDigit && /^\d/.test(text)) this.separate();
    this.#isFigureEnded = false;
    const isFirst = this.#pieces.length === 0;
    if (this.#breaks > 0 && !isFirst)
      this.#pieces.push(this.#breaks > 1 ? `\n${this.#usedMargin().trimEnd()}\n` : "\n");
    this.#pieces.push(this.#breaks > 0 || isFirst ? this.#startLine() : this.#space);
    this.#pieces.push(text.includes("\n") ? text.replaceAll("\n", `\n${this.#usedMargin()}`) : text);
    this.#breaks = 0;
    this.#space = "";
  }

  #usedMargin(): string {
    return this.#margins.map((margin) => (margin.isUsed ? margin.rest : "")).join("");
  }

  #startLine(): string {
    const start = this.#margins.map((margin) => (margin.isUsed ? margin.rest : margin.first)).join("");
    for (const margin of this.#margins) margin.isUsed = true;
    return start;
  }
}

import type { Span } from "thoughtgraph";

export interface Page extends Span {
  /** The first two lines of a table that began on an earlier page. Without them its rows would be no table. */
  tableHead: string;
}

const PAGE = 10_000;
const TABLE_HEAD = /^\|.*\n\|[ :|-]+\n/gm;

/** Stretches short enough to parse without a pause, cut between paragraphs where there are any. */
export function pagesOf(text: string): Page[] {
  const pages: Page[] = [];
  let tableHead = "";
  for (let start = 0; start < text.length; ) {
    const most = text.slice(start, start + PAGE);
    const breaks = start + PAGE < text.length ? ["\n\n", "\n", " "].map((gap) => most.lastIndexOf(gap)) : [];
    const end = start + (breaks.find((at) => at > PAGE / 2) ?? most.length - 1) + 1;
    pages.push({ start, end, tableHead });
    const endsInTable = text.startsWith("\n|", end - 1);
    tableHead = endsInTable ? (text.slice(start, end).match(TABLE_HEAD)?.at(-1) ?? tableHead) : "";
    start = end;
  }
  return pages;
}

// A remark plugin. Sources and conflicts are shown beside blocks, so it makes a block of what needs its own.
import type { Paragraph, Parent, PhrasingContent, Root, RootContent } from "mdast";

function linesOf(paragraph: Paragraph, lineStarts: number[], length: number): Paragraph[] {
  const lines: { number: number; children: PhrasingContent[] }[] = [];
  const begin = (number: number) => lines.push({ number, children: [] });
  begin(paragraph.position?.start.line ?? 1);
  for (const child of paragraph.children) {
    // Autolinks are found after parsing, and leave nodes with no position.
    const line = child.position?.start.line ?? lines.at(-1)?.number ?? 1;
    if (child.type === "break") begin(line + 1);
    else if (child.type !== "text") lines.at(-1)?.children.push(child);
    else {
      for (const [index, value] of child.value.split("\n").entries()) {
        if (index > 0) begin(line + index);
        lines.at(-1)?.children.push({ type: "text", value });
      }
    }
  }
  const point = (line: number) => ({ line, column: 1, offset: lineStarts[line - 1] ?? length });
  return lines.map(({ number, children }, index) => {
    const next = lines[index + 1];
    return {
      type: "paragraph",
      children,
      position: { start: point(number), end: point(next?.number ?? (paragraph.position?.end.line ?? number) + 1) },
      data: { hProperties: { className: next ? ["line"] : [] } },
    };
  });
}

/** Makes a paragraph of each line of a paragraph, and of each block of HTML, which becomes text. */
export function paragraphs() {
  return (root: Root, file: { toString(): string }) => {
    const text = file.toString();
    const lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    function split(parent: Parent): void {
      parent.children = parent.children.flatMap((node): RootContent[] => {
        // The items of a tight list would be drawn without their paragraphs.
        if (node.type === "list") node.spread = true;
        if (node.type === "list" || node.type === "listItem" || node.type === "blockquote") split(node);
        if (node.type === "paragraph") return linesOf(node, lineStarts, text.length);
        if (node.type !== "html") return [node];
        // An empty comment only keeps two lists apart.
        if (node.value.trim() === "<!-- -->") return [];
        return [{ type: "paragraph", position: node.position, children: [{ type: "text", value: node.value }] }];
      });
    }
    split(root);
  };
}

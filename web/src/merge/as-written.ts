// A remark plugin that turns off the ways in which Markdown changes or hides a document's words.
import type { ListItem, Nodes, Root } from "mdast";

/** Lines such as "[1]: Notes" would vanish, and an indented clause is no code. */
const UNREAD = ["definition", "gfmFootnoteDefinition", "codeIndented"];

export const isFollowed = (url: string) => /^(https?:\/\/|mailto:)/i.test(url);

/** A browser counts a list's items itself, while other clauses cite the labels as they stand. */
function keepLabel(item: ListItem, text: string): void {
  const start = item.position?.start.offset ?? 0;
  const label = { type: "text", value: `${/\d+[.)]/.exec(text.slice(start, start + 20))?.[0] ?? ""} ` } as const;
  const [first] = item.children;
  if (first?.type === "paragraph" || first?.type === "heading") first.children.unshift(label);
  else item.children.unshift({ type: "paragraph", children: [label] });
}

function mend(node: Nodes, text: string): void {
  if (node.type === "list" && node.ordered) for (const item of node.children) keepLabel(item, text);
  if (node.type === "table") {
    // Cells past the header's last would be dropped.
    const width = node.children.reduce((most, row) => Math.max(most, row.children.length), 0);
    node.align = Array.from({ length: width }, (_, column) => node.align?.[column] ?? null);
  }
  if (!("children" in node)) return;
  for (const [index, child] of node.children.entries()) {
    // In a form, "[name](2)" is a blank and its footnote.
    if (child.type === "link" && !isFollowed(child.url) && child.position) {
      const value = text.slice(child.position.start.offset, child.position.end.offset);
      node.children[index] = { type: "text", value };
    } else mend(child, text);
  }
}

export function asWritten(this: { data(): object }) {
  const data: { micromarkExtensions?: object[] } = this.data();
  data.micromarkExtensions = [...(data.micromarkExtensions ?? []), { disable: { null: UNREAD } }];
  return (root: Root, file: { toString(): string }) => mend(root, file.toString());
}

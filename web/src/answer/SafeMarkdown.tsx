import { Component, createContext, createElement, memo, type ReactNode, use } from "react";
import Markdown, { type Components, type ExtraProps } from "react-markdown";
import remarkGfm from "remark-gfm";
import type { Span } from "thoughtgraph";
import { paragraphs } from "./paragraphs";

/** Gives what stands beside the block at a place in the text. */
export type Annotate = (block: Span) => ReactNode;

const Annotation = createContext<Annotate>(() => null);

type BlockProps = ExtraProps & { children?: ReactNode; className?: string };

function BlockNote({ node }: ExtraProps) {
  const annotate = use(Annotation);
  const start = node?.position?.start.offset;
  // An item's own text ends where its paragraphs or its sub-list begin. Those have their own notes.
  const inner = node?.children.find((child) => "tagName" in child && ["p", "ul", "ol"].includes(child.tagName));
  if (inner && "tagName" in inner && inner.tagName === "p") return null;
  const end = inner?.position?.start.offset ?? node?.position?.end.offset;
  return start === undefined || end === undefined ? null : annotate({ start, end });
}

const annotated =
  (tag: string) =>
  ({ node, children, className }: BlockProps) =>
    createElement(tag, { className }, <BlockNote node={node} />, children);

const boxed =
  (tag: string) =>
  ({ node, children }: BlockProps) => (
    <div>
      <BlockNote node={node} />
      {createElement(tag, null, children)}
    </div>
  );

const COMPONENTS: Components = {
  p: annotated("p"),
  li: annotated("li"),
  // The document's headings rank below the page's own.
  h1: annotated("h3"),
  h2: annotated("h4"),
  h3: annotated("h5"),
  h4: annotated("h6"),
  h5: annotated("h6"),
  h6: annotated("h6"),
  table: boxed("table"),
  pre: boxed("pre"),
  // Loading an image would tell its host what is being read.
  img: ({ alt }) => <span className="badge">Image not loaded{alt && `: ${alt}`}</span>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  a: ({ href, children }) =>
    href && /^(https?:\/\/|mailto:)/i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
};

/** A model that loops can write marks nested thousands deep, and the parser takes a minute over those. */
function isTangled(text: string): boolean {
  const deepBlock = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){24}/m;
  const marksIn = (paragraph: string) => paragraph.match(/\*{1,3}|_+|~~|\[/g)?.length ?? 0;
  return deepBlock.test(text) || text.split(/\n\s*\n|\n(?=[-*+] |\|)/).some((each) => marksIn(each) > 600);
}

/** Whatever else defeats the parser, the text is still shown. */
class OrPlain extends Component<{ text: string; children: ReactNode }, { failed: boolean }> {
  state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });
  render() {
    return this.state.failed ? <pre>{this.props.text}</pre> : this.props.children;
  }
}

const Parsed = memo(({ text }: { text: string }) =>
  isTangled(text) ? (
    <pre>{text}</pre>
  ) : (
    <OrPlain key={text} text={text}>
      <Markdown remarkPlugins={[[remarkGfm, { singleTilde: false }], paragraphs]} components={COMPONENTS}>
        {text}
      </Markdown>
    </OrPlain>
  ),
);

/** Markdown as React elements. HTML in it is shown as text, and nothing is fetched. */
export function SafeMarkdown({ text, annotate }: { text: string; annotate: Annotate }) {
  return (
    <Annotation value={annotate}>
      <Parsed text={text} />
    </Annotation>
  );
}

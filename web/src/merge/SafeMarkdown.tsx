import { Component, createContext, createElement, memo, type ReactNode, use } from "react";
import Markdown, { type Components, type ExtraProps } from "react-markdown";
import remarkGfm from "remark-gfm";
import type { Span } from "thoughtgraph";
import { asWritten, isFollowed } from "./as-written";
import { paragraphs } from "./paragraphs";

interface Annotation {
  /** In the margin. */
  beside?: ReactNode;
  /** Ahead of its text. */
  before?: ReactNode;
  isSelected?: boolean;
  onClick?(): void;
}

/** Says what goes with the block at a place in the text. */
export type Annotate = (block: Span) => Annotation;

const Annotator = createContext<Annotate>(() => ({}));

type BlockProps = ExtraProps & { children?: ReactNode; className?: string };

function useAnnotation({ node, className }: BlockProps) {
  const { start, end } = node?.position ?? {};
  // From the start of its line, which takes in a bullet or a label.
  const block = start && end && { start: (start.offset ?? 0) - start.column + 1, end: end.offset ?? 0 };
  const { beside, before, isSelected, onClick } = block ? use(Annotator)(block) : ({} as Annotation);
  const classes = [className, isSelected && "selected"].filter(Boolean).join(" ");
  return { beside, before, attributes: { className: classes || undefined, onClick } };
}

function Block({ tag, ...props }: BlockProps & { tag: string }) {
  const { beside, before, attributes } = useAnnotation(props);
  return createElement(tag, attributes, beside, before, props.children);
}

const annotated = (tag: string) => (props: BlockProps) => <Block {...props} tag={tag} />;

function Row(props: BlockProps) {
  const { beside, before, attributes } = useAnnotation(props);
  return (
    <tr {...attributes}>
      {props.children}
      <td className="row-notes">
        {beside}
        {before}
      </td>
    </tr>
  );
}

const COMPONENTS: Components = {
  p: annotated("p"),
  // The document's headings rank below the page's own.
  h1: annotated("h3"),
  h2: annotated("h4"),
  h3: annotated("h5"),
  h4: annotated("h6"),
  h5: annotated("h6"),
  h6: annotated("h6"),
  pre: annotated("pre"),
  tr: Row,
  // Loading an image would tell its host what is being read.
  img: ({ alt }) => <span className="badge">Image not loaded{alt && `: ${alt}`}</span>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  a: ({ href, children }) =>
    href && isFollowed(href) ? (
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
      <Markdown remarkPlugins={[[remarkGfm, { singleTilde: false }], paragraphs, asWritten]} components={COMPONENTS}>
        {text}
      </Markdown>
    </OrPlain>
  ),
);

/** Markdown as React elements. HTML in it is shown as text, and nothing is fetched. */
export function SafeMarkdown({ text, annotate }: { text: string; annotate: Annotate }) {
  return (
    <Annotator value={annotate}>
      <Parsed text={text} />
    </Annotator>
  );
}

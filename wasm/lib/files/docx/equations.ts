import { child, childrenNamed, type XmlElement } from "../xml.js";

type RunText = (run: XmlElement) => string;

const grouped = (text: string): string => (/^(\d+(\.\d+)?|.|\([^()]*\))$/u.test(text) ? text : `(${text})`);
const script = (mark: string, text: string): string => text && mark + grouped(text);
const ENDS_WITH_OPERAND = /^m:(f|sSup|sSub|sSubSup|rad|limLow|limUpp)$/;

function sequence(elements: XmlElement[], runText: RunText): string {
  let [text, previous] = ["", ""];
  for (const element of elements) {
    const next = equationText(element, runText);
    if (!next) continue;
    // Neither 2½ nor x²y may run together.
    const isApart = element.name === "m:f" || ENDS_WITH_OPERAND.test(previous);
    const seam = text.slice(-1) + next[0];
    if (isApart && /^[\p{L}\d)][\p{L}\d(]$/u.test(seam)) text += " ";
    text += next;
    previous = element.name;
  }
  return text;
}

/** An equation on one line, as in `x=(-b±√(b^2-4ac))/(2a)`. */
export function equationText(element: XmlElement, runText: RunText): string {
  const textOf = (inner: XmlElement | undefined) => (inner ? equationText(inner, runText) : "");
  const part = (name: string) => textOf(child(element, `m:${name}`));
  const parts = (name: string) => childrenNamed(element, `m:${name}`).map(textOf);
  const option = (name: string) => child(child(element, `${element.name}Pr`), `m:${name}`)?.attributes["m:val"];
  const scripts = () => script("_", part("sub")) + script("^", part("sup"));
  switch (element.name) {
    case "m:r":
    case "w:r":
      return runText(element);
    case "w:del":
    case "w:moveFrom":
      return "";
    case "m:f":
      return grouped(part("num")) + (option("type") === "noBar" ? "¦" : "/") + grouped(part("den"));
    case "m:sSup":
    case "m:sSub":
    case "m:sSubSup":
      return part("e") + scripts();
    case "m:sPre":
      return `${scripts()} ${part("e")}`;
    case "m:rad": {
      const degree = part("deg");
      return degree ? `√(${degree}&${part("e")})` : `√${grouped(part("e"))}`;
    }
    case "m:d":
      return (option("begChr") ?? "(") + parts("e").join(option("sepChr") ?? "|") + (option("endChr") ?? ")");
    case "m:nary":
      return `${option("chr") ?? "∫"}${scripts()} ${part("e")}`;
    case "m:func":
      return `${part("fName")} ${part("e")}`;
    case "m:limLow":
      return part("e") + script("_", part("lim"));
    case "m:limUpp":
      return part("e") + script("^", part("lim"));
    case "m:acc":
      return grouped(part("e")) + (option("chr") ?? "\u0302");
    case "m:bar":
      return grouped(part("e")) + (option("pos") === "top" ? "\u0305" : "\u0332");
    case "m:m":
      return parts("mr").join("; ");
    case "m:mr":
      return parts("e").join(", ");
    case "m:eqArr":
      return parts("e").join("; ");
    case "m:oMathPara":
      return parts("oMath").join("\n");
    default:
      return sequence(element.children, runText);
  }
}

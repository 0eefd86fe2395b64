import { child, type XmlElement } from "../xml.js";

/** The `w:val` of a child element. */
export function setting(parent: XmlElement | undefined, name: string): string | undefined {
  return child(parent, name)?.attributes["w:val"];
}

export function wholeNumber(value: string | undefined): number | undefined {
  const number = Number.parseInt(value ?? "", 10);
  return Number.isNaN(number) ? undefined : number;
}

export const isOn = (value: string | undefined): boolean => value === "1" || value === "true" || value === "on";

/** A switch is on by being there, unless its value says otherwise. */
export function flag(parent: XmlElement | undefined, name: string): boolean | undefined {
  const found = child(parent, name);
  return found && isOn(found.attributes["w:val"] ?? "1");
}

export function descendant(parent: XmlElement, name: string): XmlElement | undefined {
  for (const element of parent.children) {
    const found = element.name === name ? element : descendant(element, name);
    if (found) return found;
  }
  return undefined;
}

/** Word stores new features twice, the second time for older programs. Only one of the two may be read. */
export function chosenAlternative(alternatives: XmlElement): XmlElement | undefined {
  const isReadable = (choice: XmlElement) => ["w:t", "m:t", "w:drawing"].some((name) => descendant(choice, name));
  return alternatives.children.find(isReadable) ?? alternatives.children.at(-1);
}

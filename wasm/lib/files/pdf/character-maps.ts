import groups from "../../generated/character-maps.js";

/** Stands in for the class with which PDF.js would download what a file names but does not hold. */
export class PackagedData {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const group = groups.find(({ files }) => files.includes(filename));
    // The rest are fonts and image decoders, which only drawing needs.
    if (!group) throw new Error(`${filename} is not in the package`);
    const { maps } = (await group.load()).default;
    return Uint8Array.from(atob(maps[filename]), (character) => character.charCodeAt(0));
  }
}

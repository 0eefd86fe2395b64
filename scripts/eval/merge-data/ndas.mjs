import { join } from "node:path";
import { readNamedDocument } from "thoughtgraph/files";
import { Failure } from "../../lib/process.mjs";
import { readBytes } from "../jsonl.mjs";

/** Files of the Kleister NDA development set, by one of their parties. */
const files = {
  cubic: "46f429bd4fdc9476d4b0026f3fd3b602.pdf",
  jda: "0f32a3a54d9c1e42d26f66746821c3bf.pdf",
  maximus: "5100360b6dc2bade6771d2dca08b1d3f.pdf",
  participant: "5829a2f85d47530983ab21b078f2747f.pdf",
  penumbra: "43568120ee0987b6dc67d4cf0f5b4802.pdf",
  peoples: "534ad09082139ac40a6125aa41fa1df5.pdf",
  stilwell: "12fe8459ce606334afe537b24f476fa2.pdf",
  tesaro: "294941062474a6d42bdb6b9d4ab4545f.pdf",
  verizon: "435d6eaa82632030cfc84bbd93e96bf8.pdf",
  virgin: "3aeb57dd3d0c179a03480b814b66fb08.pdf",
};

/** @typedef {keyof typeof files} Party */
/** @typedef {ReturnType<typeof readNdas>} NdaReader */

/** @param {string} data The folder that holds `nda/`. */
export function readNdas(data) {
  /**
   * @param {Party} party
   * @param {number[]} [numbers] Only these clauses.
   */
  return async (party, numbers) => {
    const whole = await readNamedDocument(readBytes(join(data, "nda", files[party])), { name: `${party}.pdf` });
    if (!numbers) return whole;
    return { name: whole.name, text: numbers.map((number) => clauseOf(whole.text, number)).join("\n\n") };
  };
}

/**
 * @param {string} text
 * @param {number} number
 */
export function clauseOf(text, number) {
  const end = `^ *${number + 1}\\. |^IN WITNESS|^ADDENDUM|^\\[Signature|$(?![^])`;
  const [clause] = text.match(new RegExp(`^ *${number}\\. [^]*?(?=${end})`, "m")) ?? [];
  if (!clause) throw new Failure(`No clause ${number} was found in "${text.slice(0, 40).trim()}…".`);
  return clause.trimEnd();
}

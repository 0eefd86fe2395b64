import { readCases } from "../js/cases.mjs";

export default readCases("quotes.jsonl").flatMap(({ text, exact, slips, absent = [] }) =>
  [...Object.keys({ ...exact, ...slips }), ...absent].map((quote) => `${quote}\f${text}`),
);

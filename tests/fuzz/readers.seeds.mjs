import { readCases } from "../js/cases.mjs";

export default ["tolerant.jsonl", "replies.jsonl"].flatMap(readCases).map((row) => row.text);

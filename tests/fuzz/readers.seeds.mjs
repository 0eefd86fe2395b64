import { readCases } from "../js/cases.mjs";

export default ["tolerant.jsonl", "replies.jsonl", "chat.jsonl", "readers.jsonl", "terms.jsonl"]
  .flatMap(readCases)
  .map((row) => row.text);

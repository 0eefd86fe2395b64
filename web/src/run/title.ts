import { plural } from "../ui/plural";
import type { NamedProblem } from "./examples";

export function titleOf({ problem, documentNames }: NamedProblem): string {
  const input = problem.input as Record<string, string | unknown[] | undefined>;
  const size = (key: string) => input[key]?.length ?? 0;
  const titles = new Map([
    [
      "doc_merge",
      `Merge ${documentNames && documentNames.length <= 3 ? documentNames.join(", ") : plural(size("documents"), "document")}`,
    ],
    ["ranking", `Rank ${plural(size("items"), "item")}: ${input.criterion}`],
    ["keyword_counting", `Count ${input.subject ?? "countries"}`],
    ["sorting", `Sort ${plural(size("numbers"), "number")}`],
    ["set_intersection", `Intersect sets of ${size("set1")} and ${size("set2")}`],
  ]);
  return (titles.get(problem.task) ?? problem.task).slice(0, 120);
}

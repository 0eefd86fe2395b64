import { Some } from "../ui/Some";
import { type Filter, type Groups, rowsUnder } from "./groups";

interface Props {
  groups: Groups;
  filter: Filter;
  onChange(filter: Filter): void;
}

/** A button for each group of rows, with its count. */
export function Filters({ groups, filter, onChange }: Props) {
  const chip = (name: string, own: Filter) => {
    const key = JSON.stringify(own);
    const isChosen = key === JSON.stringify(filter);
    return (
      <button key={key} type="button" aria-pressed={isChosen} onClick={() => onChange(isChosen ? "all" : own)}>
        <span>{name}</span> <strong>{rowsUnder(own, groups).length.toLocaleString("en")}</strong>
      </button>
    );
  };
  return (
    <>
      <fieldset className="table-filters">
        <legend className="visually-hidden">Rows to show</legend>
        {chip("All rows", "all")}
        {chip("Need a look", "doubtful")}
        {(groups.corrected.length > 0 || filter === "corrected") && chip("Set by hand", "corrected")}
      </fieldset>
      {groups.byLabel.size > 0 && (
        <fieldset className="table-filters">
          <legend className="visually-hidden">Rows with a label</legend>
          <Some items={[...groups.byLabel.keys()]} first={12}>
            {(shown) => shown.map((label) => chip(label, { label }))}
          </Some>
        </fieldset>
      )}
    </>
  );
}

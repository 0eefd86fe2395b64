import { Quote } from "../ui/Quote";
import { singleClick } from "../ui/single-click";
import { placeOf, spansOf, useMerge } from "./merge";
import { Differing, ShowButton } from "./Quotes";

/** The versions of one conflict, each with a button that keeps it. `inPlace`: its paragraph is the selected one. */
export function ConflictCard({ index, inPlace }: { index: number; inPlace?: boolean }) {
  const { evidence, documents, subjects, decided, decide, undo } = useMerge();
  const [conflict, subject] = [evidence.conflicts[index], subjects.conflicts[index]];
  if (!conflict || !subject) return null;
  const { versions, chosen } = conflict;

  const buttonFor = (keep: number, place: string) => {
    const isDecided = decided.get(subject)?.keep === keep;
    if (chosen === keep && !isDecided) return null;
    return (
      <button
        type="button"
        aria-label={isDecided ? `Undo: keep ${place}` : `Keep ${place}`}
        onClick={singleClick(() => (isDecided ? undo([subject]) : decide({ subject, keep })))}
      >
        {isDecided ? "Undo" : "Keep"}
      </button>
    );
  };

  return (
    <div className={chosen === undefined ? "finding" : "finding settled"}>
      {[...versions.entries()].map(([at, version]) => {
        const place = placeOf(documents, version);
        const other = versions.find(({ text }) => text !== version.text) ?? version;
        const actions = (
          <>
            {chosen === at && <span className="badge good">Kept</span>}
            {at === 0 && !inPlace && <ShowButton span={spansOf(conflict)[0]} />}
            {buttonFor(at, place)}
          </>
        );
        return (
          <Quote key={at} label={place} actions={actions}>
            <Differing text={version.text} other={other.text} />
          </Quote>
        );
      })}
    </div>
  );
}

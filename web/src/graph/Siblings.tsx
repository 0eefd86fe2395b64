import type { Thought } from "thoughtgraph";
import { Some } from "../ui/Some";
import { type Family, leadOf, repliesIn } from "./family";
import { Mark, STATUS_NAMES } from "./Mark";

interface Props {
  thought: Thought;
  family: Family;
  onSelect(id: string): void;
}

/** A button for each reply of a thought's step, and for each part of its own reply. */
export function Siblings({ thought, family, onSelect }: Props) {
  const replies = repliesIn(family.byStep.get(family.names.cardId(thought.step)) ?? []);
  const parts = replies.find((reply) => reply.includes(thought)) ?? [];

  const row = (label: string, prefix: string, thoughts: Thought[]) =>
    thoughts.length > 1 && (
      <fieldset className="siblings" aria-label={label}>
        <Some items={thoughts} first={30}>
          {(shown) =>
            shown.map((each, index) => (
              <button
                // biome-ignore lint/suspicious/noArrayIndexKey: a reply's button keeps the focus when its thought changes
                key={index}
                type="button"
                aria-pressed={each === thought}
                aria-label={`${prefix}${index + 1}, ${STATUS_NAMES[each.status]}`}
                title={family.names.thought(each)}
                onClick={() => onSelect(each.id)}
              >
                {!prefix && <Mark status={each.status} />}
                {prefix}
                {index + 1}
              </button>
            ))
          }
        </Some>
      </fieldset>
    );

  const leads = replies.map((reply) => (reply === parts ? thought : leadOf(reply)));
  return (
    <>
      {row("Thoughts of this step", "", leads)}
      {row("Parts of this reply", "Part ", parts)}
    </>
  );
}

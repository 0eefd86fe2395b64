import { Some } from "../ui/Some";

const LONGEST_ITEM = 2000;

function Items({ items, ranked }: { items: string[]; ranked?: boolean }) {
  const List = ranked ? "ol" : "ul";
  return (
    <Some items={[...items.entries()]} first={25}>
      {(shown) => (
        <List className="ranking" aria-label={ranked ? "Ranking" : "Not ranked"}>
          {shown.map(([index, item]) => (
            <li key={index}>
              <span aria-hidden="true">{ranked ? index + 1 : "?"}</span>
              {item.length > LONGEST_ITEM ? `${item.slice(0, LONGEST_ITEM)}…` : item}
            </li>
          ))}
        </List>
      )}
    </Some>
  );
}

export function Ranking({ ranked, criterion, unranked }: { ranked: string[]; criterion: string; unranked: string[] }) {
  return (
    <>
      <div className="field">
        <span className="label">Ranked by: {criterion}</span>
        <Items items={ranked} ranked />
      </div>
      {unranked.length > 0 && (
        <div className="field">
          <span className="label">No usable reply ranked these</span>
          <Items items={unranked} />
        </div>
      )}
    </>
  );
}

export function RankedItems({ items }: { items: string[] }) {
  return (
    <ol className="ranked-items">
      {items.map((item, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: items can repeat
        <li key={place}>{item}</li>
      ))}
    </ol>
  );
}

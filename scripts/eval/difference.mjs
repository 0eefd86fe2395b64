/**
 * What an answer lacks and what it has too much of. Each side gives terms with counts, and may give a term twice.
 * @param {[term: string, count: number][]} answer
 * @param {[term: string, count: number][]} expected
 */
export function difference(answer, expected) {
  /** @type {Map<string, number>} */
  const surplus = new Map();
  for (const [term, count] of expected) surplus.set(term, (surplus.get(term) ?? 0) - count);
  for (const [term, count] of answer) surplus.set(term, (surplus.get(term) ?? 0) + count);

  const kinds = { missed: 0, extra: 0 };
  const faults = [];
  for (const [kind, sign] of /** @type {const} */ ([
    ["missed", -1],
    ["extra", 1],
  ])) {
    const terms = [];
    for (const [term, count] of surplus) {
      const amount = count * sign;
      if (amount <= 0) continue;
      kinds[kind] += amount;
      terms.push(amount === 1 ? term : `${term} ×${amount}`);
    }
    if (terms.length > 0) faults.push(`${kind} ${terms.join(", ")}`);
  }
  return { kinds, faults };
}

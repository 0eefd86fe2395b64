// Reading JSON that a server sent, which may have any shape.

/** What a payload holds where a list should be. */
export function listOf<Item>(value: Item[] | string | null | undefined): Item[] {
  return Array.isArray(value) ? value.filter(Boolean) : [];
}

/** The first of `values` that is a count of tokens. */
export function firstCount(...values: unknown[]): number | undefined {
  return values.find((value): value is number => Number.isSafeInteger(value) && Number(value) > 0);
}

const VERSION = 1;

export function recordOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

/** Empty if the entry is missing, damaged or of another version. */
export function readStored(name: string): Record<string, unknown> {
  try {
    const { version, value } = JSON.parse(localStorage.getItem(`thoughtgraph.${name}`) ?? "{}");
    return version === VERSION ? recordOf(value) : {};
  } catch {
    return {};
  }
}

/** Says whether the browser took it. */
export function writeStored(name: string, value: object): boolean {
  try {
    localStorage.setItem(`thoughtgraph.${name}`, JSON.stringify({ version: VERSION, value }));
    return true;
  } catch {
    return false;
  }
}

/** The defaults, overlaid with those stored fields that are of the same type. */
export function withDefaults<T extends object>(defaults: T, stored: unknown): T {
  const given = recordOf(stored);
  const fields = Object.entries(defaults).map(([name, value]) => [
    name,
    typeof given[name] === typeof value ? given[name] : value,
  ]);
  return Object.fromEntries(fields) as T;
}

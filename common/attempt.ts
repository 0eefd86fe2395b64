/** A value, or the message of what was thrown instead, so that errors can be shown in place. */
export type Attempt<T> = { ok: true; value: T } | { ok: false; message: string };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function attempt<T>(compute: () => T): Attempt<T> {
  try {
    return { ok: true, value: compute() };
  } catch (error) {
    return { ok: false, message: messageOf(error) };
  }
}

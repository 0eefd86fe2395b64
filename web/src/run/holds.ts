// While a dropped file is not yet in the form, a run would start on what was there before. Its control holds Start.
import { useLayoutEffect } from "react";
import { Observable, useObservable } from "../observable";

const holds = new Observable<{ reason: string }[]>([]);

export function useHold(reason: string | undefined): void {
  useLayoutEffect(() => {
    if (!reason) return;
    const hold = { reason };
    holds.set([...holds.get(), hold]);
    return () => holds.set(holds.get().filter((each) => each !== hold));
  }, [reason]);
}

export function useReasonToHold(): string | undefined {
  return useObservable(holds)[0]?.reason;
}

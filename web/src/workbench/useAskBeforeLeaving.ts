import { useEffect } from "react";

export function useAskBeforeLeaving(wouldLoseWork: boolean): void {
  useEffect(() => {
    if (!wouldLoseWork) return;
    const ask = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [wouldLoseWork]);
}

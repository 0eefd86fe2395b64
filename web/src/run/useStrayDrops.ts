import { type RefObject, useEffect, useEffectEvent } from "react";

/** While `control` is on show, it takes the files that are dropped beside any drop zone, which a browser would open. */
export function useStrayDrops(control: RefObject<HTMLElement | null>, onFiles: (files: File[]) => void): void {
  const take = useEffectEvent((event: DragEvent) => {
    if (!control.current?.offsetParent || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") onFiles([...event.dataTransfer.files]);
  });

  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "drop"] as const) addEventListener(type, (event) => take(event), listening);
    return () => listening.abort();
  }, []);
}

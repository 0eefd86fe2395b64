import { useEffect, useState } from "react";
import { Notice } from "../ui/Notice";
import type { Progress } from "./state";

/** A shorter wait is usual, and needs no word. */
const LONG_WAIT_MS = 20_000;

function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

interface Props extends Pick<Progress, "retry" | "waitingSince"> {
  onAskAgain?(): void;
}

/** How long a slow request has taken, and how long it is until another attempt. */
export function Waiting({ retry, waitingSince, onAskAgain }: Props) {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  const now = Date.now();
  const waited = now - (waitingSince ?? now);

  return (
    <>
      {retry && (
        <Notice tone="warning">
          Trying again{retry.at - now >= 1000 && ` in ${duration(retry.at - now)}`}. {retry.reason}
        </Notice>
      )}
      {waited >= LONG_WAIT_MS && (
        <Notice tone="info">
          A request has been under way for {duration(waited)}.{" "}
          {onAskAgain && (
            <>
              <button type="button" onClick={onAskAgain}>
                Ask again
              </button>
              <small>That gives up all the replies under way. A provider may still bill them.</small>
            </>
          )}
        </Notice>
      )}
    </>
  );
}

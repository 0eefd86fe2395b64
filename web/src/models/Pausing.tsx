import { Notice } from "../ui/Notice";

export function Pausing({ onStop }: { onStop(): void }) {
  return (
    <Notice tone="info">
      Waiting for the replies under way, which a provider bills either way.{" "}
      <button type="button" onClick={onStop}>
        Stop without them
      </button>
    </Notice>
  );
}

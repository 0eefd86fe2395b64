import type { Loss } from "./undo";

interface Props {
  loss: Loss;
  onUndo(): void;
  onDismiss(): void;
}

export function UndoNotice({ loss: { cause, isEditedSince }, onUndo, onDismiss }: Props) {
  function undo() {
    if (!isEditedSince || confirm("Bring it back, and drop what you have changed in the form since?")) onUndo();
  }
  return (
    <div className="notice undo-notice">
      <span role="status">{cause}</span>
      <button type="button" onClick={undo}>
        Bring it back
      </button>
      <button type="button" className="quiet" aria-label="Dismiss" onClick={onDismiss}>
        ×
      </button>
    </div>
  );
}

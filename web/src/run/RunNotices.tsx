import { inUsersWords } from "../graph/messages";
import { Pausing } from "../models/Pausing";
import { ProviderWarning } from "../models/ProviderWarning";
import { inFormWords } from "../models/provider";
import { Notice } from "../ui/Notice";
import { StorageNotice } from "./StorageNotice";
import type { Session, Snapshot } from "./session";
import type { Source } from "./source";
import { Waiting } from "./Waiting";

interface Props {
  session: Session;
  snapshot: Snapshot;
  source?: Source;
  onExport(): void;
  onLiftBudget(): void;
}

/** Why a run stands still or is slow, and what the user can do about it. */
export function RunNotices({ session, snapshot, source, onExport, onLiftBudget }: Props) {
  const { result, phase, fault, refusal, isOutdated, elsewhere, takingOver } = snapshot;
  const waiting = result.status === "waiting";
  const stop = waiting && !elsewhere ? snapshot.stop : undefined;
  const isDriving = phase === "running" && !elsewhere;
  return (
    <>
      {fault && <StorageNotice fault={fault} onExport={onExport} onRetry={() => session.save()} />}
      {refusal && <Notice tone="error">{refusal}</Notice>}
      {stop?.cause === "failure" && (
        <Notice tone="error">
          {inUsersWords(inFormWords(stop.message), snapshot.names, snapshot.thoughts)}
          <small>The replies so far are kept. Put it right and resume, or paste the rest.</small>
        </Notice>
      )}
      {stop?.cause === "storage" && !fault && (
        <Notice tone="info">The run stopped because a reply could not be stored. It is stored now.</Notice>
      )}
      {stop?.cause === "budget" && (
        <Notice tone="warning" urgent>
          The budget does not cover the next request. Raise it and resume, or{" "}
          <button type="button" disabled={!source} onClick={onLiftBudget}>
            Go on with no limit
          </button>
        </Notice>
      )}
      {waiting && isOutdated && (
        <Notice tone="info">The model's settings have changed, so the run is paused. Resume uses the new ones.</Notice>
      )}
      {elsewhere && !takingOver && <Notice tone="info">Another tab is running this, and this one follows it.</Notice>}
      {takingOver && !elsewhere && <Notice tone="info">Waiting for any other tab to hand the run over.</Notice>}
      {(elsewhere ? takingOver : phase === "pausing") && <Pausing onStop={() => session.stopNow()} />}
      <ProviderWarning />
      {phase !== "idle" && (
        <Waiting
          retry={snapshot.retry}
          waitingSince={snapshot.waitingSince}
          onAskAgain={isDriving && source ? () => session.askAgain(source) : undefined}
        />
      )}
    </>
  );
}

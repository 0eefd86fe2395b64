import { useRef } from "react";
import { ResultsPanel } from "./ResultsPanel";
import { SetupPanel } from "./SetupPanel";
import "./compare.css";

export default function CompareView() {
  const results = useRef<HTMLDivElement>(null);
  return (
    <div className="compare">
      <SetupPanel onStart={() => results.current?.focus()} />
      <div ref={results} className="compare-results" tabIndex={-1}>
        <ResultsPanel />
      </div>
    </div>
  );
}

import { Component, type ReactNode, Suspense } from "react";
import { messageOf } from "../../../common/attempt";
import { Notice } from "./Notice";

/** Holds a part that loads on demand, and keeps its failure from taking the page with it. */
export class Boundary extends Component<{ children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { failure: messageOf(error) };
  }

  override render() {
    if (this.state.failure !== undefined)
      return (
        <Notice tone="error">This part could not be shown: {this.state.failure} Reload the page to try again.</Notice>
      );
    return <Suspense fallback={<p className="app-status hint">Loading…</p>}>{this.props.children}</Suspense>;
  }
}

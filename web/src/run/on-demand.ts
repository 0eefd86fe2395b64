import { lazy } from "react";

export const ThoughtsView = lazy(async () => ({ default: (await import("../graph/ThoughtsView")).ThoughtsView }));
export const AnswerView = lazy(async () => ({ default: (await import("../answer/AnswerView")).AnswerView }));

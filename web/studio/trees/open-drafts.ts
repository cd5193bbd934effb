import { useMemo, useReducer } from "preact/hooks";
import type { TreeFile } from "../../../src/protocol/studio.ts";
import { Draft } from "./draft.ts";

/** By name. They outlast a change of page. */
export const drafts = new Map<string, Draft>();

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some(({ isUnsaved }) => isUnsaved)) event.preventDefault();
});

/** The draft of a tree. The caller is drawn again whenever it changes. */
export function useDraft(name: string, file: TreeFile | undefined): Draft {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  // Once only, or a draft that has been discarded would come back if its editor were drawn once more.
  const draft = useMemo(() => {
    const opened = drafts.get(name) ?? new Draft(name, file);
    drafts.set(name, opened);
    return opened;
  }, [name]);
  draft.hear(file);
  draft.onChange = redraw;
  return draft;
}

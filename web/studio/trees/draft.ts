import { useReducer } from "preact/hooks";
import { TidehostError } from "../../../src/client/index.ts";
import type { TreeFile } from "../../../src/protocol/studio.ts";
import { canonicalJson } from "../../../src/sim/math/hash.ts";
import { ask } from "../api.ts";
import { NEW_TREE, type Tree, treeIn } from "./edits.ts";

/** One tree that is being edited: its history, and how it stands to its file. */
class Draft {
  tree: Tree;
  /** The file has changed under edits that are not saved. */
  inConflict = false;
  readonly #name: string;
  readonly #past: Tree[] = [];
  #future: Tree[] = [];
  /** The file that the edits start from. */
  #base: { tree?: Tree; version: string | null };
  /** The file as it was last heard of, which lags a moment behind a save. */
  #heard: TreeFile | undefined;

  constructor(name: string, file: TreeFile | undefined) {
    this.#name = name;
    this.#heard = file;
    this.#base = baseOf(file);
    this.tree = this.#base.tree ?? NEW_TREE;
  }

  get isUnsaved(): boolean {
    return canonicalJson(this.tree) !== canonicalJson(this.#base.tree);
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  change(tree: Tree): void {
    if (canonicalJson(tree) === canonicalJson(this.tree)) return;
    this.#past.push(this.tree);
    this.#future = [];
    this.tree = tree;
  }

  undo(): void {
    if (this.canUndo) this.#future.push(this.tree);
    this.tree = this.#past.pop() ?? this.tree;
  }

  redo(): void {
    if (this.canRedo) this.#past.push(this.tree);
    this.tree = this.#future.pop() ?? this.tree;
  }

  /** A draft without edits follows its file. */
  hear(file: TreeFile | undefined): void {
    if (file?.version === this.#heard?.version) return;
    this.#heard = file;
    this.inConflict = (file?.version ?? null) !== this.#base.version;
    if (this.inConflict && !this.isUnsaved) this.resolve("theirs");
  }

  /** Either way the file as it is becomes the base. Taking theirs can be undone. */
  resolve(side: "mine" | "theirs"): void {
    this.#base = baseOf(this.#heard);
    this.inConflict = false;
    if (side === "theirs" && this.#base.tree) this.change(this.#base.tree);
  }

  async save(): Promise<void> {
    const { tree } = this;
    try {
      const body = { ...tree, version: this.#base.version };
      const { version } = await ask<{ version: string }>(
        `trees/${encodeURIComponent(this.#name)}`,
        body,
        "PUT",
      );
      this.#base = { tree, version };
      this.inConflict = false;
    } catch (error) {
      if (!(error instanceof TidehostError) || error.code !== "changedOnDisk") throw error;
      this.inConflict = true;
    }
  }
}

function baseOf(file: TreeFile | undefined): { tree?: Tree; version: string | null } {
  return { tree: treeIn(file?.value), version: file?.version ?? null };
}

/** By name. They outlast a change of page. */
export const drafts = new Map<string, Draft>();

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some(({ isUnsaved }) => isUnsaved)) event.preventDefault();
});

/** The draft of a tree, and a function to call after changing it. */
export function useDraft(name: string, file: TreeFile | undefined): [Draft, () => void] {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const draft = drafts.get(name) ?? new Draft(name, file);
  drafts.set(name, draft);
  draft.hear(file);
  return [draft, redraw];
}

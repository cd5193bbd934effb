import { TidehostError } from "../../../src/client/index.ts";
import type { GiveTreeBody, TreeFile } from "../../../src/protocol/studio.ts";
import { canonicalJson } from "../../../src/sim/math/hash.ts";
import { askThroughReload } from "../api.ts";
import { NEW_TREE, type Tree, treeIn } from "./edits.ts";

/** A change of the `tree` in an archetype's file. `null` is no tree. */
export interface Assignment {
  archetype: string;
  from: string | null;
  to: string | null;
}

/** What Undo or Redo does next: it brings back a tree, or writes an archetype's file. */
type Step = Tree | Assignment;

/** One tree that is being edited: its history, and how it stands to its file. */
export class Draft {
  tree: Tree;
  /** The file has changed under edits that are not saved. */
  inConflict = false;
  /** A file is being written. No other write starts meanwhile, and the history stays as it is. */
  isWriting = false;
  /** What the last step wrote to an archetype, until the next step. */
  assigned: Assignment | undefined;
  onChange = (): void => {};
  readonly #name: string;
  readonly #past: Step[] = [];
  #future: Step[] = [];
  /** The file that the edits start from. */
  #base: { tree?: Tree; version: string | null };
  /** The file as the last poll gave it, which lags a moment behind a save. */
  #heard: TreeFile | undefined;

  constructor(name: string, file: TreeFile | undefined) {
    this.#name = name;
    this.#heard = file;
    this.#base = baseOf(file);
    this.tree = this.#base.tree ?? NEW_TREE;
  }

  /** It has no file. */
  get isNew(): boolean {
    return this.#base.version === null;
  }

  get isUnsaved(): boolean {
    return canonicalJson(this.tree) !== canonicalJson(this.#base.tree);
  }

  get canUndo(): boolean {
    return this.#past.length > 0 && !this.isWriting;
  }

  get canRedo(): boolean {
    return this.#future.length > 0 && !this.isWriting;
  }

  /** `from` is the tree that was edited. A second edit of the same one replaces the first, as when typing. */
  change(tree: Tree, from = this.tree): void {
    if (from !== this.tree && from === this.#past.at(-1)) {
      this.#past.pop();
      this.tree = from;
    }
    if (canonicalJson(tree) !== canonicalJson(this.tree)) {
      this.#past.push(this.tree);
      this.#future = [];
      this.tree = tree;
      this.assigned = undefined;
    }
    this.onChange();
  }

  async undo(): Promise<void> {
    if (this.canUndo) await this.#takeStep(this.#past, this.#future);
  }

  async redo(): Promise<void> {
    if (this.canRedo) await this.#takeStep(this.#future, this.#past);
  }

  dismiss(): void {
    this.assigned = undefined;
    this.onChange();
  }

  /** Goes back to the file's tree. It can be undone. */
  revert(): void {
    if (this.inConflict) this.resolve("theirs");
    else if (this.#base.tree) this.change(this.#base.tree);
  }

  /** A draft without edits follows its file. */
  hear(file: TreeFile | undefined): void {
    if (file?.version === this.#heard?.version) return;
    this.#heard = file;
    this.inConflict = (file?.version ?? null) !== this.#base.version;
    if (this.inConflict && !this.isUnsaved) this.resolve("theirs");
  }

  /**
   * Ends a conflict. Whichever side is kept, later edits are based on the file as it is now. "Theirs" can be
   * undone.
   */
  resolve(side: "mine" | "theirs"): void {
    this.#base = baseOf(this.#heard);
    this.inConflict = false;
    if (side === "theirs" && this.#base.tree) this.change(this.#base.tree);
    this.onChange();
  }

  async save(): Promise<void> {
    if (this.isWriting || !this.isUnsaved) return;
    const { tree } = this;
    await this.#write(async () => {
      try {
        const path = `trees/${encodeURIComponent(this.#name)}`;
        const body = { ...tree, version: this.#base.version };
        const { version } = await askThroughReload<{ version: string }>(path, body, "PUT");
        this.#base = { tree, version };
        this.inConflict = false;
      } catch (error) {
        if (!(error instanceof TidehostError) || error.code !== "changedOnDisk") throw error;
        this.inConflict = true;
      }
    });
  }

  async assign(assignment: Assignment): Promise<void> {
    if (this.isWriting) return;
    await this.#write(async () => {
      this.#past.push(await this.#send(assignment));
      this.#future = [];
    });
  }

  /** Takes the last of `steps`, and leaves the way back in `returns`. */
  async #takeStep(steps: Step[], returns: Step[]): Promise<void> {
    const step = steps.pop() as Step;
    if ("nodes" in step) {
      returns.push(this.tree);
      this.tree = step;
      this.assigned = undefined;
      this.onChange();
      return;
    }
    await this.#write(async () => {
      try {
        returns.push(await this.#send(step));
      } catch (error) {
        // Keep the step for a retry only if the host was unreachable. One that it refuses would block every
        // step behind it.
        if (error instanceof TidehostError && error.code === "unreachable") steps.push(step);
        throw error;
      }
    });
  }

  /** Returns the assignment that takes this one back. */
  async #send({ archetype, from, to }: Assignment): Promise<Assignment> {
    const body: GiveTreeBody = { tree: to, replaces: from };
    this.assigned = undefined;
    await askThroughReload(`archetypes/${encodeURIComponent(archetype)}`, body, "PATCH");
    this.assigned = { archetype, from, to };
    return { archetype, from: to, to: from };
  }

  async #write(work: () => Promise<void>): Promise<void> {
    this.isWriting = true;
    this.onChange();
    try {
      await work();
    } finally {
      this.isWriting = false;
      this.onChange();
    }
  }
}

function baseOf(file: TreeFile | undefined): { tree?: Tree; version: string | null } {
  return { tree: treeIn(file?.value), version: file?.version ?? null };
}

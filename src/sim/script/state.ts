// One schema-checked state, from what is stored, through a handler, to what is to be stored.

import type { Schema } from "../../faults/schema-walk.ts";
import { show } from "../../faults/wording.ts";
import type { Player } from "../core/entity.ts";
import { parseAs } from "./definition.ts";
import type { Draft } from "./draft.ts";
import { nextVersion, sizeOf } from "./immutable.ts";
import { incremental } from "./incremental-schema.ts";
import { GAME_LIMITS } from "./limits.ts";
import { type Container, checkChars, checkLevels, isContainer } from "./plain-data.ts";
import type { ScriptState } from "./script-state.ts";

interface StateKind {
  /** What errors call it. */
  name: string;
  schema: Schema;
  mostChars: number;
}

export interface OpenState {
  /** For the handler to change in place. */
  value: unknown;
  /**
   * What to store, or `undefined` if nothing has changed. It shares each unchanged part with what was stored.
   * This throws if the state is no longer valid, and changes nothing, so finish every state before storing any.
   */
  finish(): Container | undefined;
}

/** What each result of a schema is as JSON. */
const versions = new WeakMap<object, Container>();

export function openWorldState(
  draft: Draft,
  { game }: ScriptState,
  stored: Container | undefined,
): OpenState {
  return openState(draft, { name: "state", schema: game.state, mostChars: GAME_LIMITS.stateChars }, stored);
}

export function openRun(draft: Draft, { game }: ScriptState, stored: Container | undefined): OpenState {
  return openState(draft, { name: "run", schema: game.run, mostChars: GAME_LIMITS.stateChars }, stored);
}

export function openProfile(
  draft: Draft,
  { game, profiles }: ScriptState,
  { id, client }: Player,
): OpenState {
  if (!game.profile) throw new TypeError("This game has no profiles. Give defineGame a profile schema.");
  const stored = profiles.get(id);
  if (!stored) throw new Error(`The profile of ${show(client.name)} has left this session with its player.`);
  return openState(
    draft,
    { name: "profile", schema: game.profile, mostChars: GAME_LIMITS.profileChars },
    stored,
  );
}

/** Throws if what is stored does not fit the schema. Nothing may ever change `stored`, or any part of it. */
function openState(draft: Draft, kind: StateKind, stored: Container | undefined): OpenState {
  const opened = read(kind, stored ?? {});
  const value = draft.copyOf(opened);
  return {
    value,
    finish() {
      const left = draft.finish(value, kind.name);
      if (left === opened) return undefined;
      checkSize(kind, left);
      // Where the schema has altered what was stored, the handler may have altered it back.
      const next = stored && stored !== opened ? (nextVersion(left, stored, [kind.name]) as Container) : left;
      // A state that its own schema refuses could never be read again.
      parseAs(incremental(kind.schema), next, kind.name);
      return next === stored ? undefined : next;
    },
  };
}

function read(kind: StateKind, stored: Container): Container {
  const parsed = parseAs(incremental(kind.schema), stored, kind.name);
  if (!isContainer(parsed)) throw new TypeError(`The schema of ${kind.name} must give an object.`);
  // A schema may give what JSON cannot hold, or parts of its own defaults.
  const version = versions.get(parsed) ?? (nextVersion(parsed, stored, [kind.name]) as Container);
  versions.set(parsed, version);
  checkSize(kind, version);
  return version;
}

export function checkSize({ name, mostChars }: Omit<StateKind, "schema">, state: Container): void {
  const { chars, levels } = sizeOf(state);
  checkLevels(levels, name);
  checkChars(chars, name, mostChars);
}

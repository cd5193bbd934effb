// Each tab is a player of its own, and stays that player through reloads. It holds a Web Lock on its key within
// a world, which the browser lets go of however the tab ends, so a new tab can tell which keys are free.

import { newPlayerKey } from "../../src/client/player-key.ts";
import { recall, remember } from "./storage.ts";
import { recallWorld } from "./worlds.ts";

export interface Claim {
  key: string;
  release(): void;
}

/**
 * Whether this tab's storage may be another tab's. A page that closes marks it as closed, so a mark of open
 * means that the tab was duplicated, or reloaded after a crash.
 */
let mayBeCopy = recall("tab").isOpen === true;
remember("tab", { ...recall("tab"), isOpen: true });
addEventListener("pagehide", () => remember("tab", { ...recall("tab"), isOpen: mayBeCopy }));

/** Says who this tab is, or with no argument that it is nobody. */
export function setTabPlayer(player?: { sessionId: string; key: string }): void {
  mayBeCopy = false;
  remember("tab", { ...player, isOpen: true });
  remember("tabKey", "");
}

export function tabKeyIn(sessionId: string): string | undefined {
  const tab = recall("tab");
  return tab.sessionId === sessionId
    ? tab.key
    : recallWorld(sessionId).keys.find((key) => key === recall("tabKey"));
}

/**
 * Claims the key that this tab last played in a world. Unless the tab may be a duplicate, it takes the lock by
 * force, since the page from before a reload may still hold it.
 */
export async function claimTabKey(sessionId: string): Promise<Claim | undefined> {
  const key = tabKeyIn(sessionId);
  if (!key) return undefined;
  const claim = await (mayBeCopy ? claimIfFree(sessionId, key) : seize(sessionId, key));
  if (!claim) setTabPlayer();
  return claim;
}

export function claimIfFree(sessionId: string, key: string): Promise<Claim | undefined> {
  return lock(sessionId, key, { ifAvailable: true });
}

/** Takes a key from any tab that has it. The host then tells that tab that it was replaced. */
export async function seize(sessionId: string, key: string): Promise<Claim> {
  return (await lock(sessionId, key, { steal: true })) as Claim;
}

/** The first of this browser's own keys that is free in a world and not among `taken`, or else a new one. */
export async function claimOwnKey(sessionId: string, taken: string[] = []): Promise<Claim> {
  for (const key of recall("keys")) {
    const claim = !taken.includes(key) && (await claimIfFree(sessionId, key));
    if (claim) return claim;
  }
  return seize(sessionId, addKey());
}

/** A key that no tab is playing in any world, for when the world is not known yet. */
export async function claimUnusedKey(): Promise<Claim> {
  const { held = [] } = (await navigator.locks?.query().catch(() => undefined)) ?? {};
  const inPlay = held.map(({ name = "" }) => name.slice(name.lastIndexOf("/") + 1));
  return claimOwnKey("any", inPlay);
}

/** The player whom a new world starts with. */
export function firstKey(): string {
  return recall("keys")[0] ?? addKey();
}

/**
 * Every key that this browser holds, those that came by a link included. First come those of the world that
 * began at `createdAtMs`, and then the last played.
 */
export function allKeys(createdAtMs?: number): string[] {
  const worlds = recall("worlds");
  const same = worlds.filter((world) => createdAtMs !== undefined && world.createdAtMs === createdAtMs);
  return [...new Set([...[...same, ...worlds].flatMap(({ keys }) => keys), ...recall("keys")])];
}

function addKey(): string {
  const key = newPlayerKey();
  remember("keys", [...recall("keys"), key]);
  return key;
}

/** A page on plain HTTP or in a sandbox gets no locks. There every key counts as free, so all tabs are one player. */
function lock(sessionId: string, key: string, options: LockOptions): Promise<Claim | undefined> {
  return new Promise((resolve) => {
    const doWithout = (): void => resolve({ key, release() {} });
    const hold = (granted: Lock | null): Promise<void> | void =>
      granted ? new Promise((release) => resolve({ key, release })) : resolve(undefined);
    if (!navigator.locks) doWithout();
    else navigator.locks.request(`tidehost/${sessionId}/${key}`, options, hold).catch(doWithout);
  });
}

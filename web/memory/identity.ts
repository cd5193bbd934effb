// Each tab is a player of its own. It holds a Web Lock on its key within a world, which the browser
// lets go of however the tab ends, so the next tab takes the first key that nobody is playing.

import { numberOf } from "../art/colour.ts";
import { recall, remember } from "./storage.ts";

const TEMPERS = ["Bold", "Merry", "Swift", "Salty", "Lucky", "Plucky", "Jolly"];
const BIRDS = [
  "Gull",
  "Tern",
  "Puffin",
  "Heron",
  "Petrel",
  "Gannet",
  "Curlew",
  "Plover",
  "Skua",
  "Egret",
  "Auk",
];

/** The page before a reload may take a moment to let go of its lock. */
const RELOAD_MS = 1000;

export interface Claim {
  key: string;
  release(): void;
}

/** Takes the first of `wanted` that is free in a world, or else any key of the pool, or else a new one. */
export async function claimKey(
  sessionId: string,
  pool: "keys" | "botKeys",
  wanted: string[] = [],
): Promise<Claim> {
  for (const key of new Set([...wanted, ...recall(pool)])) {
    const wait = key === recall("tabKey") && wanted.includes(key);
    const claim = await lock(
      sessionId,
      key,
      wait ? { signal: AbortSignal.timeout(RELOAD_MS) } : { ifAvailable: true },
    );
    if (claim) return claim;
  }
  return claimKey(sessionId, pool, [addKey(pool)]);
}

/** A key that no tab is playing in any world, for when the world is not known yet. */
export async function unusedKey(): Promise<string> {
  const { held = [] } = await navigator.locks.query();
  return recall("keys").find((key) => !held.some(({ name }) => name?.endsWith(key))) ?? addKey("keys");
}

/** The player whom a new world starts with. */
export function firstKey(): string {
  return recall("keys")[0] ?? addKey("keys");
}

export function playerName(key: string): string {
  const number = numberOf(key);
  return recall("names")[key] || `${TEMPERS[number % TEMPERS.length]} ${BIRDS[number % BIRDS.length]}`;
}

export function renamePlayer(key: string, name: string): void {
  remember("names", { ...recall("names"), [key]: name.trim() });
}

function addKey(pool: "keys" | "botKeys"): string {
  const key = crypto.randomUUID();
  remember(pool, [...recall(pool), key]);
  return key;
}

function lock(sessionId: string, key: string, options: LockOptions): Promise<Claim | undefined> {
  return new Promise((resolve) => {
    const hold = (granted: Lock | null): Promise<void> | void =>
      granted ? new Promise((release) => resolve({ key, release })) : resolve(undefined);
    navigator.locks.request(`tidehost/${sessionId}/${key}`, options, hold).catch(() => resolve(undefined));
  });
}

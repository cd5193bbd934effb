// How the worker and the sessions find a shard of the index.

import type { LocationHint } from "../protocol/bodies.ts";
import type { Env } from "./env.ts";
import type { SessionIndex } from "./session-index.ts";

/** The id of a session, or of a profile, starts with the name of the shard that lists it. */
export const SHARDS = [..."0123456789abcdef"];

/** Quick joins from one continent meet at one shard, which is how simultaneous ones share a session. */
const CONTINENTS: { code: string; shard: string; locationHint: LocationHint }[] = [
  { code: "NA", shard: "1", locationHint: "enam" },
  { code: "EU", shard: "2", locationHint: "weur" },
  { code: "AS", shard: "3", locationHint: "apac" },
  { code: "SA", shard: "4", locationHint: "sam" },
  { code: "OC", shard: "5", locationHint: "oc" },
  { code: "AF", shard: "6", locationHint: "afr" },
];

export function homeShard(continent: unknown): string {
  return CONTINENTS.find(({ code }) => code === continent)?.shard ?? "0";
}

export function shardOf(env: Env, id: string): DurableObjectStub<SessionIndex> {
  const name = id.charAt(0);
  // Without a hint a shard would stay wherever its first caller was, and a list calls all sixteen.
  const { locationHint } = CONTINENTS.find(({ shard }) => shard === name) ?? {};
  return env.SESSION_INDEX.getByName(name, { locationHint });
}

/** For a call that can do without the index's answer. */
export function logIndexFailure(error: unknown): undefined {
  console.warn(JSON.stringify({ level: "warn", event: "indexFailed", error: String(error) }));
}

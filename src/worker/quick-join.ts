import type { Vacancy } from "../durable/session-index.ts";
import { homeShard, logIndexFailure, SHARDS, shardOf } from "../durable/shards.ts";
import type { PaceName, QuickJoinBody } from "../protocol/bodies.ts";
import { type ErrorCode, HostError } from "../protocol/codes.ts";
import { nearestPace } from "../sim/record.ts";
import { approve, identify } from "./approval.ts";
import { checkMayCreate, newWorld, UNGUARDED } from "./founding.ts";
import { ask } from "./objects.ts";
import { checkRate } from "./rate.ts";
import type { Call } from "./route.ts";
import { hashKey, newSessionId } from "./secrets.ts";

/** Refusals that only show that the index was out of date. */
const STALE: ErrorCode[] = ["sessionFull", "sessionNotFound", "locked", "inviteInvalid", "removed"];
const MOST_TRIES = 12;

export async function quickJoin(
  call: Call,
  body: QuickJoinBody,
): Promise<{ sessionId: string; url: string }> {
  const claimant = await hashKey(body.playerKey);
  const { rules } = call.host;
  // Content may give both names one pace, and then sessions are listed under only one of them.
  const pace = body.pace && nearestPace(rules, rules.paces[body.pace]);
  const tried: string[] = [];
  while (tried.length < MOST_TRIES) {
    const { sessionId, isNew, isFounder } = await findVacancy(call, claimant, tried, pace);
    const there = { ...call, sessionId };
    try {
      const visitor = await identify(there, body);
      if (isFounder) await checkRate(call, "CREATE_LIMIT");
      if (isNew) await openPublic(there, body.pace);
      return { sessionId, url: await approve(there, body, visitor, true) };
    } catch (error) {
      const code = error instanceof HostError ? error.code : undefined;
      // Give the seat back, or each refused join would count against the session's capacity.
      if (code !== "sessionFull") {
        await shardOf(call.env, sessionId).release(claimant, sessionId).catch(logIndexFailure);
      }
      if (!code || !STALE.includes(code)) throw error;
      tried.push(sessionId);
    }
  }
  throw new HostError("unavailable", "Every seat was taken just before you came. Try again.");
}

/** Prefers a session with players on the caller's continent, then one anywhere, then an empty one, then a new one. */
async function findVacancy(
  call: Call,
  claimant: string,
  tried: string[],
  pace: PaceName | undefined,
): Promise<Vacancy & { isFounder?: boolean }> {
  const { c, env } = call;
  const home = homeShard(c.req.raw.cf?.continent);
  // A shard that is down has nothing to offer, which is no reason to fail.
  const claimAt = (shard: string, leastPlayers: number): Promise<Vacancy | undefined> =>
    shardOf(env, shard).claim(claimant, tried, undefined, { pace, leastPlayers }).catch(logIndexFailure);

  const near = await claimAt(home, 1);
  if (near) return near;
  const offers = await Promise.all(
    [...new Set([home, ...SHARDS])].map(async (shard) => ({
      shard,
      players: (await shardOf(env, shard).mostCompany(tried, { pace }).catch(logIndexFailure)) ?? -1,
    })),
  );
  for (const { shard, players } of offers.sort((a, b) => b.players - a.players)) {
    // Someone else may have taken that seat since.
    const found = players >= 0 && (await claimAt(shard, Math.min(players, 1)));
    if (found) return found;
  }
  await checkMayCreate(call);
  const newId = newSessionId(home);
  const vacancy = (await shardOf(env, home).claim(claimant, tried, newId, { pace })) as Vacancy;
  return { ...vacancy, isFounder: vacancy.sessionId === newId };
}

async function openPublic(call: Call, pace: PaceName | undefined): Promise<void> {
  const world = newWorld(call, { ...UNGUARDED, public: true }, { pace });
  world.settings.disposable = true;
  await ask(call, (session) => session.create(world, false)).catch((error: unknown) => {
    if (!(error instanceof HostError && error.code === "sessionExists")) throw error;
  });
}

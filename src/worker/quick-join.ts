import { homeShard, logIndexFailure, SHARDS, shardOf, type Vacancy } from "../durable/session-index.ts";
import type { JoinBody } from "../protocol/bodies.ts";
import { type ErrorCode, HostError } from "../protocol/codes.ts";
import { approve, identify } from "./approval.ts";
import { checkMayCreate, newWorld, UNGUARDED } from "./founding.ts";
import { ask } from "./objects.ts";
import { checkRate } from "./rate.ts";
import type { Call } from "./route.ts";
import { hashKey, newSessionId } from "./secrets.ts";

/** Refusals that only show that the index was out of date. */
const STALE: ErrorCode[] = ["sessionFull", "sessionNotFound", "locked", "inviteInvalid", "removed"];
const MOST_TRIES = 12;

export async function quickJoin(call: Call, body: JoinBody): Promise<{ sessionId: string; url: string }> {
  const claimant = await hashKey(body.playerKey);
  const tried: string[] = [];
  while (tried.length < MOST_TRIES) {
    const { sessionId, isNew, isFounder } = await findVacancy(call, claimant, tried);
    const there = { ...call, sessionId };
    try {
      const visitor = await identify(there, body);
      if (isFounder) await checkRate(call, "CREATE_LIMIT");
      if (isNew) await openPublic(there);
      return { sessionId, url: await approve(there, body, visitor, true) };
    } catch (error) {
      const code = error instanceof HostError ? error.code : undefined;
      // Or those who are turned away would make a session look full.
      if (code !== "sessionFull") {
        await shardOf(call.env, sessionId).release(claimant, sessionId).catch(logIndexFailure);
      }
      if (!code || !STALE.includes(code)) throw error;
      tried.push(sessionId);
    }
  }
  throw new HostError("unavailable", "Every seat was taken just before you came. Try again.");
}

/** Near home first, then anywhere, and only then in a new session. */
async function findVacancy(
  call: Call,
  claimant: string,
  tried: string[],
): Promise<Vacancy & { isFounder?: boolean }> {
  const { c, env } = call;
  const home = homeShard(c.req.raw.cf?.continent);
  // A shard that is down has nothing to offer, which is no reason to fail.
  const near = await shardOf(env, home).claim(claimant, tried).catch(logIndexFailure);
  if (near) return near;
  const vacant = await Promise.all(
    SHARDS.map((shard) => shardOf(env, shard).hasVacancy(tried).catch(logIndexFailure)),
  );
  const other = SHARDS[vacant.indexOf(true)];
  const far = other && (await shardOf(env, other).claim(claimant, tried));
  if (far) return far;
  await checkMayCreate(call);
  const newId = newSessionId(home);
  const vacancy = (await shardOf(env, home).claim(claimant, tried, newId)) as Vacancy;
  return { ...vacancy, isFounder: vacancy.sessionId === newId };
}

async function openPublic(call: Call): Promise<void> {
  const world = newWorld(call, { ...UNGUARDED, public: true }, {});
  world.settings.disposable = true;
  await ask(call, (session) => session.create(world, false)).catch((error: unknown) => {
    if (!(error instanceof HostError && error.code === "sessionExists")) throw error;
  });
}

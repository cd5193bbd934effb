import { SHARDS, shardOf, type Vacancy } from "../../durable/session-index.ts";
import { joinBody, type Listing, listAnswer, quickJoinAnswer } from "../../protocol/bodies.ts";
import { type ErrorCode, HostError } from "../../protocol/codes.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { approve, checkClient } from "../approval.ts";
import { checkMayCreate, newWorld, UNGUARDED } from "../founding.ts";
import { ask } from "../objects.ts";
import { retrying } from "../retry.ts";
import { type Call, type Route, route } from "../route.ts";
import { isSessionId, newSessionId } from "../secrets.ts";

/** Quick joins from one continent meet at one shard, which is how simultaneous ones share a session. */
const CONTINENTS = ["NA", "EU", "AS", "SA", "OC", "AF"];
/** Refusals that only show that the index was out of date. */
const STALE: ErrorCode[] = ["sessionFull", "sessionNotFound", "locked", "inviteInvalid", "removed"];
const MOST_TRIES = 12;

export const LOBBY_ROUTES: Route[] = [
  route({
    name: "listSessions",
    method: "GET",
    path: "/v1/sessions",
    summary: "The public sessions, or all of them for the operator",
    query: { cursor: "Goes on from the page that gave it." },
    status: 200,
    answer: listAnswer,
    async handle({ c, env, isOperator }) {
      const cursor = c.req.query("cursor") ?? "";
      if (cursor !== "" && !isSessionId(cursor)) {
        throw new HostError("invalidRequest", "cursor: Must be one that an earlier page gave.");
      }
      const size = LIMITS.sessionsPerPage;
      const shards = SHARDS.filter((shard) => shard >= cursor.charAt(0));
      const pages = shards.map((shard) =>
        retrying<Listing[]>(() => shardOf(env, shard).page(cursor, size + 1, isOperator)),
      );
      const found = (await Promise.all(pages)).flat();
      const sessions = found.slice(0, size);
      return {
        sessions,
        all: isOperator,
        cursor: found.length > size ? sessions.at(-1)?.sessionId : undefined,
      };
    },
  }),
  route({
    name: "quickJoin",
    method: "POST",
    path: "/v1/quick-join",
    summary: "Take a free seat in a public session, or start one",
    limit: "JOIN_LIMIT",
    body: joinBody,
    status: 200,
    answer: quickJoinAnswer,
    async handle(call, body) {
      checkClient(call, body);
      const tried: string[] = [];
      while (tried.length < MOST_TRIES) {
        const { sessionId, isNew } = await findVacancy(call, tried);
        const there = { ...call, sessionId };
        try {
          return { sessionId, url: await approve(there, body, isNew ? () => openPublic(there) : undefined) };
        } catch (error) {
          if (!(error instanceof HostError && STALE.includes(error.code))) throw error;
          tried.push(sessionId);
        }
      }
      throw new HostError("unavailable", "Every seat was taken just before you came. Try again.");
    },
  }),
];

/** Near home first, then anywhere, and only then in a new session. */
async function findVacancy(call: Call, tried: string[]): Promise<Vacancy> {
  const { c, env } = call;
  const home = SHARDS[CONTINENTS.indexOf(String(c.req.raw.cf?.continent)) + 1] as string;
  const near = await shardOf(env, home).claim(tried);
  if (near) return near;
  // A shard that is down has nothing to offer, which is no reason to fail.
  const vacant = await Promise.all(
    SHARDS.map((shard) =>
      shardOf(env, shard)
        .hasVacancy(tried)
        .catch(() => false),
    ),
  );
  const other = SHARDS[vacant.indexOf(true)];
  const far = other && (await shardOf(env, other).claim(tried));
  if (far) return far;
  await checkMayCreate(call);
  return (await shardOf(env, home).claim(tried, newSessionId(home))) as Vacancy;
}

async function openPublic(call: Call): Promise<void> {
  const world = newWorld(call, call.sessionId, { ...UNGUARDED, public: true }, {});
  await ask(call, (session) => session.create(world, false)).catch((error: unknown) => {
    if (!(error instanceof HostError && error.code === "sessionExists")) throw error;
  });
}

import { SHARDS, shardOf } from "../../durable/shards.ts";
import {
  knockAnswer,
  knockBody,
  type Listing,
  listAnswer,
  quickJoinAnswer,
  quickJoinBody,
} from "../../protocol/bodies.ts";
import { HostError } from "../../protocol/codes.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { checkClient } from "../approval.ts";
import { ask } from "../objects.ts";
import { quickJoin } from "../quick-join.ts";
import { retrying } from "../retry.ts";
import { type Route, route } from "../route.ts";
import { hashKey, isSessionId } from "../secrets.ts";

export const LOBBY_ROUTES: Route[] = [
  route({
    operationId: "listSessions",
    method: "get",
    path: "/v1/sessions",
    summary: "The public sessions, or all of them for the operator",
    limit: "JOIN_LIMIT",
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
    operationId: "quickJoin",
    method: "post",
    path: "/v1/quick-join",
    summary: "Take a free seat in a public session, or start one",
    limit: "JOIN_LIMIT",
    body: quickJoinBody,
    status: 200,
    answer: quickJoinAnswer,
    handle(call, body) {
      checkClient(call, body);
      return quickJoin(call, body);
    },
  }),
  route({
    operationId: "knock",
    method: "post",
    path: "/v1/sessions/{id}/knock",
    summary: "Which of these keys have played here, and whether an invite works, without taking a seat",
    limit: "JOIN_LIMIT",
    body: knockBody,
    status: 200,
    answer: knockAnswer,
    async handle(call, { playerKeys, invite }) {
      const keys = await Promise.all(playerKeys.map(hashKey));
      return ask(call, (session) => session.knock(keys, invite ?? undefined));
    },
  }),
];

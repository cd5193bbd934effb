// The worker that `tidehost dev` runs beside the game's, for /studio alone. The game's traffic never comes here.

import { type Context, Hono } from "hono";
import type { Answer } from "../../durable/answer.ts";
import type { Env } from "../../durable/env.ts";
import { SHARDS, shardOf } from "../../durable/shards.ts";
import type { Listing } from "../../protocol/bodies.ts";
import { ERROR_STATUS, HostError } from "../../protocol/codes.ts";
import { readJson } from "../body.ts";
import { jsonResponse, sessionStub } from "../objects.ts";
import { isSessionId } from "../secrets.ts";
import { objectionTo } from "./guard.ts";
import type { Inspectable } from "./session.ts";

interface StudioEnv {
  /** `FILES` is the command line, which has the page and the project's files. */
  Bindings: Env & { FILES: Fetcher };
}

const HEADERS = {
  "content-security-policy":
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};
const SHARD_PAGE = 10_000;

const app = new Hono<StudioEnv>();

app.use(async (c, next) => {
  const message = objectionTo(c.req.raw);
  if (message) return c.json({ error: { code: "unauthorized", message } }, 403, HEADERS);
  await next();
  for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
});

app.get("/studio/api/sessions", async (c) => {
  const pages = SHARDS.map((shard): Promise<Listing[]> => shardOf(c.env, shard).page("", SHARD_PAGE, true));
  return c.json((await Promise.all(pages)).flat().filter(({ players }) => players > 0));
});
app.get("/studio/api/sessions/:id", (c) => relay(c, (session) => session.look()));
app.get("/studio/api/sessions/:id/replay", (c) => relay(c, (session) => session.replay("replay")));
app.post("/studio/api/sessions/:id", async (c) => {
  const order = await readJson(c);
  return relay(c, (session) => session.obey(order));
});
app.all("*", (c) => c.env.FILES.fetch(c.req.raw));

app.onError((error, c) => {
  const { code, message } = error instanceof HostError ? error : new HostError("unavailable", error.message);
  return c.json({ error: { code, message } }, ERROR_STATUS[code]);
});

/** It asks once only: an order that is repeated would spawn twice. */
async function relay(
  c: Context<StudioEnv>,
  call: (session: Inspectable) => Promise<Answer<object>>,
): Promise<Response> {
  const sessionId = c.req.param("id") ?? "";
  if (!isSessionId(sessionId)) throw new HostError("sessionNotFound", "There is no such session.");
  const answer = await call(sessionStub(c.env, sessionId) as Inspectable);
  if ("error" in answer) throw new HostError(answer.error.code, answer.error.message);
  return jsonResponse(answer.value);
}

export default app;

import type { Context } from "hono";
import { cors } from "hono/cors";
import { Hono } from "hono/tiny";
import type { Env } from "../durable/env.ts";
import { settingsOf } from "../durable/settings.ts";
import { ERROR_STATUS, HostError } from "../protocol/codes.ts";
import { FROM_NETWORK_HEADER, INVITE_BASE_HEADER } from "../protocol/headers.ts";
import { explainIssues } from "../protocol/issues.ts";
import { readJson } from "./body.ts";
import { ask } from "./objects.ts";
import type { Host } from "./options.ts";
import { checkRate } from "./rate.ts";
import type { Call, Route } from "./route.ts";
import { ROUTES } from "./routes/index.ts";
import { hashSecret, isSessionId } from "./secrets.ts";

export function createApp(host: Host): Hono<{ Bindings: Env }> {
  const app = new Hono<{ Bindings: Env }>();
  // No route reads a cookie, so a page on another origin can do nothing that a script could not.
  app.use("/v1/*", cors({ maxAge: 86_400, exposeHeaders: [INVITE_BASE_HEADER] }));
  for (const route of ROUTES)
    app.on(route.method, route.path.replaceAll(/{(\w+)}/g, ":$1"), (c) => serve(host, route, c));
  app.notFound((c) =>
    refuse(c, new HostError("notFound", `There is no route ${c.req.method} ${c.req.path}.`)),
  );
  app.onError((error, c) => {
    if (error instanceof HostError) return refuse(c, error);
    // Log the path without the query, which may hold a ticket.
    console.error(
      JSON.stringify({ level: "error", event: "requestFailed", path: c.req.path, error: error.stack }),
    );
    return refuse(c, new HostError("unavailable", "The host could not answer. Try again in a moment."));
  });
  return app;
}

async function serve(host: Host, route: Route, c: Call["c"]): Promise<Response> {
  const { env } = c;
  const settings = settingsOf(env);
  const token = /^bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
  // Hashes are compared, so the time that a comparison takes gives nothing away.
  const tokenHash = token && (await hashSecret("token", token));
  const isOperator =
    !c.req.raw.headers.has(FROM_NETWORK_HEADER) &&
    !!tokenHash &&
    !!env.ADMIN_TOKEN &&
    tokenHash === (await hashSecret("token", env.ADMIN_TOKEN));
  const call: Call = { c, env, host, settings, sessionId: c.req.param("id") ?? "", isOperator };

  if (route.limit) await checkRate(call, route.limit);
  if (route.path.includes("{id}") && !isSessionId(call.sessionId)) {
    throw new HostError("sessionNotFound", "There is no such session. Check that the link is whole.");
  }
  if (!isOperator) await checkAccess(call, route, tokenHash);
  const answer = await route.handle(call, await readBody(call, route));
  if (answer instanceof Response) return answer;
  c.header("cache-control", "no-store");
  return route.status === 204 ? c.body(null, 204) : c.json(answer as object, route.status as 200);
}

async function checkAccess(call: Call, { access }: Route, tokenHash: string | undefined): Promise<void> {
  if (!access) return;
  if (access === "owner" && tokenHash && (await ask(call, (session) => session.isOwner(tokenHash)))) return;
  if (access === "operator" && call.c.req.raw.headers.has(FROM_NETWORK_HEADER)) {
    throw new HostError(
      "unauthorized",
      "`tidehost dev` serves the operator only at the 127.0.0.1 address and port that it printed.",
    );
  }
  const needed = access === "owner" ? "this session's ownerToken" : "the host's ADMIN_TOKEN";
  throw new HostError("unauthorized", `Send ${needed} as "Authorization: Bearer <token>".`);
}

async function readBody({ c }: Call, { body }: Route): Promise<unknown> {
  if (!body) return undefined;
  const result = body.safeParse(await readJson(c));
  if (!result.success) throw new HostError("invalidRequest", explainIssues(result.error, "body"));
  return result.data;
}

function refuse(c: Context, { code, message }: HostError): Response {
  return c.json({ error: { code, message } }, ERROR_STATUS[code]);
}

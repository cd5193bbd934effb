import * as z from "zod";
import {
  createBody,
  createdAnswer,
  joinAnswer,
  joinBody,
  layoutAnswer,
  statusAnswer,
} from "../../protocol/bodies.ts";
import { HostError } from "../../protocol/codes.ts";
import { PASS_HEADER } from "../../protocol/headers.ts";
import { approve, checkClient, identify } from "../approval.ts";
import { found, newWorld } from "../founding.ts";
import { ask, sessionStub } from "../objects.ts";
import { retrying } from "../retry.ts";
import { type Route, route } from "../route.ts";
import { readTicket } from "../tickets.ts";

export const PLAYER_ROUTES: Route[] = [
  route({
    operationId: "createSession",
    method: "post",
    path: "/v1/sessions",
    summary: "Start a new world",
    limit: "CREATE_LIMIT",
    body: createBody,
    status: 201,
    answer: createdAnswer,
    handle: (call, body) =>
      found(call, (there, access) => {
        const { locationHint } = body;
        const world = newWorld(there, { ...access, locationHint }, body);
        return ask({ ...there, locationHint }, (session) => session.create(world, true));
      }),
  }),
  route({
    operationId: "join",
    method: "post",
    path: "/v1/sessions/{id}/join",
    summary: "Take a seat, and get the URL of a socket",
    limit: "JOIN_LIMIT",
    body: joinBody,
    status: 200,
    answer: joinAnswer,
    async handle(call, body) {
      checkClient(call, body);
      return { url: await approve(call, body, await identify(call, body)) };
    },
  }),
  route({
    operationId: "openSocket",
    method: "get",
    path: "/v1/sessions/{id}/socket",
    summary: "The WebSocket that a join leads to",
    limit: "JOIN_LIMIT",
    query: { ticket: "The join's ticket. It is already in the URL that the join gave." },
    status: 101,
    async handle({ c, env, settings, sessionId }) {
      const pass = await readTicket(settings.ticketSecret, sessionId, c.req.query("ticket") ?? "");
      if (c.req.header("upgrade")?.toLowerCase() !== "websocket") {
        throw new HostError("invalidRequest", "Open this URL as a WebSocket.");
      }
      const headers = new Headers(c.req.raw.headers);
      headers.set(PASS_HEADER, encodeURIComponent(JSON.stringify(pass)));
      return retrying(() => sessionStub(env, sessionId).fetch(new Request("https://session/", { headers })));
    },
  }),
  route({
    operationId: "leave",
    method: "post",
    path: "/v1/sessions/{id}/leave",
    summary: "Free a seat, when there is no socket to close",
    limit: "JOIN_LIMIT",
    body: z.object({ ticket: z.string().describe("From the URL that the join gave. It may have expired.") }),
    status: 204,
    async handle(call, { ticket }) {
      const pass = await readTicket(call.settings.ticketSecret, call.sessionId, ticket, { ofAnyAge: true });
      await ask(call, (session) => session.leave(pass));
    },
  }),
  route({
    operationId: "getStatus",
    method: "get",
    path: "/v1/sessions/{id}",
    summary: "Who is playing, and how the session stands",
    status: 200,
    answer: statusAnswer,
    handle: (call) => ask(call, (session) => session.status()),
  }),
  route({
    operationId: "getLayout",
    method: "get",
    path: "/v1/sessions/{id}/layout",
    summary: "The ground of each area, of home and of each land in sight, with their nodes",
    status: 200,
    answer: layoutAnswer,
    handle: (call) => ask(call, (session) => session.layout()),
  }),
];

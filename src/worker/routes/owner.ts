import * as z from "zod";
import { accessAnswer, accessBody, createdAnswer, membersAnswer } from "../../protocol/bodies.ts";
import { REPLAY_FORMAT, REPLAY_VERSION } from "../../session/replay-file.ts";
import { worldFile } from "../../session/world-file.ts";
import { found, inviteUrl } from "../founding.ts";
import { ask, askOnce, jsonResponse } from "../objects.ts";
import { type Route, route } from "../route.ts";
import { randomToken } from "../secrets.ts";

export const OWNER_ROUTES: Route[] = [
  route({
    operationId: "changeAccess",
    method: "patch",
    path: "/v1/sessions/{id}",
    summary: "Lock the session, require or rotate an invite, or list it in public",
    access: "owner",
    body: accessBody,
    status: 200,
    answer: accessAnswer,
    async handle(call, { invite: wantsInvite, ...flags }) {
      const change =
        wantsInvite === undefined ? flags : { ...flags, invite: wantsInvite ? randomToken(8) : null };
      const { locked, invite, public: isPublic } = await ask(call, (session) => session.changeAccess(change));
      return { locked, invite, public: isPublic, inviteUrl: inviteUrl(call, call.sessionId, invite) };
    },
  }),
  route({
    operationId: "listPlayers",
    method: "get",
    path: "/v1/sessions/{id}/players",
    summary: "Everyone who has played in the session",
    access: "owner",
    status: 200,
    answer: membersAnswer,
    handle: async (call) => ({ players: await ask(call, (session) => session.members()) }),
  }),
  route({
    operationId: "removePlayer",
    method: "delete",
    path: "/v1/sessions/{id}/players/{player}",
    summary: "Remove a player, and keep their key out",
    access: "owner",
    status: 204,
    handle: (call) => ask(call, (session) => session.remove(call.c.req.param("player") ?? "")),
  }),
  route({
    operationId: "readmitPlayer",
    method: "post",
    path: "/v1/sessions/{id}/players/{player}/readmit",
    summary: "Undo a player's removal",
    access: "owner",
    status: 204,
    handle: (call) => ask(call, (session) => session.readmit(call.c.req.param("player") ?? "")),
  }),
  route({
    operationId: "exportWorld",
    method: "get",
    path: "/v1/sessions/{id}/export",
    summary: "The world, as a file",
    access: "owner",
    status: 200,
    answer: worldFile,
    async handle(call) {
      const file = await ask(call, (session) => session.backup("export"));
      return jsonResponse(file instanceof ReadableStream ? file : file.world);
    },
  }),
  route({
    operationId: "importWorld",
    method: "post",
    path: "/v1/sessions/import",
    summary: "Start a session from an export",
    limit: "CREATE_LIMIT",
    file: worldFile,
    status: 201,
    answer: createdAnswer,
    handle: (call) =>
      found(
        call,
        (there, access) =>
          askOnce(there, (session) => session.upload(call.c.req.raw.body, there.sessionId, true, access)),
        true,
      ),
  }),
  route({
    operationId: "getReplay",
    method: "get",
    path: "/v1/sessions/{id}/replay",
    summary: "The last minutes of play, for `tidehost replay`",
    access: "owner",
    status: 200,
    answer: z.object({ format: z.literal(REPLAY_FORMAT), version: z.int() }),
    async handle(call) {
      const file = await ask(call, (session) => session.replay("replay"));
      if (file instanceof ReadableStream) return jsonResponse(file);
      // An object of 0.1.0 cannot say what it plays by, so the worker's content is the best that there is.
      const { content, rules } = call.host;
      return {
        format: REPLAY_FORMAT,
        version: REPLAY_VERSION,
        content,
        gameHash: rules.game?.hash,
        stretches: file,
      } as const;
    },
  }),
  route({
    operationId: "deleteSession",
    method: "delete",
    path: "/v1/sessions/{id}",
    summary: "Delete the world for ever",
    access: "owner",
    status: 204,
    handle: (call) => ask(call, (session) => session.erase()),
  }),
];

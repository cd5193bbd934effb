import { tokenAnswer } from "../../protocol/bodies.ts";
import { backupFile } from "../../session/world-file.ts";
import { newOwnerToken } from "../founding.ts";
import { ask, askOnce, jsonResponse } from "../objects.ts";
import { type Route, route } from "../route.ts";

export const OPERATOR_ROUTES: Route[] = [
  route({
    operationId: "reissueOwnerToken",
    method: "post",
    path: "/v1/sessions/{id}/owner-token",
    summary: "Issue a new owner's token, which voids the old",
    access: "operator",
    status: 200,
    answer: tokenAnswer,
    async handle(call) {
      const { ownerToken, ownerTokenHash } = await newOwnerToken();
      await ask(call, (session) => session.changeAccess({ ownerTokenHash }));
      return { ownerToken };
    },
  }),
  route({
    operationId: "getBackup",
    method: "get",
    path: "/v1/sessions/{id}/backup",
    summary: "The world, with what keeps its owner's token and its invite working",
    access: "operator",
    status: 200,
    answer: backupFile,
    handle: async (call) => jsonResponse(await ask(call, (session) => session.backup("backup"))),
  }),
  route({
    operationId: "restoreBackup",
    method: "put",
    path: "/v1/sessions/{id}/backup",
    summary: "Restore a session under its old id",
    access: "operator",
    query: { overwrite: "`true` replaces a session that exists." },
    file: backupFile,
    status: 204,
    async handle({ c, env, sessionId }) {
      const overwrite = c.req.query("overwrite") === "true";
      // The first call to a session's object decides where it lives, so another object reads the hint.
      const reader = { env, sessionId: `reader-of-${sessionId}` };
      const { file, locationHint } = await askOnce(reader, (object) => object.locate(c.req.raw.body));
      await askOnce({ env, sessionId, locationHint }, (session) =>
        session.upload(file, sessionId, overwrite),
      );
    },
  }),
];

import { tokenAnswer } from "../../protocol/bodies.ts";
import { backupFile, readBackupFile, storedWorldOf } from "../../session/world-file.ts";
import { newOwnerToken } from "../founding.ts";
import { ask } from "../objects.ts";
import { type Route, route } from "../route.ts";

export const OPERATOR_ROUTES: Route[] = [
  route({
    name: "reissueOwnerToken",
    method: "POST",
    path: "/v1/sessions/:id/owner-token",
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
    name: "getBackup",
    method: "GET",
    path: "/v1/sessions/:id/backup",
    summary: "The world, with what keeps its owner's token and its invite working",
    access: "operator",
    status: 200,
    answer: backupFile,
    handle: (call) => ask(call, (session) => session.backup()),
  }),
  route({
    name: "restoreBackup",
    method: "PUT",
    path: "/v1/sessions/:id/backup",
    summary: "Restore a session under its old id",
    access: "operator",
    query: { overwrite: "`true` replaces a session that exists." },
    body: backupFile,
    readFile: readBackupFile,
    status: 204,
    handle(call, backup) {
      const world = storedWorldOf(backup, call.sessionId, Date.now());
      const overwrite = call.c.req.query("overwrite") === "true";
      const { locationHint } = backup.access;
      return ask({ ...call, locationHint }, (session) => session.create(world, overwrite));
    },
  }),
];

// A key is a secret and an account's id may be personal, so both come in a body and never in a URL.

import * as z from "zod";
import { type Answer, unwrap } from "../../durable/answer.ts";
import { keepsProfiles, type ProfileKeeper, profileStub } from "../../durable/profile-calls.ts";
import { SHARDS, shardOf } from "../../durable/shards.ts";
import { type ProfileBody, profileBody, profileId, profileListAnswer } from "../../protocol/bodies.ts";
import { HostError } from "../../protocol/codes.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { profileFile } from "../../session/profile-file.ts";
import { retrying } from "../retry.ts";
import { type Call, type Route, route } from "../route.ts";
import { hashCompanion, hashKey, hashSecret } from "../secrets.ts";

export const PROFILE_ROUTES: Route[] = [
  route({
    operationId: "readProfile",
    method: "post",
    path: "/v1/profiles/read",
    summary: "A player's profile, as it is now",
    access: "operator",
    body: profileBody,
    status: 200,
    answer: profileFile,
    async handle(call, body) {
      const id = await idOf(body);
      const { json, sessionId } = await retrying(() => askOnce(call, id, (keeper) => keeper.read(id)));
      return { id, sessionId, profile: JSON.parse(json) };
    },
  }),
  route({
    operationId: "eraseProfile",
    method: "post",
    path: "/v1/profiles/erase",
    summary: "Erase a player's profile for ever, and close their socket",
    access: "operator",
    body: profileBody,
    status: 204,
    async handle(call, body) {
      const id = await idOf(body);
      await retrying(() => askOnce(call, id, (keeper) => keeper.erase(id)));
    },
  }),
  route({
    operationId: "listProfiles",
    method: "get",
    path: "/v1/profiles",
    summary: "The id of every profile",
    access: "operator",
    query: { cursor: "Goes on from the page that gave it." },
    status: 200,
    answer: profileListAnswer,
    async handle({ c, env }) {
      const cursor = c.req.query("cursor") ?? "";
      if (cursor !== "" && !profileId.safeParse(cursor).success) {
        throw new HostError("invalidRequest", "cursor: Must be one that an earlier page gave.");
      }
      const size = LIMITS.profilesPerPage;
      const shards = keepsProfiles(env) ? SHARDS.filter((shard) => shard >= cursor.charAt(0)) : [];
      const pages = shards.map((shard) =>
        retrying<string[]>(() => shardOf(env, shard).profilePage(cursor, size + 1)),
      );
      const found = (await Promise.all(pages)).flat();
      const profiles = found.slice(0, size);
      return { profiles, cursor: found.length > size ? profiles.at(-1) : undefined };
    },
  }),
  route({
    operationId: "restoreProfile",
    method: "put",
    path: "/v1/profiles/{profile}",
    summary: "Restore a profile from a backup, unless it exists",
    access: "operator",
    file: profileFile,
    status: 200,
    answer: z.object({
      restored: z.boolean().describe("False if it exists and holds anything, and so was left alone."),
    }),
    async handle(call) {
      const id = profileId.safeParse(call.c.req.param("profile")).data;
      if (!id) throw new HostError("invalidRequest", "The path must end in a profile's id.");
      return { restored: await askOnce(call, id, (keeper) => keeper.restore(id, call.c.req.raw.body)) };
    },
  }),
];

async function idOf({ id, accountId, playerKey = "", sponsorKey }: ProfileBody): Promise<string> {
  if (id !== undefined) return id;
  if (accountId !== undefined) return hashSecret("account", accountId);
  return sponsorKey ? hashCompanion(playerKey, sponsorKey) : hashKey(playerKey);
}

async function askOnce<Value>(
  { env, host }: Call,
  id: string,
  call: (keeper: ProfileKeeper) => Promise<Answer<Value>>,
): Promise<Value> {
  if (!host.rules.game?.profile && !keepsProfiles(env)) {
    throw new HostError("notFound", "This host's game has no profiles.");
  }
  return unwrap(await call(profileStub(env, id)));
}

import { type JoinBody, playerName } from "../protocol/bodies.ts";
import { HostError, PROTOCOL } from "../protocol/codes.ts";
import type { Visitor } from "../session/admission.ts";
import { ask } from "./objects.ts";
import { publicUrl } from "./public-url.ts";
import type { Call } from "./route.ts";
import { hashCompanion, hashKey, hashSecret } from "./secrets.ts";
import { signTicket } from "./tickets.ts";

export function checkClient({ host }: Call, { protocol, dataHash }: JoinBody): void {
  if (protocol !== PROTOCOL) {
    throw new HostError(
      "protocolMismatch",
      `This host speaks protocol ${PROTOCOL}, and you speak ${protocol}.`,
    );
  }
  if (dataHash !== undefined && dataHash !== host.rules.content.dataHash) {
    throw new HostError("contentMismatch", "Your content is not this host's. Fetch /v1/content again.");
  }
}

/** Takes a seat in the call's session, and returns the URL that claims it. */
export async function approve(
  call: Call,
  body: JoinBody,
  visitor: Visitor,
  onlyIfOpen = false,
): Promise<string> {
  const { c, settings, sessionId } = call;
  const { stateHz, dataHash, joinId } = body;
  const invite = body.invite ?? undefined;
  await ask(call, (session) => session.admit({ ...visitor, joinId }, invite, onlyIfOpen));
  const ticket = await signTicket(settings.ticketSecret, sessionId, {
    ...visitor,
    invite,
    stateHz,
    dataHash,
    joinId,
  });
  return `${publicUrl(c.req.raw).replace(/^http/, "ws")}/v1/sessions/${sessionId}/socket?ticket=${ticket}`;
}

/** Who is asking, once the game's hook has agreed. */
export async function identify(
  { c, env, host, sessionId }: Call,
  { playerKey, sponsorKey, name }: JoinBody,
): Promise<Visitor> {
  const verdict = host.mayJoin ? await host.mayJoin({ request: c.req.raw, env, sessionId, name }) : true;
  if (!verdict) throw new HostError("unauthorized", "This game does not let you join.");
  const key = await (sponsorKey ? hashCompanion(playerKey, sponsorKey) : hashKey(playerKey));
  if (verdict === true) return { key, name, sponsor: sponsorKey && (await hashKey(sponsorKey)) };
  // Otherwise every player for whom a hook found no id would share one bag.
  if (typeof verdict.accountId !== "string" || verdict.accountId === "") {
    throw new TypeError("mayJoin returned an account whose accountId is not text, or is empty.");
  }
  const account = await hashSecret("account", verdict.accountId);
  return { key, account, name: playerName.safeParse(verdict.name).data ?? name };
}

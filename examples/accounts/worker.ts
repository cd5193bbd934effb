// Players come from your own login, which signs a JWT with the secret ACCOUNTS_SECRET. Guests may still join
// by invite. A guest who signs in keeps the bag that their key has earned, and then has it on any device.

import content from "tidehost:content";
import { verify } from "hono/jwt";
import { createHost } from "tidehost/worker";

interface Bindings {
  ACCOUNTS_SECRET: string;
}

/** A token that your login made for another of your services is no good here. */
const AUDIENCE = "my-game";

const host = createHost<Bindings>({
  content,
  mayCreate: async ({ request, env }) => (await accountOf(request, env)) !== undefined,
  async mayJoin({ request, env }) {
    if (!request.headers.has("authorization")) return true;
    // A bad token is refused. To let its player in as a guest would show them an empty bag.
    return (await accountOf(request, env)) ?? false;
  },
});

async function accountOf(
  request: Request,
  env: Bindings,
): Promise<{ accountId: string; name?: string } | undefined> {
  if (!env.ACCOUNTS_SECRET) throw new Error("Run `npx wrangler secret put ACCOUNTS_SECRET`.");
  const token = request.headers.get("authorization")?.replace(/^bearer +/i, "") ?? "";
  const claims = await verify(token, env.ACCOUNTS_SECRET, { alg: "HS256", aud: AUDIENCE }).catch(
    () => undefined,
  );
  // `verify` checks an expiry only if there is one.
  if (typeof claims?.sub !== "string" || claims.sub === "" || !claims.exp) return undefined;
  return { accountId: claims.sub, name: typeof claims.name === "string" ? claims.name : undefined };
}

export const { Session, SessionIndex, Profile } = host;
export default host.worker;

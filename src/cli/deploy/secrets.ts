import { randomBytes } from "node:crypto";
import * as z from "zod";
import { Failure } from "../failure.ts";
import { isCi } from "./ci.ts";
import type { Target } from "./target.ts";
import { askWrangler } from "./wrangler.ts";

export function newSecret(): string {
  return randomBytes(32).toString("hex");
}

/** The names of the secrets that the worker has. */
export function listSecrets({ secretArgs, secretEnv }: Target, configFile: string): string[] {
  // WRANGLER_LOG=warn would silence the answer, and =debug would bury it.
  const env = { ...secretEnv, WRANGLER_LOG: "log" };
  const { ok, answer, complaint } = askWrangler(["secret", "list", "--format=json", ...secretArgs], env);
  // 10007 is Cloudflare's code for a worker that does not exist yet.
  if (!ok && /Worker ".*not found|code: 10007/.test(complaint)) return [];
  const names = ok ? namesIn(answer) : undefined;
  if (names) return names;
  // Any other failure says nothing of which secrets there are, and a guess could replace one.
  throw new Failure(
    `${complaint || answer}\n\nWrangler could not list the worker's secrets, so nothing was deployed. ` +
      adviceOn(complaint, configFile),
  );
}

function adviceOn(complaint: string, configFile: string): string {
  if (/More than one account/.test(complaint))
    return `Choose one of the accounts above: put its id in ${configFile} as account_id, or in CLOUDFLARE_ACCOUNT_ID.`;
  if (!/CLOUDFLARE_API_TOKEN|authenticat|log(ged)? ?in\b/i.test(complaint))
    return "Mend what it says above, and deploy again.";
  // Wrangler prefers a token to a login, and refuses to log in while there is one.
  return isCi() || process.env.CLOUDFLARE_API_TOKEN
    ? "Set CLOUDFLARE_API_TOKEN to a token that may edit this account's Workers."
    : "If you are not logged in, run `npx wrangler login`.";
}

/** Wrangler may print notices before its answer. */
function namesIn(answer: string): string[] | undefined {
  try {
    const list = JSON.parse(answer.slice(answer.search(/^\[\s*[{\]]/m), answer.lastIndexOf("]") + 1));
    return z
      .array(z.object({ name: z.string() }))
      .parse(list)
      .map(({ name }) => name);
  } catch {
    // The caller stops, and shows the answer that could not be read.
    return undefined;
  }
}

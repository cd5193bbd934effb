import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import * as z from "zod";
import { Failure } from "../failure.ts";
import { askWrangler } from "./wrangler.ts";

export const ADMIN_TOKEN_FILE = ".admin-token";
const SHORTEST_TOKEN = 24;

/** A value for each secret that the worker lacks. One that it has is never replaced. */
export function missingSecrets(target: string[]): Record<string, string> {
  const present = listSecrets(target);
  return {
    ...(present.includes("TICKET_SECRET") ? {} : { TICKET_SECRET: newSecret() }),
    ...(present.includes("ADMIN_TOKEN") ? {} : { ADMIN_TOKEN: adminToken() }),
  };
}

function listSecrets(target: string[]): string[] {
  const { ok, answer, complaint } = askWrangler(["secret", "list", "--format=json", ...target]);
  // 10007 is Cloudflare's code for a worker that does not exist yet.
  if (!ok && /Worker ".*not found|code: 10007/.test(complaint)) return [];
  const names = ok ? namesIn(answer) : undefined;
  if (names) return names;
  // Any other failure says nothing of which secrets there are, and a guess could replace one.
  throw new Failure(
    `${complaint || answer}\n\nWrangler could not list the worker's secrets, so nothing was deployed. ` +
      "If you are not logged in, run `npx wrangler login`.",
  );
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
    return undefined;
  }
}

/** A new one is stored before it is uploaded, so it cannot be lost. It is never printed: CI keeps its logs. */
function adminToken(): string {
  const given = process.env.ADMIN_TOKEN;
  if (!given && !existsSync(ADMIN_TOKEN_FILE))
    writeFileSync(ADMIN_TOKEN_FILE, `${newSecret()}\n`, { mode: 0o600 });
  const token = (given || readFileSync(ADMIN_TOKEN_FILE, "utf8")).trim();
  if (token.length >= SHORTEST_TOKEN && /^[!-~]+$/.test(token)) return token;
  throw new Failure(
    `${given ? "ADMIN_TOKEN" : ADMIN_TOKEN_FILE} opens every world, so it needs ${SHORTEST_TOKEN} or more ASCII ` +
      "characters, and no spaces. Remove it, and a good one is made. Nothing was deployed.",
  );
}

function newSecret(): string {
  return randomBytes(32).toString("hex");
}

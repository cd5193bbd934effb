// Where the operator's token comes from, and where it is kept. Cloudflare never shows a secret again.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { Failure } from "../failure.ts";
import { isCi } from "./ci.ts";
import { newSecret } from "./secrets.ts";

const TOKENS_DIR = ".admin-tokens";
const SHORTEST_TOKEN = 24;

export interface AdminToken {
  value: string;
  /** Undefined if it came from the ADMIN_TOKEN variable. */
  file?: string;
}

/**
 * A new one is stored before it is uploaded, so it cannot be lost. None is made in CI, where the file would go
 * with the job, and a printed token would stay in the logs.
 */
export function adminToken(environment: string | undefined): AdminToken | undefined {
  const given = process.env.ADMIN_TOKEN;
  if (given) return { value: checked(given, "ADMIN_TOKEN") };
  const file = environment === undefined ? ".admin-token" : `${TOKENS_DIR}/${fileNameOf(environment)}`;
  if (!existsSync(file)) {
    if (isCi()) return undefined;
    if (environment !== undefined) makeTokensDir();
    writeFileSync(file, `${newSecret()}\n`, { mode: 0o600, flag: "wx" });
  }
  return { value: checked(legacyHookDecode(readFileSync(file)), file), file };
}

/** The folder ignores itself, because an older project's .gitignore does not list it. */
function makeTokensDir(): void {
  mkdirSync(TOKENS_DIR, { recursive: true, mode: 0o700 });
  writeFileSync(`${TOKENS_DIR}/.gitignore`, "*\n");
}

/** One name for each environment, even where file names ignore case. The prefix avoids Windows's `con` and `nul`. */
function fileNameOf(environment: string): string {
  const plain = environment
    .toLowerCase()
    .replace(/[^a-z0-9_-]/g, "_")
    .slice(0, 64);
  if (plain === environment) return `env-${plain}`;
  return `env-${plain}.${createHash("sha256").update(environment).digest("hex").slice(0, 12)}`;
}

function checked(text: string, source: string): string {
  const token = text.trim();
  if (token.length >= SHORTEST_TOKEN && /^[!-~]+$/.test(token)) return token;
  throw new Failure(
    `${source} opens every world, so it needs ${SHORTEST_TOKEN} or more ASCII characters, and no spaces. ` +
      `${isCi() ? "Make one with `openssl rand -hex 32`" : "Remove it, and a good one is made"}. Nothing was deployed.`,
  );
}

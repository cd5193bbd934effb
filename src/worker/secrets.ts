import { hashText } from "../sim/math/hash.ts";

const hex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export function randomToken(bytes: number): string {
  return hex(crypto.getRandomValues(new Uint8Array(bytes)));
}

/** `kind` keeps a key, an account and a token that happen to be equal from standing in for each other. */
export async function hashSecret(
  kind: "key" | "companion" | "account" | "token",
  secret: string,
): Promise<string> {
  return hex(
    new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${kind}:${secret}`))),
  );
}

export function hashKey(playerKey: string): Promise<string> {
  return hashSecret("key", playerKey.toLowerCase());
}

/** Hashes both keys, so that a companion's key is of no use without its sponsor's, and passes no lock or invite. */
export function hashCompanion(playerKey: string, sponsorKey: string): Promise<string> {
  return hashSecret("companion", `${sponsorKey} ${playerKey}`.toLowerCase());
}

const CHECK_DIGITS = 6;

/** The index's shard, 100 random bits, and check digits so that a mistyped id never wakes an object. */
export function newSessionId(shard = randomToken(1).charAt(0)): string {
  return withCheck(shard + randomToken(13).slice(1));
}

export function isSessionId(text: string): boolean {
  return /^[0-9a-f]{32}$/.test(text) && withCheck(text.slice(0, -CHECK_DIGITS)) === text;
}

function withCheck(body: string): string {
  return body + hashText(body).slice(0, CHECK_DIGITS);
}

import { randomInt } from "node:crypto";

/** For a rate limit. All workers of an account that name the same namespace count against one another's limit. */
export function newNamespaceId(): string {
  return String(randomInt(100_000_000, 1_000_000_000));
}

import { HostError } from "../protocol/codes.ts";
import type { Call, Route } from "./route.ts";

/** Counts a request against its address. The operator has no limit. */
export async function checkRate(
  { c, env, isOperator }: Call,
  limit: NonNullable<Route["limit"]>,
): Promise<void> {
  const limiter = isOperator ? undefined : env[limit];
  if (!limiter || (await limiter.limit({ key: c.req.header("cf-connecting-ip") ?? "" })).success) return;
  c.header("retry-after", "60");
  throw new HostError("rateLimited", "Too many requests have come from your address. Wait a minute.");
}

import type { Context } from "hono";
import { bodyLimit } from "hono/body-limit";
import { parseJson, tooLarge } from "../durable/body.ts";
import { LIMITS } from "../protocol/limits.ts";

const limit = bodyLimit({
  maxSize: LIMITS.bodyBytes,
  onError: () => Promise.reject(tooLarge(LIMITS.bodyBytes)),
});

/** A request's JSON, whatever content type it claims. Not for a stored file, which the worker must only stream. */
export async function readJson(c: Context): Promise<unknown> {
  // Called here rather than mounted, so that a request's rate and token are checked before its body is read.
  await limit(c, async () => undefined);
  return parseJson(await c.req.arrayBuffer());
}

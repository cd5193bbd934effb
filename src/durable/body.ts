import { decode } from "../faults/decode.ts";
import { HostError } from "../protocol/codes.ts";
import { depthOf } from "../protocol/json-depth.ts";
import { LIMITS } from "../protocol/limits.ts";

/** A request's JSON, whatever content type it claims. No body at all is an empty object. */
export async function readJson(body: ReadableStream<Uint8Array> | null, maxBytes: number): Promise<unknown> {
  const { text, slip } = decode(await readBytes(body, maxBytes));
  if (slip)
    throw new HostError("invalidRequest", "body: Must be UTF-8 text, or UTF-16 with a byte-order mark.");
  if (text.trim() === "") return {};
  if (depthOf(text) > LIMITS.nesting) {
    throw new HostError("invalidRequest", `body: Must nest ${LIMITS.nesting} levels deep at most.`);
  }
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the body, which may hold a key.
    throw new HostError("invalidRequest", "body: Must be JSON, and whole.");
  }
}

/** Counts as it reads, because a stream need not say how long it is. */
async function readBytes(body: ReadableStream<Uint8Array> | null, maxBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body ?? []) {
    length += chunk.length;
    if (length > maxBytes) throw new HostError("tooLarge", `body: Must be ${maxBytes / 1024} KiB at most.`);
    chunks.push(chunk);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

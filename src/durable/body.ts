import { decode } from "../faults/decode.ts";
import { HostError } from "../protocol/codes.ts";
import { depthOf } from "../protocol/json-depth.ts";
import { LIMITS } from "../protocol/limits.ts";

/** Reads an export or a backup. It counts as it reads, because a stream need not say how long it is. */
export async function readJsonFile(file: ReadableStream<Uint8Array> | null): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of file ?? []) {
    length += chunk.length;
    if (length > LIMITS.importBytes) throw tooLarge(LIMITS.importBytes);
    chunks.push(chunk);
  }
  return parseJson(await new Blob(chunks).arrayBuffer());
}

export function tooLarge(maxBytes: number): HostError {
  return new HostError("tooLarge", `body: Must be ${maxBytes / 1024} KiB at most.`);
}

/** A body's JSON. No body at all is an empty object. */
export function parseJson(bytes: ArrayBuffer): unknown {
  const { text, slip } = decode(new Uint8Array(bytes));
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

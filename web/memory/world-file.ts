// Files on the player's device.

import { decode } from "../../src/faults/decode.ts";
import { LIMITS } from "../../src/protocol/limits.ts";

const ADVICE = 'Choose a file that "Export" saved.';

/** Reads an export. If the file is something else, it throws words that a player can act on. */
export async function readWorldFile(file: File): Promise<object> {
  // Allow far more than the host's limit, since an indented file shrinks when it is sent. The host checks the
  // rest.
  if (file.size > 8 * LIMITS.importBytes)
    throw new Error(`${file.name} is too large to be a world. ${ADVICE}`);
  const bytes = await file.arrayBuffer().catch((cause) => {
    throw new Error(`${file.name} could not be read.`, { cause });
  });
  const { text, slip } = decode(new Uint8Array(bytes));
  if (slip) throw new Error(`${file.name}: ${slip.message}`);
  let value: { format?: unknown } | null;
  try {
    value = JSON.parse(text);
  } catch {
    throw new Error(`${file.name} is not JSON. ${ADVICE}`);
  }
  if (value?.format === "tidehost-world") return value;
  const kind = value?.format === "tidehost-replay" ? "a replay, and not a world" : "not a world";
  throw new Error(`${file.name} is ${kind}. ${ADVICE}`);
}

export function download(filename: string, value: object): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

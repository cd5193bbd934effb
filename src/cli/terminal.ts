import { Writable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { printable } from "./printable.ts";

/**
 * From here on, all that this process prints is `printable`. Commands print what players, files and remote hosts
 * wrote, and game.ts may log it too, so it is done on the streams, where none of them can forget it.
 */
export function guardTerminal(): void {
  guard(process.stdout);
  guard(process.stderr);
  // Node's own report of a crash would bypass the stream.
  process.on("uncaughtException", (error) => {
    console.error(error);
    process.exit(1);
  });
}

/** Standard error without the guard, for the codes that redraw a live display. Its text must be made `printable`. */
export const unguardedStderr: NodeJS.WritableStream = Object.create(process.stderr, {
  write: { value: (text: string) => Writable.prototype.write.call(process.stderr, text, "utf8") },
  // A terminal of unknown size reports 0, in which nothing would fit.
  columns: { get: () => process.stderr.columns || undefined },
  rows: { get: () => process.stderr.rows || undefined },
});

function guard(stream: NodeJS.WriteStream): void {
  const write = stream.write.bind(stream) as (text: string, ...rest: unknown[]) => boolean;
  // Bytes may end in the middle of a character, which the decoder then keeps for the next write.
  const decoder = new StringDecoder();
  stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean =>
    write(printable(typeof chunk === "string" ? chunk : decoder.write(Buffer.from(chunk))), ...rest);
}

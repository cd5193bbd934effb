import { unzipSync } from "node:zlib";
import { Decompress } from "fzstd";

/** Each throws a `RangeError` as soon as its output passes `limit` bytes, and any other error for bad data. */
export const INFLATERS = new Map<string, (packed: Buffer, limit: number) => Buffer>([
  ["", (packed) => packed],
  ["zlib", unzip],
  ["gzip", unzip],
  ["zstd", unzstd],
]);

const ZSTD_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
/** What the format asks every decoder to allow. */
const ZSTD_WINDOW_BYTES = 8 << 20;

function unzip(packed: Buffer, limit: number): Buffer {
  return unzipSync(packed, { maxOutputLength: Math.max(1, limit) });
}

function unzstd(packed: Buffer, limit: number): Buffer {
  // The decoder sets aside whatever memory a frame asks for, before it gives any output to count.
  for (let at = packed.indexOf(ZSTD_MAGIC); at >= 0; at = packed.indexOf(ZSTD_MAGIC, at + 1)) {
    if (windowOf(packed.subarray(at + ZSTD_MAGIC.length)) > Math.max(limit, ZSTD_WINDOW_BYTES)) {
      throw new RangeError("The window is too large.");
    }
  }
  const blocks: Uint8Array[] = [];
  let size = 0;
  new Decompress((block) => {
    size += block.length;
    if (size > limit) throw new RangeError("The output is too large.");
    blocks.push(block);
  }).push(packed, true);
  return Buffer.concat(blocks);
}

/** From a frame's header, as RFC 8878 lays it out. A frame of one segment uses its own size. */
function windowOf(header: Buffer): number {
  const [flags = 0, descriptor = 0] = header;
  if ((flags & 0x20) === 0) return 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  const start = 1 + ([0, 1, 2, 4][flags & 3] ?? 0);
  return header
    .subarray(start, start + (1 << (flags >> 6)))
    .reduceRight((size, byte) => size * 256 + byte, 0);
}

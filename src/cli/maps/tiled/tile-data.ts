import { counted, listed, show } from "../../../faults/wording.ts";
import { INFLATERS } from "./inflate.ts";
import type { Layer } from "./schema.ts";

/** Ends the import with the rest of a sentence about the layer. */
type Fail = (cause: string) => never;

const BYTES_PER_TILE = 4;
const MAX_GID = 0xffffffff;

/** The global tile ids of a layer or of one of its chunks, flip bits included. There must be `count`. */
export function decodeTiles(layer: Layer, data: string | number[], count: number, fail: Fail): number[] {
  const gids = typeof data === "string" ? decodeText(layer, data, count, fail) : data;
  if (gids.length === count) return gids;
  return fail(
    `has ${counted(gids.length, "tile")}, where its size calls for ${count}. Save it again from Tiled.`,
  );
}

function decodeText(
  { encoding, compression = "" }: Layer,
  text: string,
  count: number,
  fail: Fail,
): number[] {
  if (encoding === "csv") return fromCsv(text, fail);
  if (encoding !== "base64") fail(`has the encoding ${show(encoding ?? "")}. Use "csv" or "base64".`);
  if (!/^[\s\w+/=-]*$/.test(text)) fail("is not valid base64. Save it again from Tiled.");
  const bytes = inflate(Buffer.from(text, "base64"), compression, count, fail);
  if (bytes.length % BYTES_PER_TILE !== 0) fail("ends in the middle of a tile. Save it again from Tiled.");
  return Array.from({ length: bytes.length / BYTES_PER_TILE }, (_, i) =>
    bytes.readUInt32LE(i * BYTES_PER_TILE),
  );
}

function fromCsv(text: string, fail: Fail): number[] {
  return (text.match(/[^\s,]+/g) ?? []).map((word, index) =>
    /^\d+$/.test(word) && Number(word) <= MAX_GID
      ? Number(word)
      : fail(`has ${show(word)} as tile ${index + 1}, which is not a tile's number.`),
  );
}

function inflate(packed: Buffer, compression: string, count: number, fail: Fail): Buffer {
  const known = [...INFLATERS.keys()].filter(Boolean).map(show);
  const inflater =
    INFLATERS.get(compression) ??
    fail(`has the compression ${show(compression)}. Use ${listed(known, "or")}.`);
  const limit = count * BYTES_PER_TILE;
  try {
    return inflater(packed, limit);
  } catch (error) {
    return fail(
      error instanceof RangeError
        ? `inflates past its limit, the ${limit} bytes that ${counted(count, "tile")} take. Save it again from Tiled.`
        : `has damaged ${compression} data. Save it again from Tiled.`,
    );
  }
}

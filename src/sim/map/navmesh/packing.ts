// A tile of a navmesh as base64, which a worker can hold for every map without unpacking any.
//
//   column, row                    a byte each
//   left, top, width and height    three bytes for each patch, in lanes from the tile's corner
//
// Vertices and neighbours follow from the patches, and would weigh many times as much.

import { type Patch, TILE_LANES, type Tile } from "./patches.ts";

const HEADER_BYTES = 2;
const PATCH_BYTES = 3;

export function packTile({ column, row, patches }: Tile): string {
  const body = patches.map(({ left, top, right, bottom }) =>
    String.fromCharCode(left % TILE_LANES, top % TILE_LANES, ((right - left) << 4) | (bottom - top)),
  );
  return btoa(String.fromCharCode(column, row) + body.join(""));
}

/** Reads no more than the header. */
export function placeOfTile(packed: string): Omit<Tile, "patches"> {
  const header = atob(packed.slice(0, 4));
  return { column: header.charCodeAt(0), row: header.charCodeAt(1) };
}

export function unpackTile(packed: string): Tile {
  const bytes = atob(packed);
  const column = bytes.charCodeAt(0);
  const row = bytes.charCodeAt(1);
  const patches: Patch[] = [];
  for (let at = HEADER_BYTES; at < bytes.length; at += PATCH_BYTES) {
    const left = column * TILE_LANES + bytes.charCodeAt(at);
    const top = row * TILE_LANES + bytes.charCodeAt(at + 1);
    const size = bytes.charCodeAt(at + 2);
    patches.push({ left, top, right: left + (size >> 4), bottom: top + (size & 15) });
  }
  return { column, row, patches };
}

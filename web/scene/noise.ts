/** A number from 0 to 1 that depends on whole coordinates alone, so scenery never shimmers. */
export function luckAt(x: number, y: number, salt = 0): number {
  const mixed = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b1);
  const spread = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  return (Math.imul(spread ^ (spread >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

/** The same, varying gently between whole coordinates. */
export function swellAt(x: number, y: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const along = (row: number): number =>
    luckAt(left, row) + (luckAt(left + 1, row) - luckAt(left, row)) * (x - left);
  return along(top) + (along(top + 1) - along(top)) * (y - top);
}

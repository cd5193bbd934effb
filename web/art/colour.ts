export interface Palette {
  ground: string;
  sand: string;
  rock: string;
  trees: string;
}

export const SEA = "#17708f";

export function lighter(colour: string, percent: number): string {
  return `color-mix(in srgb, ${colour}, #fffbe0 ${percent}%)`;
}

export function darker(colour: string, percent: number): string {
  return `color-mix(in srgb, ${colour}, #1b1f45 ${percent}%)`;
}

const ISLAND: Palette = { ground: "#7fb069", sand: "#ead9a7", rock: "#8b8f94", trees: "#3a7d50" };
/** For a game's own areas, which may as well be indoors as out. */
export const STONE: Palette = { ground: "#8f978c", sand: "#c9bd98", rock: "#4d5468", trees: "#3a7d50" };

/** An area's `meta.palette`, with a colour from `plain` for each that it leaves out. */
export function paletteOf(meta: unknown, plain = ISLAND): Palette {
  const palette = fieldOf(meta, "palette");
  return {
    ground: colourIn(palette, "ground", plain.ground),
    sand: colourIn(palette, "sand", plain.sand),
    rock: colourIn(palette, "rock", plain.rock),
    trees: colourIn(palette, "trees", plain.trees),
  };
}

/** `meta` is free-form, so anything in it that is no colour gives way to `plain`. */
export function colourIn(meta: unknown, key: string, plain: string): string {
  const colour = fieldOf(meta, key);
  return typeof colour === "string" && CSS.supports("color", colour) ? colour : plain;
}

export function fieldOf(meta: unknown, key: string): unknown {
  return typeof meta === "object" && meta !== null ? Reflect.get(meta, key) : undefined;
}

/** A hash of a text. Texts that differ only by counting up, such as "p1" and "p2", give consecutive numbers. */
export function numberOf(text: string): number {
  return Array.from(text).reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 1_000_003, 0);
}

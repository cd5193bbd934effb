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

/** An island's `meta.palette`, with a plain colour for each that it leaves out. */
export function paletteOf(meta: unknown): Palette {
  const palette = fieldOf(meta, "palette");
  return {
    ground: colourIn(palette, "ground", "#7fb069"),
    sand: colourIn(palette, "sand", "#ead9a7"),
    rock: colourIn(palette, "rock", "#8b8f94"),
    trees: colourIn(palette, "trees", "#3a7d50"),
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

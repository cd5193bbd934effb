// Drawn within 12 of their centre, as items are.

import { type Art, INK, limb, line, oval, patch, solid } from "./art.ts";
import { darker, lighter } from "./colour.ts";

export const BRASS = "#ffd166";

export const PADLOCK: Art = [
  limb("M-4-1V-5A4 4 0 0 1 4-5V-1", "#dfe7f2", 2),
  solid("M-7-2H7V9H-7z", BRASS),
  patch(oval(0, 2.2, 1.8), INK),
  line("M0 3V6", INK, 1.4),
];

/** A prop may be anything from a lever to a shopkeeper, so it is a stone with a gem on it, and its name says which. */
export function propArt(colour: string): Art {
  return [
    solid("M-8 10V6H-5L-4-1H4L5 6H8V10z", "#b9bfcc"),
    patch("M1-1H4L5 6H8V10H2z", darker("#b9bfcc", 22)),
    solid("M0-15L6-8.5L0-2L-6-8.5z", colour),
    patch("M0-15L-6-8.5H0z", lighter(colour, 45)),
  ];
}

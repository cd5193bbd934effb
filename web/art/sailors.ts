import { type Art, INK, limb, line, oval, patch, solid } from "./art.ts";
import { numberOf } from "./colour.ts";

interface Sailor {
  colour: string;
  art: Art;
}

const CREAM = "#fff6e0";

/** Each colour has its own hat, so that players can be told apart without seeing colour. */
const SAILORS: Sailor[] = [
  sailor("#ffd23f", "#c68a5e", (colour) => [
    solid("M-11-16Q-7-19-6-22Q-5-27 0-27T6-22L10-19Q0-22-11-16z", colour),
    line("M-5.5-22.5Q0-24 5.5-22.5", "#c98f1b", 1.2),
  ]),
  sailor("#ff9ec4", "#f7d3b3", (colour) => [
    solid("M-6-20Q-13-24-12-17Q-9-16-6-19z", colour),
    solid("M-7-18Q-7-25 0-25T7-19Q0-21-7-18z", colour),
    patch(oval(-2, -22.5, 1) + oval(3, -22.5, 1), CREAM),
  ]),
  sailor("#5fe0c0", "#8d5a3c", (colour) => [
    solid("M-7-19Q-7-27 0-27T7-19z", colour),
    limb("M-7-19.5H7", CREAM, 2),
    solid(oval(0, -28, 2.2), CREAM),
  ]),
  sailor("#c58cf5", "#f0c09a", (colour) => [
    solid("M-7-20L-2-33Q0-35 1-31L7-20z", colour),
    solid(oval(0, -20, 10, 2.2), colour),
  ]),
  sailor("#f4f7fb", "#a86f48", (colour) => [
    solid("M-8-26Q0-29 8-26L6-20H-6z", colour),
    limb("M-6-20.5H9", "#2b4a80", 1.8),
  ]),
  sailor("#4fb4ff", "#f3c7a0", (colour) => [
    solid("M-11-21Q-6-22-5-26Q0-30 5-26Q6-22 11-21Q6-17 0-20Q-6-17-11-21z", "#2b4a80"),
    line("M-9.5-21Q-5-19 0-21.5Q5-19 9.5-21", colour, 1.2),
    patch(oval(0, -25, 1.5), CREAM),
  ]),
];

export function sailorFor(playerId: string): Sailor {
  return SAILORS[numberOf(playerId) % SAILORS.length] as Sailor;
}

/** Worn over the coat. */
export function armourArt(colour: string): Art {
  return [solid("M-5.5-10.5H5.5L5-4.5Q0-2.5-5-4.5z", colour), line("M-3-8H3M-3-6H3", "#0004", 0.8)];
}

function sailor(colour: string, skin: string, hat: (colour: string) => Art): Sailor {
  const art = [
    limb("M-2.5-4V-1h1", "#4a3a3a", 3, "leg"),
    limb("M2.5-4V-1h1", "#4a3a3a", 3, "otherLeg"),
    solid("M-4.5-12H4.5L6.5-4Q0-2-6.5-4z", colour),
    line("M-5.5-5.5Q0-4 5.5-5.5", "#0005", 1.2),
    solid(oval(0, -16.5, 6.5, 5.8), skin),
    patch(oval(0.8, -15.8, 0.95, 1.4) + oval(4.4, -15.8, 0.95, 1.4), INK),
    patch(oval(-2, -13.5, 1.4, 0.9), "#ff6b6b55"),
    ...hat(colour),
  ];
  return { colour, art };
}

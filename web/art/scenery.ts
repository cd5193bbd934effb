// Scenery is drawn at 20 to the unit. It has no outline, so that what can be fought or taken stands out.

import { type Art, line, oval, patch } from "./art.ts";
import { darker, lighter, type Palette } from "./colour.ts";

const SHADOW = "#10203830";

export function treeArts({ trees }: Palette): Art[] {
  const trunk = [patch(oval(2, 6, 13, 6), SHADOW), line("M0 6V-4", "#5d4032", 4.5)];
  const leafy = [
    ...trunk,
    patch(oval(-6, -5, 8) + oval(6, -5, 8) + oval(0, -12, 10), darker(trees, 28)),
    patch(oval(-6, -7.5, 7) + oval(5, -8, 7) + oval(-0.5, -14, 8.5), trees),
    patch(oval(-3, -16, 5, 4) + oval(-8, -9.5, 3, 2.4) + oval(4, -12, 2.5, 2), lighter(trees, 20)),
  ];
  const fir = [
    ...trunk,
    patch("M-13 1L0-17L13 1Q0 6-13 1z", darker(trees, 32)),
    patch("M-10.5-6L0-22L10.5-6Q0-2-10.5-6z", darker(trees, 12)),
    patch("M-7.5-14L0-27L7.5-14Q0-11-7.5-14z", lighter(trees, 12)),
  ];
  return [leafy, leafy, fir];
}

export function boulderArts({ rock }: Palette): Art[] {
  const boulder = (body: string, side: string, top: string): Art => [
    patch(oval(2, 7, 13, 5), SHADOW),
    line(body, darker(rock, 45), 1.6),
    patch(body, rock),
    patch(side, darker(rock, 24)),
    patch(top, lighter(rock, 26)),
  ];
  return [
    boulder(
      "M-11 6L-10-6L-3-13L7-11L12-1L10 8L-2 10z",
      "M7-11L12-1L10 8L-2 10L4-2z",
      "M-10-6L-3-13L7-11L4-2L-5-1z",
    ),
    boulder("M-12 5L-8-9L1-16L9-8L12 6L2 10z", "M1-16L9-8L12 6L2 10L3-5z", "M-8-9L1-16L3-5L-4-3z"),
    boulder(
      "M-12 7L-11-3L-5-9L8-8L12 1L9 9L-4 10z",
      "M8-8L12 1L9 9L-4 10L-12 7L5 2z",
      "M-11-3L-5-9L8-8L5 0L-6 1z",
    ),
  ];
}

export function ornamentArt(kind: string, { ground, rock }: Palette, luck: number): Art {
  switch (kind) {
    case "grass":
      return [line("M-2 0Q-2-3-4-5M0 0V-7M2 0Q2-3 4-5", darker(ground, 22), 1.3)];
    case "flower":
      return [
        line("M0 0V-4", darker(ground, 30), 1),
        patch(
          oval(-1.7, -5, 1.5) + oval(1.7, -5, 1.5) + oval(0, -6.7, 1.5) + oval(0, -3.3, 1.5),
          luck < 0.5 ? "#fffaf0" : "#ffb3cb",
        ),
        patch(oval(0, -5, 1.1), "#ffc93c"),
      ];
    case "mushroom":
      return [line("M0 0V-3", "#efe6cf", 1.8), patch("M-4-3Q0-10 4-3z", luck < 0.5 ? "#e0806a" : "#8fd8e8")];
    case "bone":
      return [line("M-4 1L4-2M-5 0L-4 2M4-3L5-1", "#e8e0d0", 1.5)];
    case "ember":
      return [patch(oval(0, 0, 7, 4.5), "#ff7a2f22"), line("M-5 1L-2-1L1 1L5-1", "#ff9a4a", 1.1)];
    case "firefly":
      return [patch(oval(0, -4, 7) + oval(0, -4, 3.5), "#f4ff9a22"), patch(oval(0, -4, 1.2), "#f9ffc4")];
    default:
      return [patch(oval(0, 0.7, 3, 2), darker(rock, 18)), patch(oval(-0.3, 0, 2.6, 1.6), lighter(rock, 22))];
  }
}

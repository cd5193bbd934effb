import { type Art, INK, limb, line, oval, patch, solid } from "./art.ts";

const CREAM = "#ffe9c9";

export const HOUND: Art = [
  limb("M-8-9Q-12-11-11-16", "#d99a52", 1.8),
  ...paws("#b5773a", 5),
  solid("M-9-8Q-9-12-4-12H5V-4H-6Q-9-4-9-8z", "#e8ae62"),
  solid("M1-14Q1-20 7-19.5Q10-19 11-16L15-15Q15-10 9-10Q2-9 1-14z", "#e8ae62"),
  patch("M9-15L15-15Q15-10 9-10z", CREAM),
  solid("M3-19Q-2-18 0-12Q5-13 3-19z", "#8a5536"),
  patch(oval(7.5, -16, 1) + oval(14.5, -14.5, 1.3), INK),
];

export const QUILLBACK: Art = [
  ...paws("#8a5536", 3.5),
  solid("M-9-2L-13-7L-9-8L-12-14L-7-13L-7-19L-3-15L0-20L2-14L6-16L6-2z", "#8f6a4e"),
  line("M-6-7L-8-10M-2-9L-3-13M2-8L2-11", CREAM, 1),
  solid("M3-2Q1-11 7-10L13-5Q10-1 3-2z", CREAM),
  patch(oval(7, -6.5, 1) + oval(13, -5, 1.2), INK),
];

export const EMBER_SPRITE: Art = [
  solid("M0-4Q-9-5-7-14L-4-12Q-5-19 1-24Q0-18 5-15L7-18Q11-5 0-4z", "#ff8a3d"),
  patch("M0.5-5Q-5-6-3-11L1-16Q8-7 0.5-5z", "#ffe66b"),
  patch(oval(-0.5, -9, 0.9, 1.4) + oval(3, -9, 0.9, 1.4), INK),
];

export const WISP: Art = [
  patch(oval(0, -14, 11), "#c9ffe840"),
  solid("M-6-14Q-6-20 0-20T6-14Q6-5-6-3Q-2-7-5-10z", "#d8fff0"),
  patch(oval(0, -14, 0.9, 1.4) + oval(3.5, -14, 0.9, 1.4), INK),
  line("M10-24V-19M7.5-21.5H12.5", "#8dffb0", 1.5, "arm"),
];

export const TORTOISE: Art = [
  ...paws("#9ccf7a", 5),
  solid(oval(10.5, -7.5, 4, 3.3), "#9ccf7a", "arm"),
  patch(oval(11.8, -8.3, 0.9), INK, "arm"),
  solid("M-10-4Q-10-16-1-16T8-4z", "#4f9a6a"),
  line("M-9-8H-4L-2.5-12H1.5L3-8H7M-4-8L-3-5M3-8L2-5", "#2f6b4a", 1),
];

export const STOAT: Art = [
  limb("M-8-6Q-14-6-14-12", INK, 2),
  ...paws("#d9d2c4", 4.5),
  solid("M-9-5Q-8-12-2-10Q2-8 3-13Q3-17 7-17L13-13.5Q11-11 8-11Q8-3 2-3H-7z", "#fffaf0"),
  solid(oval(4.5, -17, 1.6), "#f0c0b0"),
  patch(oval(8, -14.5, 0.9) + oval(13, -13.5, 0.9), INK),
];

function paws(colour: string, apart: number): Art {
  return [limb(`M${-apart}-5V-1`, colour, 2.2, "leg"), limb(`M${apart - 1}-5V-1`, colour, 2.2, "otherLeg")];
}

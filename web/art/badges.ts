// A badge stands for an effect over time. Each is drawn within 7 of its centre, and has its own shape.

import type { Content } from "../../src/client/index.ts";
import { type Art, limb, solid } from "./art.ts";

const SHIELD = "M-5-5L0-6.5L5-5Q5.5 4 0 6.5Q-5.5 4-5-5z";

export const STAR: Art = [solid("M0-7L2-2L7 0L2 2L0 7L-2 2L-7 0L-2-2z", "#ffe66b")];

const BADGES = new Map<string, Art>(
  Object.entries({
    bleeding: [solid("M0-7Q6 0 4.5 3.5Q0 9-4.5 3.5Q-6 0 0-7z", "#ff4d5e")],
    burning: [solid("M0 6Q-7 5-5-3L-2.5-1Q-3-5 1-7Q1-3 3-1L5-3Q7 5 0 6z", "#ff9d3d")],
    braced: [solid(SHIELD, "#dfe7f2")],
    shielded: [solid(SHIELD, "#9fe8ff")],
    renewed: [limb("M0-4.5V4.5M-4.5 0H4.5", "#8dffb0", 3)],
    enraged: [solid("M2-7L-5 1H-1L-2 7L5-1H1z", "#ff5a4a")],
    dazed: STAR,
    snared: [limb("M-4-4L4 4M4-4L-4 4", "#b7c964", 2.5)],
  }),
);
const HARM: Art = [solid("M0 6.5L-6-1H-2.5V-6H2.5V-1H6z", "#d99cff")];
const HELP: Art = [solid("M0-6.5L-6 1H-2.5V6H2.5V1H6z", "#8dffb0")];

export function badgeArt(content: Content, effect: string): Art {
  return BADGES.get(effect) ?? (content.effects[effect]?.harmful ? HARM : HELP);
}

// An ability's icon: its shape gives the drawing, and what it does gives the colour. Each is drawn within 12 of its centre.

import type { Content } from "../../src/client/index.ts";
import { type Art, limb, line, oval, solid } from "./art.ts";
import { colourIn } from "./colour.ts";

type Ability = Content["abilities"][string];
type Intent = Ability["intents"][number];

/** The first of these that an ability has is what it is for. None is the red of a danger. */
const COLOURS: [Intent, string][] = [
  ["revive", "#fff3b0"],
  ["summon", "#e2b8ff"],
  ["damage", "#ffd166"],
  ["heal", "#8dffb0"],
  ["threat", "#ffa95e"],
  ["control", "#b9a8ff"],
  ["debuff", "#b9a8ff"],
  ["dispel", "#f4f8ff"],
  ["buff", "#9fe8ff"],
];
const STEEL = "#e6edf5";

function purposeOf({ intents }: Ability): [Intent, string] | undefined {
  return COLOURS.find(([intent]) => intents.includes(intent));
}

export function abilityColour(ability: Ability): string {
  return colourIn(ability.meta, "color", purposeOf(ability)?.[1] ?? STEEL);
}

/** A projectile is drawn as an arrow, unless it is wide, automatic or helpful. */
export function isOrb({ attack, auto, side }: Ability): boolean {
  return auto === true || side !== "foes" || (attack?.radius ?? 0) >= 0.25;
}

export const SWING_ART: Art = [
  solid("M10-10L9-4L-2 6L-6 2L4-9z", STEEL),
  limb("M-8 0L0 8M-4 4L-9 9", "#d9a05b", 2.2),
];
export const DASH_ART: Art = [limb("M1-8L9 0L1 8", "#9fe8ff", 3), limb("M-8-5L-3 0L-8 5", STEEL, 2.4)];

/** Each within 7 of its centre, so that a ring fits round it. */
const EMBLEMS: Record<Intent, string> = {
  damage: "M0-7L2-2.5L6.5-3.5L3.5 .5L5.5 5L.5 3.5L-3 7L-3 2L-7-.5L-2.5-2z",
  heal: "M-2-6H2V-2H6V2H2V6H-2V2H-6V-2H-2z",
  revive: "M0-7L5-2H1.6V0H6V3H1.6V7H-1.6V3H-6V0H-1.6V-2H-5z",
  threat: `M-2.2-6.5H2.2L1.2 1.5H-1.2z${oval(0, 5, 1.6)}`,
  control: "M-5-6H5L1 0L5 6H-5L-1 0z",
  dispel: "M0-7L2-2L7 0L2 2L0 7L-2 2L-7 0L-2-2z",
  buff: "M0-6.5L-6 1H-2.5V6H2.5V1H6z",
  debuff: "M0 6.5L-6-1H-2.5V-6H2.5V-1H6z",
  summon: `M0-.5Q7 5 3 6Q0 4.5-3 6Q-7 5 0-.5z${oval(-5.6, -1.2, 1.4)}${oval(-2.1, -4.8, 1.5)}${oval(2.1, -4.8, 1.5)}${oval(5.6, -1.2, 1.4)}`,
};

export function abilityArt(ability: Ability): Art {
  const { attack, direct } = ability;
  const colour = abilityColour(ability);
  const emblem = solid(EMBLEMS[purposeOf(ability)?.[0] ?? "dispel"], colour);
  switch (attack?.shape) {
    case "projectile":
      if ((attack.count ?? 1) > 1)
        return [
          limb("M-9 9L-3-5M-9 9L3-3M-9 9L5 3", STEEL, 1.3),
          solid("M-.5-11L0-4L-6-6.5zM8.5-8.5L6-1.5L1.5-6zM11 .5L6.5 6L4 0z", colour),
        ];
      return isOrb(ability)
        ? [limb("M-10 10L-1 1M-9 3L-4-2M-3 9L2 4", STEEL, 1.3), solid(oval(4, -4, 5.5), colour)]
        : [limb("M-9 9L5-5M-10 5H-5V10", STEEL, 1.6), solid("M10-10L7.5 0L0-7.5z", colour)];
    case "arc":
      return [solid("M-9-8A11.5 11.5 0 1 1-4 10Q11 0-9-8z", colour), limb("M-9 3L-2 1", STEEL, 1.6)];
    case "lunge":
      return [limb("M-10-5H-4M-11 0H-3M-10 5H-4", STEEL, 1.4), solid("M-1-9L11 0L-1 9L2 0z", colour)];
    case "slamCircle":
      return [limb(oval(0, 0, 10.5), colour, 1.2), emblem];
    default:
      return direct
        ? [line("M-11-7V-11H-7M7-11H11V-7M11 7V11H7M-7 11H-11V7", `${STEEL}80`, 1.2), emblem]
        : [limb(oval(0, 7, 10.5, 3.8), STEEL, 1.2), emblem];
  }
}

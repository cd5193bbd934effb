import type { Content } from "../../src/client/index.ts";
import { type Art, emboldened, INK, limb, line, oval, patch, solid } from "./art.ts";
import { BOAR, CRAB, GOLEM, OCTOPUS, plainBeast, plainHulk, RAT, SPIDER, WARDEN, WOLF } from "./beasts.ts";
import { colourIn, fieldOf, numberOf } from "./colour.ts";
import { EMBER_SPRITE, HOUND, QUILLBACK, STOAT, TORTOISE, WISP } from "./pets.ts";

const WOOD = "#8a5a36";
const STEEL = "#dfe7f2";

/** All raiders share one body, so each class is told apart by its crest and by what it carries. */
const CARRIED = {
  sword: [solid("M8-9V-20L9.5-23L11-20V-9z", STEEL, "arm"), limb("M6.5-9H12.5M9.5-9V-6", WOOD, 1.2, "arm")],
  club: [
    solid("M8-6L8.5-21Q12-26 15.5-20L10.5-6z", WOOD, "arm"),
    line("M11-20h1M11.5-16h0.5", STEEL, 1.4, "arm"),
  ],
  bow: [line("M9-20V-3", STEEL, 0.6, "arm"), limb("M9-20Q17-11.5 9-3", WOOD, 1.4, "arm")],
  orb: [limb("M10-1V-20", WOOD, 1.2, "arm"), solid("M10-28L13.5-23L10-18.5L6.5-23z", "#ff9d3d", "arm")],
  hook: [limb("M10-1V-19Q16-20 15-24Q12-28 8.5-24", "#9fe8ff", 1.3, "arm")],
  cross: [limb("M10-1V-19", WOOD, 1.2, "arm"), limb("M10-26V-19M6.5-22.5H13.5", "#8dffb0", 2.2, "arm")],
  shield: [
    solid("M4-14L9.5-16L15-14Q15-4 9.5-1Q4-4 4-14z", STEEL, "arm"),
    line("M9.5-13V-5M6.5-10.5H12.5", "#4666b0", 1.5, "arm"),
  ],
  knives: [solid("M7-8L15-12L9-5.5zM-7-8L-14-12L-9-5.5z", STEEL, "arm")],
} satisfies Record<string, Art>;

const HORNS = [solid("M-5-18Q-12-19-10-27Q-8-22-3-21M5-18Q12-19 10-27Q8-22 3-21z", "#fff3d6")];
const FIN = [solid("M-5-19L-6-26L-2-23L0-28L2-23L5-25L4-19z", "#ff7a55")];

const DRAWINGS = new Map<string, Art>(
  Object.entries({
    rusher: CRAB,
    spacer: OCTOPUS,
    bulwark: GOLEM,
    charger: BOAR,
    weaver: SPIDER,
    "pathetic-critter": RAT,
    "raging-beast": WOLF,
    melee: raider("#b8443c", FIN, CARRIED.sword),
    brute: raider("#7a4a35", HORNS, CARRIED.club),
    archer: raider("#5d7a34", [limb("M-3-20Q-6-26-11-26", "#ffd23f", 1.8)], CARRIED.bow),
    caster: raider("#6b3fb0", [solid("M-6-18L-5-32L6-19z", "#6b3fb0")], CARRIED.orb),
    "crowd-controller": raider("#2f6fa3", [limb("M0-21Q0-29 5-27", "#9fe8ff", 1)], CARRIED.hook),
    healer: raider("#e9e4d0", [line(oval(0, -25, 5, 1.6), "#8dffb0", 1.3)], CARRIED.cross),
    defender: raider("#66738f", [solid("M-3-20V-26H3V-20z", "#b8443c")], CARRIED.shield),
    rogue: raider("#33304a", [limb("M-4-19Q-10-22-13-17", "#b8443c", 1.6)], CARRIED.knives),
    warden: WARDEN,
    "pet-melee": HOUND,
    "pet-archer": QUILLBACK,
    "pet-caster": EMBER_SPRITE,
    "pet-healer": WISP,
    "pet-defender": TORTOISE,
    "pet-rogue": STOAT,
  }),
);

/**
 * A type's drawing: the one that its `meta.look` names, or its own, or the plain one of its tier in its
 * `meta.color`. Whichever it is, the large tier has a heavy outline.
 */
export function creatureArt(content: Pick<Content, "enemies">, type: string): Art {
  const { meta, tier } = content.enemies[type] ?? {};
  const plain = tier === "large" ? plainHulk : plainBeast;
  const art =
    DRAWINGS.get(String(fieldOf(meta, "look"))) ??
    DRAWINGS.get(type) ??
    plain(colourIn(meta, "color", `hsl(${numberOf(type) % 360} 50% 52%)`));
  return tier === "large" ? emboldened(art) : art;
}

function raider(cloak: string, crest: Art, carried: Art): Art {
  return [
    limb("M-2.5-4V-1", "#3f8f86", 2.4, "leg"),
    limb("M2.5-4V-1", "#3f8f86", 2.4, "otherLeg"),
    ...crest,
    solid("M-7.5-3L-5.5-12Q-8-22 0-22T5.5-12L7.5-3L4-4.5L2-2.5L-1-4.5L-4-2.5z", cloak),
    patch(oval(1.2, -15.8, 4.4, 3.6), INK),
    line("M-1.2-16.5L0.3-15.7M2.8-15.7L4.2-16.5", "#ffe66b", 1.3),
    line("M-5.5-9Q0-7 5.5-9", "#0005", 1.2),
    ...carried,
  ];
}

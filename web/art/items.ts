// Items are drawn within 12 of their centre. Weapons point up, and are held near the bottom.

import type { Content } from "../../src/client/index.ts";
import { type Art, limb, line, oval, patch, solid } from "./art.ts";
import { colourIn, darker, fieldOf, lighter, numberOf } from "./colour.ts";

const WOOD = "#9a6a42";
const SHINE = "#ffffff70";

interface Drawing {
  colour: string;
  art(colour: string): Art;
}

const DRAWINGS = new Map<string, Drawing>(
  Object.entries({
    driftwood: { colour: "#c9a074", art: logs },
    flint: { colour: "#8d99a6", art: shard },
    shell: { colour: "#f6cfc4", art: scallop },
    reed: { colour: "#b7c964", art: reeds },
    amber: { colour: "#f2a93b", art: drop },
    iron: { colour: "#b4705a", art: ore },
    obsidian: { colour: "#7d64b0", art: crystals },
    club: { colour: "#c9a074", art: club },
    "flint-blade": { colour: "#c3ccd8", art: blade },
    "amber-spear": { colour: "#f2a93b", art: spear },
    "obsidian-edge": { colour: "#8f6fd6", art: blade },
    "shell-vest": { colour: "#f6cfc4", art: vest },
    "reed-mail": { colour: "#b7c964", art: vest },
    "iron-plate": { colour: "#aab4c4", art: vest },
  }),
);

/** For what most games have. An item gets one if its id ends in that word, as "bone-key" does. */
const COMMON = new Map<string, Drawing>(
  Object.entries({
    key: { colour: "#ffd166", art: key },
    potion: { colour: "#ff6b8b", art: flask },
    coin: { colour: "#ffd166", art: coin },
    gem: { colour: "#5fd4e8", art: crystals },
  }),
);

const PLAIN = { resource: sack, weapon: blade, armor: vest };

/** What a player with no weapon swings, in a game with the tide and in one without. */
export const STAFF: Art = [limb("M0 10V-11", WOOD, 2)];
export const OAR: Art = [limb("M0 10V-3", WOOD, 1.6), solid("M-1-2Q-4-6-2.5-11H2.5Q4-6 1-2z", "#d9b382")];

/** The one that its `meta.look` names, or its own, or a common one. */
function drawingOf({ items }: Pick<Content, "items">, id: string): Drawing | undefined {
  const look = String(fieldOf(items[id]?.meta, "look"));
  return (
    DRAWINGS.get(look) ??
    COMMON.get(look) ??
    DRAWINGS.get(id) ??
    COMMON.get(id.slice(id.lastIndexOf("-") + 1))
  );
}

export function itemColour(content: Pick<Content, "items">, id: string): string {
  const plain = drawingOf(content, id)?.colour ?? `hsl(${numberOf(id) % 360} 45% 65%)`;
  return colourIn(content.items[id]?.meta, "color", plain);
}

export function itemArt(content: Pick<Content, "items">, id: string): Art {
  const draw = drawingOf(content, id)?.art ?? PLAIN[content.items[id]?.kind ?? "resource"];
  return draw(itemColour(content, id));
}

function logs(colour: string): Art {
  return [
    limb("M-7-3L8 5M1 1L5-6", darker(colour, 22), 3.4),
    limb("M-8 6L8-1", colour, 4.6),
    patch(oval(-8, 6, 1.7), lighter(colour, 55)),
    line("M-3 3.5L2 1.3M4 1.5L7 0", darker(colour, 35), 0.7),
  ];
}

function shard(colour: string): Art {
  return [
    solid("M-8 8L-6-2L1-10L7-1L8 8z", darker(colour, 25)),
    patch("M-8 8L-6-2L1-10L0 2z", lighter(colour, 35)),
    patch("M0 2L8 8H-8z", colour),
    line("M-3.5-2L-0.5-5.5", "#fff", 1),
  ];
}

function scallop(colour: string): Art {
  return [
    solid("M-4 9L-3 5L-10-1Q-10-6-6-6Q-4-10 0-8.5Q4-10 6-6Q10-6 10-1L3 5L4 9z", colour),
    line("M-2 5L-6-4M0 5V-6M2 5L6-4", darker(colour, 25), 0.9),
  ];
}

function reeds(colour: string): Art {
  return [
    limb("M-2 9Q-3 2-7-4M0 9V-6M2 9Q3 3 7-2", colour, 1.5),
    limb("M-6.5-3L-8-6.5M0-5V-10M6.5-1.5L8.5-5", "#8a5536", 3),
  ];
}

function drop(colour: string): Art {
  return [
    solid("M0-10Q9-1 8 3Q7 9 0 9T-8 3Q-9-1 0-10z", colour),
    patch(oval(1, 4, 4.5, 3.5), lighter(colour, 40)),
    line("M-4.5 0Q-3.5-3-1.5-5", "#fff", 1.3),
  ];
}

function ore(colour: string): Art {
  return [
    solid("M-10 7L-8-3L-2-8L6-6L10 2L8 8z", "#5b5666"),
    patch("M-7-2L-2-6L1-3L-3 1zM2 1L7-1L8 4L3 6zM-7 4L-3 3L-2 7H-7z", lighter(colour, 15)),
    line("M-4-3L-2-4.5", SHINE, 1),
  ];
}

function crystals(colour: string): Art {
  return [
    solid("M-5 9L-10-1L-8-5L-3-1zM4 9L10 1L9-3L3 0z", darker(colour, 30)),
    solid("M-4 9L-4.5-5L0-11L4.5-5L4 9z", colour),
    patch("M0-11L4.5-5L4 9H0z", darker(colour, 45)),
    line("M-2.3-4V3", SHINE, 1),
  ];
}

function sack(colour: string): Art {
  return [solid("M-4-9H4L2.5-4Q10 0 8 7Q0 11-8 7Q-10 0-2.5-4z", colour), limb("M-3-4H3", WOOD, 1.2)];
}

function key(colour: string): Art {
  return [limb(`${oval(0, -6, 3.8)}M0-2V10M0 9.5H4.5M0 5.5H3.5`, colour, 2.4)];
}

function flask(colour: string): Art {
  return [
    solid("M-2.5-8H2.5V-3.5A7 7 0 1 1-2.5-3.5z", "#dfeef5"),
    patch("M-6.2 1H6.2A6.4 6.4 0 1 1-6.2 1z", colour),
    solid("M-3-11H3V-8H-3z", WOOD),
    line("M-3.5 3Q-3.5 5.5-1.5 6.5", SHINE, 1.2),
  ];
}

function coin(colour: string): Art {
  return [solid(oval(0, 0, 8), colour), line(`${oval(0, 0, 5.4)}M0-2.5V2.5`, darker(colour, 30), 1.2)];
}

function club(colour: string): Art {
  return [
    solid("M-1.3 11L-4-7Q0-14 4-7L1.3 11z", colour),
    line("M-1-6V-2M1.5-3V0M-1 6H1M-1 8H1", darker(colour, 40), 0.8),
  ];
}

function blade(colour: string): Art {
  return [
    solid("M-2.4 5L-3-7L0-12.5L3-7L2.4 5z", colour),
    patch("M0-12.5L3-7L2.4 5H0z", darker(colour, 30)),
    limb("M-4 5.5H4M0 6V11", WOOD, 1.8),
  ];
}

function spear(colour: string): Art {
  return [limb("M0 12V-4", WOOD, 1.5), solid("M0-13L3.5-5L0-2L-3.5-5z", colour), line("M-1-6L0-9", SHINE, 1)];
}

function vest(colour: string): Art {
  return [
    solid("M-4-9Q0-5 4-9L10-6L8 0L6-1V8Q0 11-6 8V-1L-8 0L-10-6z", colour),
    line("M-4 0Q0 2.5 4 0M-4 4Q0 6.5 4 4", darker(colour, 35), 1),
  ];
}

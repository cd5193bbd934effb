import type { Game, LandView, ObjectView, Stack } from "../../src/client/index.ts";
import { HOME_AREA } from "../../src/content/compile/areas.ts";
import { bagOf } from "../../src/content/shared-rules.ts";
import { likeliestAim } from "../input/steering.ts";
import { givenNameOf, keyOf } from "../scene/objects.ts";
import { msUntil, nameOf } from "../scene/scene.ts";
import { featuresOf } from "./features.ts";

export interface Advice {
  words: string;
  /** The control that does it. */
  control?: "Strike" | "Revive" | "Use" | "Bag";
}

/** The one most useful thing to do next. It is always something that would work. */
export function hintFor(game: Game): Advice | undefined {
  const { me, view, content } = game;
  const { deadWait, crafting } = featuresOf(content);
  if (game.status !== "connected") return undefined;
  if (me.state === "dead") return deadWait ? { words: "You are dead. Wait to be brought back" } : undefined;
  if (me.state === "downed") return { words: whileDown(game) };
  const { ally, node, object } = game.inReach(likeliestAim(game));
  if (ally) return { control: "Revive", words: `Hold to revive ${ally.name}` };
  if (object) return atObject(game, object);
  if (me.dock === null) return toPrepare(game) ?? (me.area === HOME_AREA ? toSetOut(game) : undefined);
  const landIsDocked = view.lands.some(({ dock, status }) => dock === me.dock && status === "docked");
  if (!node || !landIsDocked) return undefined;
  return hasRoomFor(game, node.item)
    ? { control: "Strike", words: `Strike to gather ${nameOf(content.items, node.item)}` }
    : {
        control: "Bag",
        words: `Your bag is full. ${crafting ? "Discard, or craft at home" : "Discard to make room"}`,
      };
}

function atObject(game: Game, object: ObjectView): Advice {
  const name = givenNameOf(game, object) ?? object.id;
  const key = keyOf(game, object);
  if (key === undefined)
    return { control: "Use", words: `${object.kind === "door" ? "Try" : "Use"} ${name}` };
  const keyName = nameOf(game.content.items, key);
  return game.bag.slots.some((stack) => stack?.item === key)
    ? { control: "Use", words: `Unlock ${name} with ${keyName}` }
    : { words: `${name} needs ${keyName}` };
}

function whileDown({ me, view, content }: Game): string {
  if (me.reviver) return "Hold still: you are being revived";
  const canBeHelped = view.players.some(
    ({ id, area, connected, state }) =>
      id !== me.id && area === me.area && connected && state !== "downed" && state !== "dead",
  );
  if (canBeHelped) return "You are down. Crawl to a friend";
  const secs = Math.ceil(msUntil(view, me.bleedOutEndsTick) / 1000);
  const { deadWait, startsAtHome } = featuresOf(content);
  const fate = deadWait ? "die" : `wake at ${startsAtHome ? "home" : "the start"}`;
  return `You are down, with nobody here to help. You ${fate} in ${secs} s`;
}

/** Gear in the bag of a kind that the player lacks, or has worn dull. */
export function spareToEquip(game: Game): Stack | undefined {
  return game.bag.slots.find((stack) => stack?.durability && lacks(game, stack.item)) ?? undefined;
}

function lacks({ content, bag }: Game, item: string): boolean {
  const kind = content.items[item]?.kind;
  return (kind === "weapon" || kind === "armor") && !bag[kind]?.durability;
}

function toPrepare(game: Game): Advice | undefined {
  const { content } = game;
  const spare = spareToEquip(game);
  if (spare) return { control: "Bag", words: `Equip your ${nameOf(content.items, spare.item)}` };
  const output = game
    .recipes()
    .flatMap(({ id, refusal }) => (refusal ? [] : (content.recipes[id]?.output ?? [])))
    .find((item) => lacks(game, item));
  return output ? { control: "Bag", words: `You can craft: ${nameOf(content.items, output)}` } : undefined;
}

function toSetOut(game: Game): Advice | undefined {
  const { view, content } = game;
  const { tide, harvest, crafting } = featuresOf(content);
  if (!tide) return undefined;
  const land = view.lands.find(
    (each) => each.status === "docked" && (!harvest || itemsLeftOn(game, each).length > 0),
  );
  if (!land) return { words: `Rest ${crafting ? "and craft " : ""}until the next land docks` };
  if (harvest && !itemsLeftOn(game, land).some((item) => hasRoomFor(game, item)))
    return {
      control: "Bag",
      words: `Your bag is full. ${crafting ? "Craft or discard" : "Discard"} to make room`,
    };
  return { words: `Walk along the pier to ${nameOf(content.lands, land.template)}` };
}

function itemsLeftOn(game: Game, { dock, harvested }: LandView): string[] {
  const nodes = game.layout(dock)?.nodes ?? [];
  return nodes.filter(({ units }, index) => (harvested[index] ?? 0) < units).map(({ item }) => item);
}

function hasRoomFor({ bag, content }: Game, item: string): boolean {
  const stackSize = content.items[item]?.kind === "resource" ? bagOf(content).maxStack : 1;
  return bag.slots.some((stack) => !stack || (stack.item === item && stack.count < stackSize));
}

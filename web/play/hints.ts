import type { Game, LandView, Stack } from "../../src/client/index.ts";
import { likeliestAim } from "../input/steering.ts";
import { msUntil, nameOf } from "../scene/scene.ts";

export interface Advice {
  words: string;
  /** The control that does it. */
  control?: "Strike" | "Revive" | "Bag";
}

const BAG_IS_FULL: Advice = { control: "Bag", words: "Your bag is full. Craft or discard to make room" };

/** The one most useful thing to do next. It is always something that would work. */
export function hintFor(game: Game): Advice | undefined {
  const { me, view, content } = game;
  if (game.status !== "connected" || me.state === "dead") return undefined;
  if (me.state === "downed") return { words: whileDown(game) };
  const { ally, node } = game.inReach(likeliestAim(game));
  if (ally) return { control: "Revive", words: `Hold to revive ${ally.name}` };
  if (me.dock === null) return atHome(game);
  const landIsDocked = view.lands.some(({ dock, status }) => dock === me.dock && status === "docked");
  if (!node || !landIsDocked) return undefined;
  return hasRoomFor(game, node.item)
    ? { control: "Strike", words: `Strike to gather ${nameOf(content.items, node.item)}` }
    : { control: "Bag", words: "Your bag is full. Discard, or craft at home" };
}

function whileDown({ me, view }: Game): string {
  if (me.reviver) return "Hold still: you are being revived";
  const canBeHelped = view.players.some(
    ({ id, dock, connected, state }) =>
      id !== me.id && dock === me.dock && connected && state !== "downed" && state !== "dead",
  );
  if (canBeHelped) return "You are down. Crawl to a friend";
  const secs = Math.ceil(msUntil(view, me.bleedOutEndsTick) / 1000);
  return `You are down, with nobody here to help. You wake at home in ${secs} s`;
}

/** Gear in the bag of a kind that the player lacks, or has worn dull. */
export function spareToEquip(game: Game): Stack | undefined {
  return game.bag.slots.find((stack) => stack?.durability && lacks(game, stack.item)) ?? undefined;
}

function lacks({ content, bag }: Game, item: string): boolean {
  const kind = content.items[item]?.kind;
  return (kind === "weapon" || kind === "armor") && !bag[kind]?.durability;
}

function atHome(game: Game): Advice {
  const { view, content } = game;
  const spare = spareToEquip(game);
  if (spare) return { control: "Bag", words: `Equip your ${nameOf(content.items, spare.item)}` };
  const output = game
    .recipes()
    .flatMap(({ id, refusal }) => (refusal ? [] : (content.recipes[id]?.output ?? [])))
    .find((item) => lacks(game, item));
  if (output) return { control: "Bag", words: `You can craft: ${nameOf(content.items, output)}` };

  const land = view.lands.find((each) => each.status === "docked" && itemsLeftOn(game, each).length > 0);
  if (!land) return { words: "Rest and craft until the next land docks" };
  if (!itemsLeftOn(game, land).some((item) => hasRoomFor(game, item))) return BAG_IS_FULL;
  return { words: `Walk along the pier to ${nameOf(content.lands, land.template)}` };
}

function itemsLeftOn(game: Game, { dock, harvested }: LandView): string[] {
  const nodes = game.layout(dock)?.nodes ?? [];
  return nodes.filter(({ units }, index) => (harvested[index] ?? 0) < units).map(({ item }) => item);
}

function hasRoomFor({ bag, content }: Game, item: string): boolean {
  const stackSize = content.items[item]?.kind === "resource" ? content.harvest.maxStack : 1;
  return bag.slots.some((stack) => !stack || (stack.item === item && stack.count < stackSize));
}

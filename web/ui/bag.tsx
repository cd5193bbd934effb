import { useLayoutEffect, useState } from "preact/hooks";
import type { Content, Game, Stack } from "../../src/client/index.ts";
import { itemArt } from "../art/items.ts";
import { featuresOf } from "../play/features.ts";
import { spareToEquip } from "../play/hints.ts";
import { nameOf, share } from "../scene/scene.ts";
import { ConfirmButton } from "./confirm-button.tsx";
import { Icon, Picture } from "./icons.tsx";
import { Bar } from "./party.tsx";
import type { Requests } from "./requests.ts";

const GEAR = ["weapon", "armor"] as const;
const GEAR_NAMES = { weapon: "Weapon", armor: "Armour" };

/** A larger bag shows only its first slots on the belt, or they would be too small to read. */
const BELT_SLOTS = 10;
const NO_SLOT = -1;

/** The bag at a glance, along the bottom of the screen. */
export function Belt({ game, open }: { game: Game; open(): void }) {
  const { slots } = game.bag;
  return (
    <button type="button" class="belt" aria-label="Bag" onClick={open}>
      <Icon name="bag" />
      {[...slots.slice(0, BELT_SLOTS).entries()].map(([slot, stack]) => (
        <span key={slot} class="slot">
          <Contents content={game.content} stack={stack} />
        </span>
      ))}
      {slots.length > BELT_SLOTS && "…"}
    </button>
  );
}

/** Each row is always there and keeps its height, so that no press moves a button, here or in the recipes. */
export function Bag({ game, requests }: { game: Game; requests: Requests }) {
  const { bag, content } = game;
  const [chosen, choose] = useChosenSlot(game);
  const features = featuresOf(content);
  const stack = bag.slots[chosen];
  const changeChosen = (request: (slot: number) => void): void =>
    requests.changeBag(() => {
      request(chosen);
      // After a swap the slot holds the old gear, and a second press would put that back on.
      if (requests.bagIsChanging) choose(NO_SLOT);
    });
  return (
    <section class="bag">
      <h3>Bag</h3>
      <div class="slots">
        {[...bag.slots.entries()].map(([slot, each]) => (
          <button
            key={slot}
            type="button"
            class="slot"
            disabled={!each}
            aria-label={each ? labelOf(content, each) : "Empty"}
            aria-pressed={Boolean(each) && slot === chosen}
            onClick={() => choose(slot)}
          >
            <Contents content={content} stack={each} />
          </button>
        ))}
      </div>
      {stack ? (
        <div class="entry chosen" key={`${chosen} ${stack.item}`}>
          <Description content={content} stack={stack} />
          {isGear(content, stack) && (
            <button
              type="button"
              class="primary"
              aria-disabled={requests.bagIsChanging}
              onClick={() => changeChosen((slot) => game.equip(slot))}
            >
              Equip
            </button>
          )}
          <ConfirmButton
            label="Discard"
            question={`Discard ${stack.count > 1 ? labelOf(content, stack) : nameOf(content.items, stack.item)}? It will be gone for good.`}
            act={() => changeChosen((slot) => game.discard(slot))}
          />
        </div>
      ) : (
        <p class="entry chosen aside">
          {bag.slots.some(Boolean)
            ? `Choose a slot to ${features.gear ? "equip or " : ""}discard what it holds.`
            : features.harvest
              ? "Strike what grows or lies ashore to gather it."
              : "Your bag is empty."}
        </p>
      )}
      {features.gear && <h3>Gear</h3>}
      {(features.gear ? GEAR : []).map((gear) => (
        <div key={gear} class="entry">
          <span class="slot">
            <Contents content={content} stack={bag[gear]} />
          </span>
          {bag[gear] ? (
            <>
              <Description content={content} stack={bag[gear]} />
              <button
                type="button"
                aria-disabled={requests.bagIsChanging}
                onClick={() => requests.changeBag(() => game.unequip(gear))}
              >
                Take off
              </button>
            </>
          ) : (
            <span class="aside">No {GEAR_NAMES[gear].toLowerCase()}</span>
          )}
        </div>
      ))}
    </section>
  );
}

/** Spare gear is chosen unasked, when the bag opens and when it arrives, so that Equip is one press away. */
function useChosenSlot(game: Game): [number, (slot: number) => void] {
  const { bag, content } = game;
  const [chosen, choose] = useState(() => {
    const wanted = spareToEquip(game);
    return wanted ? bag.slots.indexOf(wanted) : bag.slots.findIndex((stack) => isGear(content, stack));
  });
  useLayoutEffect(() => {
    let before = game.bag.slots;
    return game.on("bag", ({ slots }) => {
      // Gear counts as new only in a slot that held none. Otherwise it was there already, or a swap has just
      // put it there.
      const arrived = slots.findIndex(
        (stack, slot) => isGear(game.content, stack) && !isGear(game.content, before[slot]),
      );
      if (arrived !== NO_SLOT) choose(arrived);
      before = slots;
    });
  }, [game]);
  return [chosen, choose];
}

function isGear({ items }: Content, stack: Stack | null | undefined): boolean {
  const kind = stack && items[stack.item]?.kind;
  return kind === "weapon" || kind === "armor";
}

function labelOf({ items }: Content, { item, count }: Stack): string {
  return `${nameOf(items, item)} × ${count}`;
}

function Contents({ content, stack }: { content: Content; stack: Stack | null }) {
  if (!stack) return null;
  const item = content.items[stack.item];
  return (
    <>
      <Picture art={itemArt(content, stack.item)} />
      {item && item.kind !== "resource" ? (
        <Bar label="Wear" share={share(stack.durability ?? 0, item.durability)} />
      ) : (
        <b>{stack.count}</b>
      )}
    </>
  );
}

function Description({ content, stack: { item, durability } }: { content: Content; stack: Stack }) {
  const wear = durability === undefined ? "" : ` · ${durability} uses left`;
  return (
    <span class="words">
      <b>{nameOf(content.items, item)}</b>
      <small>{durability === 0 ? "Dull: it has lost its bonus" : meritOf(content, item) + wear}</small>
    </span>
  );
}

/** What an item is good for. */
export function meritOf(content: Content, id: string): string {
  const item = content.items[id];
  if (!item) return "This game no longer uses it";
  if (item.kind === "weapon") return `${Math.round(item.damage * item.damageModifier)} damage`;
  if (item.kind === "armor") return `Stops ${Math.round(item.damageReduction * 100)}% of damage`;
  if (item.source) return `From ${nameOf(content.lands, item.source)}`;
  return Object.values(content.recipes).some(({ inputs }) => Object.hasOwn(inputs, id)) ? "For crafting" : "";
}

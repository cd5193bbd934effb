import { useState } from "preact/hooks";
import type { Content, Game, Stack } from "../../src/client/index.ts";
import { itemArt } from "../art/items.ts";
import { nameOf, share } from "../scene/scene.ts";
import { Icon, Picture } from "./icons.tsx";
import { Bar } from "./party.tsx";

const GEAR = ["weapon", "armor"] as const;
const GEAR_NAMES = { weapon: "Weapon", armor: "Armour" };

/** The bag at a glance, along the bottom of the screen. */
export function Belt({ game, open }: { game: Game; open(): void }) {
  return (
    <button type="button" class="belt" aria-label="Bag" onClick={open}>
      <Icon name="bag" />
      {[...game.bag.slots.entries()].map(([slot, stack]) => (
        <span key={slot} class="slot">
          <Contents content={game.content} stack={stack} />
        </span>
      ))}
    </button>
  );
}

export function Bag({ game }: { game: Game }) {
  const { bag, content } = game;
  const [chosen, choose] = useState(-1);
  const stack = bag.slots[chosen];
  return (
    <section>
      <h3>Bag</h3>
      <div class="slots">
        {[...bag.slots.entries()].map(([slot, each]) => (
          <button
            key={slot}
            type="button"
            class="slot"
            disabled={!each}
            aria-label={each ? `${nameOf(content.items, each.item)} × ${each.count}` : "Empty"}
            aria-pressed={Boolean(each) && slot === chosen}
            onClick={() => choose(slot)}
          >
            <Contents content={content} stack={each} />
          </button>
        ))}
      </div>
      {stack ? (
        <div class="entry">
          <Description content={content} stack={stack} />
          <button type="button" onClick={() => game.discard(chosen)}>
            Discard
          </button>
        </div>
      ) : (
        <p class="aside">
          {bag.slots.some(Boolean)
            ? "Choose a slot to see what it holds."
            : "Strike what grows or lies ashore to gather it."}
        </p>
      )}
      <h3>Gear</h3>
      {GEAR.map((gear) => (
        <div key={gear} class="entry">
          <span class="slot">
            <Contents content={content} stack={bag[gear]} />
          </span>
          {bag[gear] ? (
            <>
              <Description content={content} stack={bag[gear]} />
              <button type="button" onClick={() => game.unequip(gear)}>
                Take off
              </button>
            </>
          ) : (
            <span class="aside">No {GEAR_NAMES[gear].toLowerCase()}</span>
          )}
        </div>
      ))}
      {[...bag.slots.entries()].map(
        ([slot, spare]) =>
          spare?.durability !== undefined &&
          content.items[spare.item] && (
            <div key={slot} class="entry">
              <span class="slot">
                <Contents content={content} stack={spare} />
              </span>
              <Description content={content} stack={spare} />
              <button type="button" class="primary" onClick={() => game.equip(slot)}>
                Equip
              </button>
            </div>
          ),
      )}
    </section>
  );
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
  return item.source ? `From ${nameOf(content.lands, item.source)}` : "For crafting";
}

import type { Game, RecipeStatus } from "../../src/client/index.ts";
import { itemArt } from "../art/items.ts";
import { nameOf } from "../scene/scene.ts";
import { meritOf } from "./bag.tsx";
import { Icon, Picture } from "./icons.tsx";

const REASONS: Record<string, string> = {
  notAtHome: "At home only",
  missingInputs: "Gather more",
  bagFull: "Bag is full",
};
const both = new Intl.ListFormat("en-GB");

export function Crafting({ game }: { game: Game }) {
  const recipes = game.recipes().sort((a, b) => a.unknownLands.length - b.unknownLands.length);
  return (
    <section>
      <h3>Crafting</h3>
      <ul aria-label="Recipes">
        {recipes.map((status) => (
          <Recipe key={status.id} game={game} status={status} />
        ))}
      </ul>
    </section>
  );
}

function Recipe({ game, status: { id, refusal, unknownLands } }: { game: Game; status: RecipeStatus }) {
  const { content, bag } = game;
  const recipe = content.recipes[id];
  if (!recipe) return null;
  const locked = refusal === "recipeLocked";
  const name = nameOf(content.items, recipe.output);
  return (
    <li class="entry" data-locked={locked}>
      <span class="slot">
        <Picture art={itemArt(content, recipe.output)} />
        {recipe.count > 1 && <b>{recipe.count}</b>}
      </span>
      <div class="words">
        <span>
          <b>{name}</b> <small>{meritOf(content, recipe.output)}</small>
        </span>
        {locked ? (
          <small>
            Locked until {both.format(unknownLands.map((land) => nameOf(content.lands, land)))}{" "}
            {unknownLands.length > 1 ? "have" : "has"} docked
          </small>
        ) : (
          <ul class="chips">
            {Object.entries(recipe.inputs).map(([item, needed]) => {
              const held = bag.slots.reduce(
                (sum, stack) => sum + (stack?.item === item ? stack.count : 0),
                0,
              );
              return (
                <li key={item} data-enough={held >= needed}>
                  <Picture art={itemArt(content, item)} /> {nameOf(content.items, item)} {held}/{needed}
                  {held >= needed && <Icon name="tick" />}
                </li>
              );
            })}
          </ul>
        )}
      </div>
      {locked && <Icon name="lock" />}
      {refusal && !locked && <small class="reason">{REASONS[refusal] ?? refusal}</small>}
      {!refusal && (
        <button type="button" class="primary" aria-label={`Craft ${name}`} onClick={() => game.craft(id)}>
          Craft
        </button>
      )}
    </li>
  );
}

import type { Game, RecipeStatus } from "../../src/client/index.ts";
import { itemArt } from "../art/items.ts";
import { featuresOf } from "../play/features.ts";
import { nameOf } from "../scene/scene.ts";
import { meritOf } from "./bag.tsx";
import { Icon, Picture } from "./icons.tsx";
import type { Requests } from "./requests.ts";

function reasonFor(content: Game["content"], refusal: string): string {
  const { harvest, startsAtHome } = featuresOf(content);
  const reasons: Record<string, string> = {
    notAtHome: startsAtHome ? "At home only" : "Not safe here",
    missingInputs: harvest ? "Gather more" : "Find more",
    bagFull: "Bag is full",
  };
  return reasons[refusal] ?? refusal;
}

const both = new Intl.ListFormat("en-GB");

export function Crafting({ game, requests }: { game: Game; requests: Requests }) {
  const recipes = game.recipes().sort((a, b) => a.unknownLands.length - b.unknownLands.length);
  return (
    <section>
      <h3>Crafting</h3>
      <ul aria-label="Recipes">
        {recipes.map((status) => (
          <Recipe key={status.id} game={game} status={status} requests={requests} />
        ))}
      </ul>
    </section>
  );
}

interface RecipeProps {
  game: Game;
  status: RecipeStatus;
  requests: Requests;
}

/** It keeps its size whatever the bag holds, so that a craft never moves another recipe under the finger. */
function Recipe({ game, status: { id, refusal, unknownLands }, requests }: RecipeProps) {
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
          <b>{name}</b> <small class="merit">{meritOf(content, recipe.output)}</small>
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
                  <Picture art={itemArt(content, item)} /> {nameOf(content.items, item)}{" "}
                  <span class="tally" style={{ minWidth: `${`${needed}/${needed}`.length}ch` }}>
                    {Math.min(held, needed)}/{needed}
                  </span>
                  <Icon name="tick" />
                </li>
              );
            })}
          </ul>
        )}
      </div>
      <span class="action">
        {locked && <Icon name="lock" />}
        {refusal && !locked && <small class="reason">{reasonFor(content, refusal)}</small>}
        {!refusal && (
          <button
            type="button"
            class="primary"
            aria-label={`Craft ${name}`}
            aria-disabled={requests.bagIsChanging}
            onClick={() => requests.changeBag(() => game.craft(id))}
          >
            Craft
          </button>
        )}
      </span>
    </li>
  );
}

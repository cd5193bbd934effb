import type { Game, PetOrder, PetView, Stance } from "../../src/client/index.ts";
import { creatureArt } from "../art/creatures.ts";
import { petOf } from "../input/pet-orders.ts";
import { msUntil, nameOf } from "../scene/scene.ts";
import { Icon, Picture } from "./icons.tsx";
import { Bar } from "./party.tsx";
import type { Requests } from "./requests.ts";

const ORDERS: [PetOrder, string][] = [
  ["attack", "Attack"],
  ["follow", "Follow"],
  ["stay", "Stay"],
];
const STANCES: [Stance, string, string][] = [
  ["passive", "Passive", "Starts no fight"],
  ["defensive", "Defensive", "Answers attacks"],
  ["aggressive", "Aggressive", "Hunts"],
];
const PET_BOX = "-16 -26 32 32";

function petTypes({ content }: Game): string[] {
  return Object.keys(content.enemies).filter((type) => content.enemies[type]?.pet);
}

/** Under the party: the way to the pets, and the orders of the one that is out. */
export function PetOrders({ game, command }: { game: Game; command(name: PetOrder | "pet"): void }) {
  const pet = petOf(game);
  if (petTypes(game).length === 0) return null;
  return (
    <div class="orders">
      <button type="button" aria-label="Pet" onClick={() => command("pet")}>
        {pet ? <Picture art={creatureArt(game.content, pet.type)} box={PET_BOX} /> : "Call a pet"}
        <PetHealth pet={pet} />
      </button>
      {pet &&
        ORDERS.map(([order, label], index) => (
          <button
            key={order}
            type="button"
            aria-label={label}
            title={`${label} (${index + 1})`}
            aria-pressed={pet.order === order}
            onClick={() => command(order)}
          >
            <Icon name={order === "attack" ? "strike" : order} />
            {label}
          </button>
        ))}
    </div>
  );
}

function PetHealth({ pet }: { pet: PetView | undefined }) {
  return pet && pet.health !== null ? <Bar label="Pet's health" share={pet.health} /> : null;
}

export function Kennel({ game, requests: { send } }: { game: Game; requests: Requests }) {
  const { content, view, me } = game;
  const pet = petOf(game);
  const waitSecs = Math.ceil(msUntil(view, me.petReadyTick) / 1000);
  return (
    <section class="kennel">
      <h3>{waitSecs > 0 ? `You can call a pet again in ${waitSecs} s` : "Call a pet"}</h3>
      <div class="choices">
        {petTypes(game).map((type) => (
          <button
            key={type}
            type="button"
            disabled={waitSecs > 0}
            aria-pressed={pet?.type === type}
            onClick={() => send(() => game.summonPet(type))}
          >
            <Picture art={creatureArt(content, type)} box={PET_BOX} />
            {nameOf(content.enemies, type)}
            {pet?.type === type && <PetHealth pet={pet} />}
            <small>
              {content.enemies[type]?.attacks
                .map(({ attackId = "" }) => nameOf(content.abilities, attackId))
                .join(", ")}
            </small>
          </button>
        ))}
      </div>
      <h3>Stance</h3>
      <div class="choices">
        {STANCES.map(([stance, label, meaning]) => (
          <button
            key={stance}
            type="button"
            disabled={!pet}
            aria-pressed={pet?.stance === stance}
            onClick={() => send(() => game.setPetStance(stance))}
          >
            {label}
            <small>{meaning}</small>
          </button>
        ))}
      </div>
      <button type="button" disabled={!pet} onClick={() => send(() => game.dismissPet())}>
        Dismiss
      </button>
    </section>
  );
}

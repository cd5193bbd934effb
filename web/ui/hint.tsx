import type { Game } from "../../src/client/index.ts";
import type { Device } from "../input/intent.ts";
import { likeliestAim } from "../input/steering.ts";
import { nameOf } from "../scene/scene.ts";

const CONTROLS = {
  Walk: { keyboard: "WASD", gamepad: "Left stick" },
  Strike: { keyboard: "Click", gamepad: "X" },
  Dash: { keyboard: "Space", gamepad: "A" },
  Revive: { keyboard: "E", gamepad: "B" },
  Bag: { keyboard: "B", gamepad: "Y" },
  Map: { keyboard: "M", gamepad: "View" },
};

export function Legend({ device }: { device: Device }) {
  // The controls on a touch screen carry their own names.
  if (device === "touch") return null;
  return (
    <ul class="legend" aria-label="Controls">
      {Object.entries(CONTROLS).map(([action, keys]) => (
        <li key={action}>
          <kbd>{keys[device]}</kbd> {action}
        </li>
      ))}
    </ul>
  );
}

/** The one most useful thing to do next. */
export function Hint({ game, device }: { game: Game; device: Device }) {
  const hint = hintFor(game);
  if (!hint) return null;
  return (
    <p class="hint">
      {hint.control && device !== "touch" && <kbd>{CONTROLS[hint.control][device]}</kbd>} {hint.words}
    </p>
  );
}

function hintFor(game: Game): { words: string; control?: keyof typeof CONTROLS } | undefined {
  const { me, view, content, bag } = game;
  if (me.state === "downed") {
    return { words: me.reviver ? "Hold still: you are being revived" : "You are down. Crawl to a friend" };
  }
  const { ally, node } = game.inReach(likeliestAim(game));
  if (ally) return { control: "Revive", words: `Hold to revive ${ally.name}` };
  if (node) return { control: "Strike", words: `Strike to gather ${nameOf(content.items, node.item)}` };
  if (me.dock !== null) return undefined;

  const kindOf = (item = ""): string | undefined => content.items[item]?.kind;
  const lacks = (item?: string): boolean =>
    (kindOf(item) === "weapon" && !bag.weapon?.durability) ||
    (kindOf(item) === "armor" && !bag.armor?.durability);
  const spare = bag.slots.find((stack) => stack?.durability && lacks(stack.item));
  if (spare) return { control: "Bag", words: `Equip your ${nameOf(content.items, spare.item)}` };
  const output = game
    .recipes()
    .flatMap(({ id, refusal }) => (refusal ? [] : (content.recipes[id]?.output ?? [])))
    .find(lacks);
  if (output) return { control: "Bag", words: `You can craft: ${nameOf(content.items, output)}` };
  const land = view.lands.find(({ status }) => status === "docked");
  return {
    words: land
      ? `Walk along the pier to ${nameOf(content.lands, land.template)}`
      : "Rest and craft until the next land docks",
  };
}

import type { Game } from "../../src/client/index.ts";
import type { Device } from "../input/intent.ts";
import { featuresOf } from "../play/features.ts";
import { hintFor } from "../play/hints.ts";

const CONTROLS = {
  Walk: { keyboard: "WASD", gamepad: "Left stick" },
  Strike: { keyboard: "Click", gamepad: "X" },
  Dash: { keyboard: "Space", gamepad: "A" },
  Revive: { keyboard: "E", gamepad: "B" },
  Use: { keyboard: "F", gamepad: "RB" },
  Bag: { keyboard: "B", gamepad: "Y" },
  Map: { keyboard: "M", gamepad: "View" },
};

export function Legend({ game, device }: { game: Game; device: Device }) {
  // The controls on a touch screen carry their own names.
  if (device === "touch") return null;
  const { interaction } = featuresOf(game.content);
  const controls = Object.entries(CONTROLS).filter(([action]) => action !== "Use" || interaction);
  return (
    <ul class="legend" aria-label="Controls">
      {controls.map(([action, keys]) => (
        <li key={action}>
          <kbd>{keys[device]}</kbd> {action}
        </li>
      ))}
    </ul>
  );
}

export function Hint({ game, device }: { game: Game; device: Device }) {
  const hint = hintFor(game);
  if (!hint) return null;
  return (
    <p class="hint">
      {hint.control && device !== "touch" && <kbd>{CONTROLS[hint.control][device]}</kbd>} {hint.words}
    </p>
  );
}

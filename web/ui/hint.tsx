import { useMemo } from "preact/hooks";
import type { Game } from "../../src/client/index.ts";
import type { Device } from "../input/intent.ts";
import { featuresOf } from "../play/features.ts";
import { hintFor } from "../play/hints.ts";
import { hasBar, type Slot, slotFor, slotsOf } from "../play/slots.ts";
import { shortened } from "../scene/lettering.ts";
import type { RefusedCast } from "./abilities.tsx";

const CONTROLS = {
  Walk: { keyboard: "WASD", gamepad: "Left stick" },
  Strike: { keyboard: "Click", gamepad: "X" },
  Dash: { keyboard: "Space", gamepad: "A" },
  Revive: { keyboard: "E", gamepad: "B" },
  Use: { keyboard: "F", gamepad: "RB" },
  Bag: { keyboard: "B", gamepad: "Y" },
  Map: { keyboard: "M", gamepad: "View" },
};

const ARROWS: Record<string, string> = { up: "↑", right: "→", down: "↓", left: "←" };

/** The key or the buttons that cast an ability, if it has any. */
export function controlOf({ role, key, chord }: Slot, device: Device): string | undefined {
  if (device === "touch") return undefined;
  if (role === "attack" || role === "dash") return CONTROLS[role === "dash" ? "Dash" : "Strike"][device];
  if (device === "keyboard") return key?.at(-1);
  return chord?.map((button) => ARROWS[button] ?? button.toUpperCase()).join("+");
}

export function Legend({ game, device }: { game: Game; device: Device }) {
  // The controls on a touch screen carry their own names.
  if (device === "touch") return null;
  const { interaction } = featuresOf(game.content);
  const slots = slotsOf(game);
  // The ability bar names its own controls.
  const offers: Record<string, boolean> = {
    Use: interaction,
    Strike: !hasBar(slots) && slotFor(slots, "attack") !== undefined,
    Dash: !hasBar(slots) && slotFor(slots, "dash") !== undefined,
  };
  const controls = Object.entries(CONTROLS).filter(([action]) => offers[action] ?? true);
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

const LESSON_MS = 8000;

/** How to cast, for the first seconds in which a player has these abilities on this device. */
function useLesson(game: Game, device: Device): string | null {
  const slots = slotsOf(game);
  const sinceMs = useMemo(() => performance.now(), [device, slots.map(({ id }) => id).join()]);
  if (game.status !== "connected" || performance.now() - sinceMs > LESSON_MS) return null;
  const charged = slots.find(({ chargeMs, role }) => chargeMs > 0 && (role === "attack" || role === "extra"));
  if (charged) return `Hold ${shortened(charged.name)} to charge it, and let go to cast`;
  if (!slotFor(slots, "extra")) return null;
  return {
    keyboard: "An ability's key casts it at the pointer",
    gamepad: "Hold LB for your abilities, and aim with the right stick",
    touch: "Tap an ability, or drag from it to aim",
  }[device];
}

/** One line over the controls. Why a cast was refused comes first, then what to do next, then how to cast. */
export function Hint({ game, device, refused }: { game: Game; device: Device; refused?: RefusedCast }) {
  const hint = hintFor(game);
  const lesson = useLesson(game, device);
  if (refused) {
    return (
      <p class="hint refused" role="status">
        <bdi>{shortened(refused.slot.name)}</bdi>: {refused.reason}
      </p>
    );
  }
  if (!hint) return lesson && <p class="hint">{lesson}</p>;
  return (
    <p class="hint">
      {hint.control && device !== "touch" && <kbd>{CONTROLS[hint.control][device]}</kbd>} {hint.words}
    </p>
  );
}

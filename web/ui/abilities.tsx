import { useRef, useState } from "preact/hooks";
import type { Game, Point } from "../../src/client/index.ts";
import { abilityArt, DASH_ART, SWING_ART } from "../art/abilities.ts";
import type { Refuse } from "../input/casting.ts";
import type { Aiming, Device } from "../input/intent.ts";
import type { Loop } from "../play/loop.ts";
import { classNameOf, hasBar, maxEnergyOf, type Slot, slotsOf } from "../play/slots.ts";
import { share } from "../scene/scene.ts";
import { controlOf } from "./hint.tsx";
import { useHold } from "./hold.ts";
import { Picture } from "./icons.tsx";

/** In CSS pixels: a drag that is shorter is a tap, and one that is longer throws as far as can be. */
const DRAG = { least: 14, full: 80 };
const REFUSAL_SHOWN_MS = 1200;
/** With more slots than this, each is smaller. */
const MOST_ROOMY = 10;
/** A shorter cooldown shows only its sweep. */
const LEAST_COUNTED_MS = 1000;

/** What the buttons of abilities need of the play screen. */
export interface Caster {
  slots: readonly Slot[];
  hold: Loop["hold"];
  refused: RefusedCast | undefined;
}

/** A press that came to nothing. */
export interface RefusedCast {
  slot: Slot;
  reason: string;
}

/** The latest, for as long as it is shown. */
export function useRefusedCast(game: Game): [RefusedCast | undefined, Refuse] {
  const [refused, setRefused] = useState<RefusedCast>();
  const refuse: Refuse = (slot, reason) => {
    // Without a bar there is only the dash, whose cooldown is in sight. The news tells of a lost connection.
    if (!hasBar(slotsOf(game)) || game.status !== "connected") return;
    const shown = { slot, reason };
    setRefused(shown);
    setTimeout(() => setRefused((now) => (now === shown ? undefined : now)), REFUSAL_SHOWN_MS);
  };
  return [refused, refuse];
}

/** For a keyboard or a pad. A touch screen has its buttons by the thumb. */
export function AbilityBar({ game, device, caster }: { game: Game; device: Device; caster: Caster }) {
  const { me, content } = game;
  const most = maxEnergyOf(content, me);
  return (
    <section class="abilities card" aria-label="Abilities" data-crowded={caster.slots.length > MOST_ROOMY}>
      <header>
        <bdi>{classNameOf(content, me)}</bdi>
        {most > 0 && (
          <>
            <progress class="bar energy" aria-label="Energy" value={me.energy} max={most} />
            <span class="figure">{me.energy}</span>
          </>
        )}
      </header>
      <div>
        {caster.slots.map((slot) => (
          <AbilityButton key={slot.id} slot={slot} caster={caster} control={controlOf(slot, device)} />
        ))}
      </div>
    </section>
  );
}

/** On a touch screen these stay out of the thumb's way, since there is nothing to press. */
export function AutomaticAbilities({ slots }: { slots: readonly Slot[] }) {
  const automatic = slots.filter(({ auto }) => auto);
  if (automatic.length === 0) return null;
  return (
    <div class="automatic card">
      <small>Auto</small>
      {automatic.map((slot) => (
        <span key={slot.id} class="ability" role="img" aria-label={describe(slot)} {...stateOf(slot)}>
          <Face slot={slot} />
        </span>
      ))}
    </div>
  );
}

interface ButtonProps {
  slot: Slot;
  caster: Caster;
  /** The key or the button that casts it. */
  control?: string;
  /** Its class, which says where it lies under the thumb. */
  place?: string;
}

/** A finger drags it to aim, and so casts as it lifts, unless the ability is one to be held. */
export function AbilityButton({ slot, caster: { hold, refused }, control, place = "" }: ButtonProps) {
  const { id, name, auto } = slot;
  const grip = useRef<{ from: Point; aiming: Aiming }>({ from: { x: 0, y: 0 }, aiming: {} });
  const grab = useHold({
    down({ clientX, clientY, pointerType }) {
      const isTentative = pointerType === "touch" && slot.role === "extra" && slot.chargeMs === 0;
      grip.current = { from: { x: clientX, y: clientY }, aiming: { isTentative } };
      hold(id, grip.current.aiming);
    },
    move({ clientX, clientY, pointerType }) {
      const { from, aiming } = grip.current;
      const [x, y] = [clientX - from.x, clientY - from.y];
      const length = Math.hypot(x, y);
      const full = Math.max(DRAG.full, length);
      const isAimed = pointerType === "touch" && length > DRAG.least;
      grip.current.aiming = { ...aiming, aim: isAimed ? { x: x / full, y: y / full } : undefined };
      hold(id, grip.current.aiming);
    },
    up(isLifted) {
      if (isLifted) hold(id, { aim: grip.current.aiming.aim });
      hold(id, undefined);
    },
  });
  // A screen reader or the Enter key clicks with no pointer.
  const click = ({ detail }: MouseEvent): void => {
    if (detail > 0 || auto) return;
    hold(id, {});
    hold(id, undefined);
  };
  return (
    <button
      type="button"
      class={`ability ${place}`}
      aria-label={name}
      title={describe(slot)}
      aria-disabled={auto || undefined}
      data-refused={refused?.slot.id === id}
      {...stateOf(slot)}
      onPointerDown={(event) => !auto && grab(event)}
      onClick={click}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Face slot={slot} />
      <bdi>{name}</bdi>
      {auto ? <i>Auto</i> : control && <kbd>{control}</kbd>}
    </button>
  );
}

function stateOf({ charge, windup, readyInMs, affordable }: Slot) {
  const idle = readyInMs > 0 ? "cooling" : "ready";
  return {
    "data-state": charge !== null ? "charging" : windup !== null ? "windup" : idle,
    "data-affordable": affordable,
  };
}

function Face({ slot }: { slot: Slot }) {
  const { definition, role, cost, readyInMs, cooldownMs, charge, windup } = slot;
  const progress = charge ?? windup;
  const cooling = progress === null && readyInMs > 0 ? share(readyInMs, cooldownMs) : 0;
  return (
    <span class="face" style={{ "--cooling": cooling, "--progress": progress ?? 0 }} data-full={charge === 1}>
      <Picture art={definition ? abilityArt(definition) : role === "dash" ? DASH_ART : SWING_ART} />
      {cooling > 0 && cooldownMs > LEAST_COUNTED_MS && <b class="figure">{Math.ceil(readyInMs / 1000)}</b>}
      {cost > 0 && <span class="cost figure">{cost}</span>}
    </span>
  );
}

function describe(slot: Slot): string {
  return [slot.name, ...factsOf(slot)].join(", ");
}

function factsOf({ auto, cost, cooldownMs, chargeMs }: Slot): string[] {
  const secs = `${Number((cooldownMs / 1000).toFixed(1))} s`;
  return [
    auto && "automatic",
    cost > 0 && `${cost} energy`,
    cooldownMs > 0 && `every ${secs}`,
    chargeMs > 0 && "hold to charge",
  ].filter((fact) => fact !== false);
}

const HOW: Record<Device, string> = {
  keyboard: "A key casts at the pointer. Click a slot, and it finds its own target.",
  gamepad:
    "Hold LB, and press the other button. Aim with the right stick, or leave it and the cast finds its own target.",
  touch: "Tap a button, and it finds its own target. Drag from it to aim, and lift to cast.",
};

/** For the menu, which has room for every name in full. */
export function AbilityHelp({ slots, device }: { slots: readonly Slot[]; device: Device }) {
  return (
    <>
      <h3>Abilities</h3>
      <p class="aside">{HOW[device]}</p>
      <ul class="ability-help">
        {slots.map((slot) => (
          <li key={slot.id}>
            {controlOf(slot, device) && <kbd>{controlOf(slot, device)}</kbd>} <bdi>{slot.name}</bdi>{" "}
            <small>{factsOf(slot).join(", ")}</small>
          </li>
        ))}
      </ul>
    </>
  );
}

import { useRef, useState } from "preact/hooks";
import type { Game, Point } from "../../src/client/index.ts";
import type { Intent } from "../input/intent.ts";
import { featuresOf } from "../play/features.ts";
import { hasBar, slotFor } from "../play/slots.ts";
import { AbilityButton, type Caster } from "./abilities.tsx";
import { useHold } from "./hold.ts";
import { Icon } from "./icons.tsx";

/** How far a thumb moves for full speed, in CSS pixels. */
const THROW = 40;
/** A thumb reaches this many abilities, beside the attack and the dash. */
const PLACES = 4;
const STILL = { x: 0, y: 0 };

type Press = (intent: Intent) => void;

export function TouchControls({ game, press, caster }: { game: Game; press: Press; caster: Caster }) {
  const standing = game.me.state !== "downed" && game.me.state !== "dead";
  const { ally, object } = game.inReach(STILL);
  const { slots } = caster;
  const [attack, dash] = [slotFor(slots, "attack"), slotFor(slots, "dash")];
  const hasAbilities = hasBar(slots);
  return (
    <div class="touch" data-abilities={hasAbilities}>
      <Stick press={press} />
      {attack && hasAbilities ? (
        <AbilityButton key={attack.id} slot={attack} caster={caster} place="strike" />
      ) : (
        (attack || featuresOf(game.content).harvest) && (
          <Key action="strike" label="Strike" press={press} ready={standing} />
        )
      )}
      {dash && hasAbilities ? (
        <AbilityButton slot={dash} caster={caster} place="dash" />
      ) : (
        dash && <Key action="dash" label="Dash" press={press} ready={standing && dash.readyInMs === 0} />
      )}
      <Extras caster={caster} />
      {/* They share a place under the thumb, and a fallen friend comes first. */}
      {standing && object && !ally ? (
        <Key key="interact" action="interact" label="Use" press={press} ready />
      ) : (
        <Key key="revive" action="revive" label="Revive" press={press} ready={standing && Boolean(ally)} />
      )}
    </div>
  );
}

/** If there are more than the thumb has places for, a button turns from one page of them to the next. */
function Extras({ caster }: { caster: Caster }) {
  const [turns, setTurns] = useState(0);
  const extras = caster.slots.filter(({ role }) => role === "extra");
  const pages = Math.max(1, Math.ceil(extras.length / PLACES));
  const page = turns % pages;
  const turn = (): void => setTurns(page + 1);
  return (
    <>
      {extras.slice(page * PLACES, (page + 1) * PLACES).map((slot, place) => (
        <AbilityButton key={slot.id} slot={slot} caster={caster} place={`place-${place}`} />
      ))}
      {pages > 1 && (
        <button
          type="button"
          class="more"
          aria-label="More abilities"
          onPointerDown={turn}
          onClick={({ detail }) => detail === 0 && turn()}
        >
          {page + 1}/{pages}
        </button>
      )}
    </>
  );
}

/** It centres itself wherever the thumb comes down. */
function Stick({ press }: { press: Press }) {
  const [grip, setGrip] = useState<{ from: Point; tilt: Point }>();
  const from = useRef<Point>(STILL);
  const hold = useHold({
    down({ clientX, clientY }) {
      from.current = { x: clientX, y: clientY };
      setGrip({ from: from.current, tilt: STILL });
    },
    move({ clientX, clientY }) {
      const [x, y] = [clientX - from.current.x, clientY - from.current.y];
      const full = Math.max(THROW, Math.hypot(x, y));
      const tilt = { x: x / full, y: y / full };
      setGrip({ from: from.current, tilt });
      press({ move: tilt });
    },
    up() {
      setGrip(undefined);
      press({ move: STILL });
    },
  });
  return (
    <div class="stick" onPointerDown={hold}>
      <span
        data-gripped={Boolean(grip)}
        style={
          grip && {
            left: `${grip.from.x}px`,
            top: `${grip.from.y}px`,
            "--x": `${grip.tilt.x * THROW}px`,
            "--y": `${grip.tilt.y * THROW}px`,
          }
        }
      />
    </div>
  );
}

interface KeyProps {
  action: "strike" | "dash" | "revive" | "interact";
  label: string;
  ready: boolean;
  press: Press;
}

function Key({ action, label, ready, press }: KeyProps) {
  const hold = useHold({ down: () => press({ [action]: true }), up: () => press({ [action]: false }) });
  return (
    <button
      type="button"
      class={action}
      data-ready={ready}
      onPointerDown={hold}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Icon name={action} />
      {label}
    </button>
  );
}

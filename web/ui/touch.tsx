import { useState } from "preact/hooks";
import type { Game, Point } from "../../src/client/index.ts";
import type { Intent } from "../input/intent.ts";
import { Icon } from "./icons.tsx";

/** How far a thumb moves for full speed, in CSS pixels. */
const THROW = 40;
const STILL = { x: 0, y: 0 };

type Press = (intent: Intent) => void;

export function TouchControls({ game, press }: { game: Game; press: Press }) {
  return (
    <div class="touch">
      <Stick press={press} />
      <Key action="strike" label="Strike" press={press} ready />
      <Key action="dash" label="Dash" press={press} ready={game.dashReadyInMs === 0} />
      <Key action="revive" label="Revive" press={press} ready={Boolean(game.inReach(STILL).ally)} />
    </div>
  );
}

/** It centres itself wherever the thumb comes down. */
function Stick({ press }: { press: Press }) {
  const [grip, setGrip] = useState<{ pointerId: number; from: Point; tilt: Point }>();
  const drag = ({ pointerId, clientX, clientY }: PointerEvent): void => {
    if (grip?.pointerId !== pointerId) return;
    const [x, y] = [clientX - grip.from.x, clientY - grip.from.y];
    const full = Math.max(THROW, Math.hypot(x, y));
    const tilt = { x: x / full, y: y / full };
    setGrip({ ...grip, tilt });
    press({ move: tilt });
  };
  const lift = ({ pointerId }: PointerEvent): void => {
    if (grip?.pointerId !== pointerId) return;
    setGrip(undefined);
    press({ move: STILL });
  };
  return (
    <div
      class="stick"
      onPointerDown={({ pointerId, clientX, clientY }) =>
        setGrip(grip ?? { pointerId, from: { x: clientX, y: clientY }, tilt: STILL })
      }
      onPointerMove={drag}
      onPointerUp={lift}
      onPointerCancel={lift}
    >
      <span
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
  action: "strike" | "dash" | "revive";
  label: string;
  ready: boolean;
  press: Press;
}

function Key({ action, label, ready, press }: KeyProps) {
  const hold = (held: boolean) => () => press({ [action]: held });
  return (
    <button
      type="button"
      class={action}
      data-ready={ready}
      onPointerDown={hold(true)}
      onPointerUp={hold(false)}
      onPointerCancel={hold(false)}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Icon name={action} />
      {label}
    </button>
  );
}

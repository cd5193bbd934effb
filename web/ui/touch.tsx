import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game, Point } from "../../src/client/index.ts";
import type { Intent } from "../input/intent.ts";
import { Icon } from "./icons.tsx";

/** How far a thumb moves for full speed, in CSS pixels. */
const THROW = 40;
const STILL = { x: 0, y: 0 };

type Press = (intent: Intent) => void;

export function TouchControls({ game, press }: { game: Game; press: Press }) {
  const standing = game.me.state !== "downed" && game.me.state !== "dead";
  const { ally, object } = game.inReach(STILL);
  return (
    <div class="touch">
      <Stick press={press} />
      <Key action="strike" label="Strike" press={press} ready={standing} />
      <Key action="dash" label="Dash" press={press} ready={standing && game.dashReadyInMs === 0} />
      {/* They share a place under the thumb, and a fallen friend comes first. */}
      {standing && object && !ally ? (
        <Key key="interact" action="interact" label="Use" press={press} ready />
      ) : (
        <Key key="revive" action="revive" label="Revive" press={press} ready={standing && Boolean(ally)} />
      )}
    </div>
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

interface Hold {
  down(event: PointerEvent): void;
  move?(event: PointerEvent): void;
  up(): void;
}

/**
 * Returns a `pointerdown` handler that follows one pointer. However the hold ends, `up` is called: the pointer
 * lifts anywhere, the page loses the focus, or the control goes because another device was used.
 */
function useHold({ down, move, up }: Hold): (event: PointerEvent) => void {
  const release = useRef<() => void>(null);
  useLayoutEffect(() => () => release.current?.(), []);
  return (first) => {
    if (release.current) return;
    const listening = new AbortController();
    const { signal } = listening;
    const end = (): void => {
      listening.abort();
      release.current = null;
      up();
    };
    const isSame = ({ pointerId }: PointerEvent): boolean => pointerId === first.pointerId;
    release.current = end;
    addEventListener("pointermove", (event) => isSame(event) && move?.(event), { signal });
    addEventListener("pointerup", (event) => isSame(event) && end(), { signal });
    addEventListener("pointercancel", (event) => isSame(event) && end(), { signal });
    addEventListener("blur", end, { signal });
    down(first);
  };
}

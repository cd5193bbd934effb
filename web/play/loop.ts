import type { Game, Point } from "../../src/client/index.ts";
import type { Refuse } from "../input/casting.ts";
import { pollGamepad } from "../input/gamepad.ts";
import type { Aiming, InputHandlers, Intent } from "../input/intent.ts";
import { listenToKeyboard } from "../input/keyboard.ts";
import { listenToPresses } from "../input/presses.ts";
import { steering } from "../input/steering.ts";
import { drawAim } from "../scene/abilities.ts";
import { type Bounds, type Camera, drawFrom, type Frame, scaleToPlay } from "../scene/camera.ts";
import { drawPointers } from "../scene/pointers.ts";
import { chartOf, islandsIn, onChart, type Scene, share } from "../scene/scene.ts";
import { Stage } from "../scene/stage.ts";
import { slotsOf } from "./slots.ts";

const CAMERA_LAG_MS = 90;
const PRESSES = ["strike", "dash", "interact"] as const;
const SHAKE = { ms: 220, units: 0.14 };

/** What lies over the canvas, and would hide an edge pointer. It is measured this often. */
const OVERLAYS = {
  selector:
    ".party li, .readout, .area-name, .tide, .boss, .news p, .hint, .legend, .abilities, .automatic, .hud button, .touch button:not(.revive), [data-gripped=false]",
  everyMs: 250,
};

interface LoopHandlers extends InputHandlers {
  /** A strike, a dash, an ability or an interaction was pressed, rather than held. */
  pressed(): void;
  refused: Refuse;
}

export interface Loop {
  /** What the controls on the screen are asking for. */
  touch(intent: Intent): void;
  /** The button of an ability is held and aimed so, or has been let go. */
  hold(ability: string, aiming: Aiming | undefined): void;
  stop(): void;
}

export function sceneOf(game: Game): Scene {
  return {
    content: game.content,
    view: game.scene(),
    dangers: game.dangers(),
    layout: (area) => game.layout(area),
    area: game.me.area,
    nowMs: game.hostTimeMs,
    you: game.playerId,
  };
}

/** Reads the controls and draws the game, on every frame. */
export function startLoop(
  game: Game,
  screen: HTMLElement,
  canvas: HTMLCanvasElement,
  handlers: LoopHandlers,
): Loop {
  const stopping = new AbortController();
  const stage = new Stage(canvas);
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let scene = sceneOf(game);
  const whereAmI = (): Point => onChart(islandsIn(scene), game.me);
  const camera: Camera = { ...whereAmI(), scale: scaleToPlay(canvas) };
  let hurtAtMs = 0;
  let covered: Bounds[] = [];

  const buttons = new Map<string, Aiming>();
  const intents: Record<"pad" | "touch", Intent> = { pad: {}, touch: { casts: buttons } };
  let slots = slotsOf(game);
  let aimed: ReadonlyMap<string, Aiming> = buttons;
  const { play, casting } = steering(
    game,
    ({ x, y }) => {
      const me = whereAmI();
      return { x: camera.x + x / camera.scale - me.x, y: camera.y + y / camera.scale - me.y };
    },
    handlers.refused,
  );
  let wasHeld: string[] = [];
  const steer = (): void => {
    slots = slotsOf(game);
    const all = [readKeyboard(), intents.pad, intents.touch];
    const held = [
      ...PRESSES.filter((action) => all.some((intent) => intent[action])),
      ...all.flatMap(({ casts }) => [...(casts?.keys() ?? [])]),
    ];
    if (held.some((action) => !wasHeld.includes(action))) handlers.pressed();
    wasHeld = held;
    aimed = play(all, slots);
  };
  const used: InputHandlers["used"] = (device) => {
    handlers.used(device);
    steer();
  };
  const readKeyboard = listenToKeyboard(canvas, { ...handlers, used }, () => slots, stopping.signal);
  const readGamepad = pollGamepad(handlers, () => slots);
  listenToPresses(screen, stopping.signal);
  // A hidden tab has no frames, so nothing would read that the pad's stick had been let go.
  const releasePad = (): void => {
    intents.pad = {};
    steer();
  };
  document.addEventListener("visibilitychange", releasePad, { signal: stopping.signal });
  // A pad gives no sign that the page has lost the focus.
  const letGo = (): void => {
    casting.letGo();
    steer();
  };
  addEventListener("blur", letGo, { signal: stopping.signal });
  const measuring = setInterval(() => {
    covered = [...screen.querySelectorAll(OVERLAYS.selector)].map((each) => each.getBoundingClientRect());
  }, OVERLAYS.everyMs);

  const stopListening = game.on("event", (event) => {
    // A hidden tab draws nothing, so its effects would only pile up.
    if (document.hidden) return;
    stage.notice(event, scene);
    if (event.event === "damageAbsorbed" && event.victim === game.playerId) hurtAtMs = scene.nowMs;
  });

  /** For a charge, and for an ability that a finger or a stick is still aiming. */
  const drawAims = (frame: Frame): void => {
    const { me } = game;
    const island = islandsIn(scene).find(({ area }) => area === me.area);
    for (const { id, definition, charge } of slots) {
      const aiming = aimed.get(id);
      if (!island || !definition || !aiming || (charge === null && !aiming.isTentative)) continue;
      const aim = casting.aimOf(definition, aiming);
      drawFrom(frame, island, (local) => drawAim(local, scene, island.layout.terrain, definition, me, aim));
    }
  };

  const drawFrame = (): void => {
    if (stopping.signal.aborted) return;
    requestAnimationFrame(drawFrame);
    intents.pad = readGamepad();
    steer();
    const last = scene;
    scene = sceneOf(game);
    const me = whereAmI();
    // Through a portal the camera cuts, since the place that it would glide from is no longer on the screen.
    const catchUp =
      chartOf(scene) === chartOf(last)
        ? 1 - Math.exp(-Math.abs(scene.nowMs - last.nowMs) / CAMERA_LAG_MS)
        : 1;
    camera.x += (me.x - camera.x) * catchUp;
    camera.y += (me.y - camera.y) * catchUp;
    camera.scale = scaleToPlay(canvas);
    const shake = calm.matches ? 0 : SHAKE.units * (1 - share(scene.nowMs - hurtAtMs, SHAKE.ms));
    const x = camera.x + shake * Math.sin(scene.nowMs / 11);
    const y = camera.y + shake * Math.cos(scene.nowMs / 17);
    const frame = stage.draw(scene, { ...camera, x, y });
    drawAims(frame);
    drawPointers(frame, scene, covered);
  };
  drawFrame();

  return {
    touch(intent) {
      Object.assign(intents.touch, intent);
      steer();
    },
    hold(ability, aiming) {
      if (aiming) buttons.set(ability, aiming);
      else buttons.delete(ability);
      steer();
    },
    stop() {
      stopping.abort();
      clearInterval(measuring);
      stopListening();
    },
  };
}

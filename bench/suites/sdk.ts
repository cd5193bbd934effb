// What a frame of the horde costs the real SDK, whose socket plays back what the host sent.

import { join } from "../../src/client/index.ts";
import type { Visibility } from "../../src/protocol/visibility.ts";
import { TICK_HZ } from "../../src/sim/math/time.ts";
import { type Figures, median, microsOf } from "../measure.ts";
import { recordHorde, VIEW_RADIUS } from "../work/horde.ts";
import { runnerOf } from "../work/run.ts";

const WARM_TICKS = 10 * TICK_HZ;
const TICKS = 10 * TICK_HZ;

type Message = string | ArrayBuffer;

class PlayedSocket {
  static newest: PlayedSocket | undefined;
  onmessage: ((event: { data: Message }) => void) | null = null;

  constructor() {
    PlayedSocket.newest = this;
  }

  send(): void {}
  close(): void {}
}

async function frameMicros(
  visibility: Visibility,
): Promise<{ frame: number; scene: number; enemies: number }> {
  const fight = recordHorde(WARM_TICKS + TICKS, visibility);
  const sent: Message[] = [];
  const step = runnerOf(fight, fight.start(), (place, data) => {
    if (place === 0) sent.push(typeof data === "string" ? data : data.slice().buffer);
  });
  for (const _ of fight.inputs) step();

  const fetch = async (url: string): Promise<Response> =>
    Response.json(/content$/.test(url) ? fight.rules.content : { url: "ws://127.0.0.1" });
  Object.assign(globalThis, { fetch, WebSocket: PlayedSocket });
  PlayedSocket.newest = undefined;
  const joining = join({ url: "http://127.0.0.1", sessionId: "horde", name: "Ada" });
  const listener = (): PlayedSocket["onmessage"] | undefined => PlayedSocket.newest?.onmessage;
  while (!listener()) await new Promise(setImmediate);
  const receive = (data: Message): void => listener()?.({ data });
  for (const data of sent.slice(0, -TICKS)) receive(data);
  const game = await joining;
  const times = sent
    .slice(-TICKS)
    .map((data) => ({ frame: microsOf(() => receive(data)), scene: microsOf(() => game.scene()) }));
  if (game.view.tick !== fight.inputs.length) throw new Error(`The SDK stopped at tick ${game.view.tick}.`);
  game.leave();
  return {
    frame: median(times.map(({ frame }) => frame)),
    scene: median(times.map(({ scene }) => scene)),
    enemies: game.view.enemies.length,
  };
}

export async function sdkFrames(): Promise<Figures> {
  const near = await frameMicros(VIEW_RADIUS);
  const all = await frameMicros("world");
  return {
    sdkFrameMicros: near.frame,
    sdkSceneMicros: near.scene,
    sdkEnemiesInView: near.enemies,
    sdkFrameMicros2000: all.frame,
    sdkSceneMicros2000: all.scene,
  };
}

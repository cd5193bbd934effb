import { setImmediate as settle } from "node:timers/promises";
import { compileRules } from "../../src/content/rules.ts";
import type { ClientMessage } from "../../src/protocol/client-messages.ts";
import type { Dependencies } from "../../src/session/context.ts";
import { Session } from "../../src/session/session.ts";
import { TICK_HZ, TICK_MS } from "../../src/sim/math/time.ts";
import { HOME } from "../../src/sim/modules/tide/definitions.ts";
import { dockOf } from "../../src/sim/modules/tide/lands.ts";
import { newWorldRecord } from "../../src/sim/record.ts";
import { collectGarbage, type Figures } from "../measure.ts";
import { arenaContent, STATIONS } from "../work/content.ts";
import { dependenciesOf, NO_ACCESS_RULES } from "../work/run.ts";
import { Walker } from "../work/walker.ts";

const SESSIONS = 40;

/** Whole sessions, on a clock that is stepped by hand. What they store and send is thrown away. */
export async function memory(): Promise<Figures> {
  let nowMs = Date.now();
  const sleepers: (() => void)[] = [];
  const dependencies = dependenciesOf(compileRules(arenaContent()), {
    now: () => nowMs,
    sleep: () => new Promise((wake) => sleepers.push(wake)),
  });
  const steps: (() => void)[] = [];
  // It stops a moment before a segment of the journal is full, which is when a session holds the most.
  const heapWithMore = async (): Promise<number> => {
    steps.push(...Array.from({ length: SESSIONS }, () => startSession(dependencies)));
    for (let tick = 0; tick < 10 * TICK_HZ - 5; tick++) {
      if (tick % 3 === 0) for (const step of steps) step();
      nowMs += TICK_MS;
      for (const wake of sleepers.splice(0)) wake();
      await settle();
    }
    collectGarbage();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const before = await heapWithMore();
  return { megabytesPerSession: ((await heapWithMore()) - before) / SESSIONS / 1e6 };
}

/** Returns a function that takes each player's next step. */
function startSession(dependencies: Dependencies): () => void {
  const { rules, clock } = dependencies;
  const session = Session.create(dependencies, {
    ...newWorldRecord(rules, "arena", "standard", clock.now()),
    settings: { sessionId: "", maxPlayers: STATIONS.length, storedAtMs: clock.now(), ...NO_ACCESS_RULES },
    members: [],
  });
  const walkers = STATIONS.map((_, seat) => {
    const visitor = { key: `${seat}`, name: `Walker ${seat}` };
    const listener = session.entrance.connect(visitor, { send() {}, close() {} }, { format: "binary" });
    return new Walker(seat, (message: ClientMessage) => listener?.message(JSON.stringify(message)));
  });
  return () => {
    const world = session.room.run?.world;
    if (!world) throw new Error("A session's run has stopped.");
    world.players.forEach((player, seat) => {
      const walker = walkers[seat] as Walker;
      walker.see({ x: player.x, y: player.y, epoch: player.client.epoch, ashore: dockOf(player) !== HOME });
      walker.latencies.length = 0;
      walker.step(world.tick - 1);
    });
  };
}

import { fork } from "node:child_process";
import { once } from "node:events";
import { Client } from "@colyseus/sdk";
import { STEPS_PER_UNIT } from "../../src/protocol/values.ts";
import { HOME } from "../../src/sim/modules/tide/definitions.ts";
import { STATIONS } from "../work/content.ts";
import type { Party } from "../work/party.ts";
import { keepStepping, Walker } from "../work/walker.ts";
import type { State } from "./colyseus-state.ts";

export async function onColyseus<Result>(use: (url: string) => Promise<Result>): Promise<Result> {
  const env = { ...process.env, NODE_ENV: "production" };
  const server = fork(new URL("colyseus-server.ts", import.meta.url), { env });
  try {
    const [{ port }] = await once(server, "message");
    return await use(`http://127.0.0.1:${port}`);
  } finally {
    server.kill("SIGKILL");
  }
}

/** As with our own party, the first client reads for all. */
export async function joinColyseus(url: string): Promise<Party> {
  const client = new Client(url);
  const stops: (() => void)[] = [];
  const leave = (): void => {
    for (const stop of stops) stop();
  };
  const party: Party = { walkers: [], tick: 0, bytes: 0, leave };
  const first = await client.create<State>("arena");
  first.onStateChange(({ tick, players }) => {
    party.tick = tick;
    players.forEach(({ x, y, epoch, dock }, seat) => {
      party.walkers[seat]?.see({
        x: x / STEPS_PER_UNIT,
        y: y / STEPS_PER_UNIT,
        epoch,
        ashore: dock !== HOME,
      });
    });
  });
  for (const seat of STATIONS.keys()) {
    const room = seat === 0 ? first : await client.joinById<State>(first.roomId);
    if (seat > 0) Object.assign(room.serializer, { patch() {} });
    const walker = new Walker(seat, (message) => room.send(message.type, message));
    party.walkers.push(walker);
    stops.push(
      keepStepping(() => walker.step(party.tick)),
      () => void room.leave(),
    );
  }
  return party;
}

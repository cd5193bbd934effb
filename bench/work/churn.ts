// Short-lived sessions: each is made, played by two walkers on real sockets, and deleted.

import { on, once } from "node:events";
import { WebSocket } from "ws";
import type { ClientMessage } from "../../src/protocol/client-messages.ts";
import { NORMAL_CLOSE, PROTOCOL, SUBPROTOCOLS } from "../../src/protocol/codes.ts";
import { TICK_HZ } from "../../src/sim/math/time.ts";
import { Walker } from "./walker.ts";

const AT_ONCE = 8;
const SHORT_TICKS = 5;
/** The journal is first written after a second. */
const LONG_TICKS = TICK_HZ + 10;
const PATIENCE_MS = 60_000;

/** One session in ten plays for long enough to cross to the arena and to write its journal. */
export async function churn(url: string, sessions: number): Promise<void> {
  let started = 0;
  const keepGoing = async (): Promise<void> => {
    while (started < sessions) {
      const number = started++;
      await liveAndDie(url, number % 10 === 0 ? LONG_TICKS : SHORT_TICKS, number % 3);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, keepGoing));
}

async function liveAndDie(url: string, ticks: number, ending: number): Promise<void> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const post = (path: string, body: object): Promise<Response> =>
    call(url + path, { method: "POST", body: JSON.stringify(body), signal });
  const { sessionId, ownerToken } = await (await post("/v1/sessions", { seed: "arena" })).json();
  const enter = async (protocols: string[]): Promise<WebSocket> => {
    const body = { playerKey: crypto.randomUUID(), name: "Walker", protocol: PROTOCOL };
    const ticket = await (await post(`/v1/sessions/${sessionId}/join`, body)).json();
    return new WebSocket(ticket.url, protocols, { perMessageDeflate: false });
  };
  // One player in each wire format, because each format keeps its own state in the session.
  const binary = await enter([SUBPROTOCOLS.binary]);
  await once(binary, "open", { signal });
  const json = await enter([]);
  const sockets = [binary, json];
  await play(sockets, json, ticks, signal);

  // The players say goodbye, or lose their connections, or are still there when the session is deleted.
  const closed = sockets.map((socket) => once(socket, "close", { signal }));
  if (ending === 0) for (const socket of sockets) socket.close(NORMAL_CLOSE);
  if (ending === 1) for (const socket of sockets) socket.terminate();
  const headers = { authorization: `Bearer ${ownerToken}` };
  await Promise.all([
    call(`${url}/v1/sessions/${sessionId}`, { method: "DELETE", headers, signal }),
    ...closed,
  ]);
}

/** On a connection of its own: a busy workerd may close an idle one just as it is used again. */
async function call(url: string, init: RequestInit): Promise<Response> {
  const headers = { ...init.headers, "content-type": "application/json", connection: "close" };
  const response = await fetch(url, { ...init, headers });
  if (!response.ok)
    throw new Error(`${init.method} ${url} gave ${response.status}: ${await response.text()}`);
  return response;
}

/** Everyone is shown the same state, so one socket reads for all. */
async function play(
  sockets: WebSocket[],
  reader: WebSocket,
  ticks: number,
  signal: AbortSignal,
): Promise<void> {
  const walkers = sockets.map(
    (socket, seat) => new Walker(seat, (message: ClientMessage) => socket.send(JSON.stringify(message))),
  );
  let firstTick: number | undefined;
  let steppedTick = 0;
  for await (const [data] of on(reader, "message", { signal })) {
    const { type, tick, players, message } = JSON.parse(String(data));
    if (type === "error") throw new Error(`The host sent an error: ${message}`);
    if (type !== "state") continue;
    firstTick ??= tick as number;
    if (tick - firstTick >= ticks) return;
    // The SDK reports every third tick.
    if (tick - steppedTick < 3) continue;
    steppedTick = tick;
    walkers.forEach((walker, seat) => {
      const { x, y, epoch, dock } = players[seat];
      walker.see({ x, y, epoch, ashore: dock !== null });
      walker.step(tick);
    });
  }
}

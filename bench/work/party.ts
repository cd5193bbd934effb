// Five walkers in one session, on real sockets.

import { once } from "node:events";
import { WebSocket } from "ws";
import { request } from "../../src/client/http.ts";
import { createSession } from "../../src/client/sessions.ts";
import { decodeMove, encodeMove } from "../../src/protocol/binary-move.ts";
import type { ClientMessage } from "../../src/protocol/client-messages.ts";
import { PROTOCOL, SUBPROTOCOLS } from "../../src/protocol/codes.ts";
import { decodeFrame } from "../../src/protocol/frame.ts";
import type { Welcome } from "../../src/protocol/host-messages.ts";
import { emptyReplica, viewOf } from "../../src/protocol/replica.ts";
import { STATIONS } from "./content.ts";
import { keepStepping, Walker } from "./walker.ts";

export interface Party {
  walkers: Walker[];
  /** The newest that the party has heard of. */
  tick: number;
  /** Of its first socket. */
  bytes: number;
  leave(): void;
}

/** Everyone gets the same frames, so the first socket reads for all, and the others only take delivery. */
export async function joinTidehost(url: string): Promise<Party> {
  const { sessionId } = await createSession(url, { seed: "arena" });
  const urls = await Promise.all(
    STATIONS.map(async (_, seat) => {
      const body = { playerKey: crypto.randomUUID(), name: `Walker ${seat}`, protocol: PROTOCOL };
      return (await request<{ url: string }>(url, `v1/sessions/${sessionId}/join`, { body })).url;
    }),
  );
  return seat(urls, (party) => {
    let read: ((bytes: Uint8Array) => void) | undefined;
    return (data, isBinary) => {
      if (isBinary) read?.(data);
      else read ??= frameReader(party, JSON.parse(data.toString()));
    };
  });
}

function frameReader(party: Party, { schema }: Welcome): (bytes: Uint8Array) => void {
  if (!schema) throw new Error("The first message was no welcome.");
  const replica = emptyReplica(schema);
  const playersOnly = { ...schema, tables: schema.tables.slice(0, 1) };
  return (bytes) => {
    decodeFrame(schema, replica, bytes);
    party.tick = replica.tick;
    viewOf(playersOnly, replica).players.forEach(({ x, y, epoch, dock }, seat) => {
      party.walkers[seat]?.see({ x, y, epoch, ashore: dock !== null });
    });
  };
}

/** The same sockets and the same traffic, to bench/workers/bare.ts. */
export async function joinBareLoop(url: string, frameBytes: number): Promise<Party> {
  const address = `${url.replace("http", "ws")}/${crypto.randomUUID()}?bytes=${frameBytes}`;
  const party = await seat(
    STATIONS.map(() => address),
    (party) => (data) => {
      party.tick = data.readUInt32BE();
      const move = data.subarray(5, 5 + data.readUInt8(4));
      if (move.length > 0) party.walkers[0]?.see({ ...decodeMove(move), ashore: true });
    },
  );
  for (const walker of party.walkers) walker.see({ x: 2.5, y: 16.5, epoch: 0, ashore: true });
  return party;
}

async function seat(
  urls: string[],
  listen: (party: Party) => (data: Buffer, isBinary: boolean) => void,
): Promise<Party> {
  const stops: (() => void)[] = [];
  const leave = (): void => {
    for (const stop of stops) stop();
  };
  const party: Party = { walkers: [], tick: 0, bytes: 0, leave };
  // One after another, so that players' ids are in the order of their seats.
  for (const [index, url] of urls.entries()) {
    const socket = new WebSocket(url, SUBPROTOCOLS.binary, { perMessageDeflate: false });
    const send = (message: ClientMessage): void =>
      socket.send(message.type === "move" ? encodeMove(message) : JSON.stringify(message));
    const walker = new Walker(index, send);
    party.walkers.push(walker);
    if (index === 0) {
      socket.on("message", listen(party)).on("message", (data: Buffer) => {
        party.bytes += data.length;
      });
    }
    await once(socket, "open");
    stops.push(
      keepStepping(() => walker.step(party.tick)),
      () => socket.terminate(),
    );
  }
  return party;
}

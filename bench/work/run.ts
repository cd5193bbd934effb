// A session's whole step in Node: the tick, the frames to its clients, and the journal.

import { serialize } from "node:v8";
import type { Rules } from "../../src/content/rules.ts";
import { Connection } from "../../src/session/connection.ts";
import { type Dependencies, newContext } from "../../src/session/context.ts";
import { GameFaults } from "../../src/session/game-faults.ts";
import { Journal } from "../../src/session/journal.ts";
import type { Clock } from "../../src/session/ports.ts";
import { Run } from "../../src/session/run.ts";
import { WorldStore } from "../../src/session/world-store.ts";
import type { TickInputs } from "../../src/sim/commands.ts";
import type { Fight } from "./fight.ts";

export const NO_ACCESS_RULES = { ownerTokenHash: null, locked: false, invite: null, public: false };

/** What is stored is thrown away. The journal's rows are first serialised, as the platform's `put` does. */
export function dependenciesOf(rules: Rules, clock: Clock): Dependencies {
  return {
    rules,
    clock,
    store: {
      readWorld: () => undefined,
      readProfiles: () => [],
      writeWorld: () => 0,
      replaceWorld: () => 0,
      rowBytes: 1_000_000,
      readJournal: () => undefined,
      writeJournal: (rows) => void serialize(rows),
      clearJournal: () => 0,
    },
    accounts: { claim: async () => "{}", save: async () => {} },
    content: undefined,
    idleMs: Number.POSITIVE_INFINITY,
    journalMs: Number.POSITIVE_INFINITY,
    log() {},
  };
}

/**
 * As `playerOf`, but each call is a real `Run.step`. Each player has a binary client, which acks every frame.
 * `onSend` hears all that each is sent, by the player's place.
 */
export function runnerOf(
  { rules, start, inputs }: Fight,
  world = start(),
  onSend: (place: number, data: string | Uint8Array) => void = () => {},
): () => void {
  const context = newContext(dependenciesOf(rules, { now: () => world.nowMs, sleep: async () => {} }));
  const worldStore = new WorldStore(context, {
    ...structuredClone(world.record),
    settings: { sessionId: "", maxPlayers: world.players.length, storedAtMs: 0, ...NO_ACCESS_RULES },
    members: world.players.map(({ id, client: { name, kit } }) => {
      return { id, identity: `${id}`, name, kit: structuredClone(kit), removed: false };
    }),
  });
  const run = new Run(rules, world, worldStore, new Journal(context), new GameFaults(context));
  const channels = world.players.map(({ id }, place) => {
    const socket = { send: (data: string | Uint8Array) => onSend(place, data), close() {} };
    const connection = new Connection(context, world, run.inputs, id, socket, { format: "binary" });
    run.replicator.connections.set(id, connection);
    return connection.channel;
  });
  return () => {
    const { nowMs, moves, commands } = inputs[world.tick] as TickInputs;
    for (const move of moves) run.inputs.moves.push(move);
    for (const command of commands) run.inputs.commands.push(command);
    run.step(nowMs);
    for (const channel of channels) channel.acknowledge(world.tick);
  };
}

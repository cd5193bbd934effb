// A Colyseus server that runs our sim at 50 Hz. It is a process of its own, as workerd is.

import { type Client, defineRoom, defineServer, Room } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { compileRules } from "../../src/content/rules.ts";
import type { MoveMessage } from "../../src/protocol/binary-move.ts";
import { type CommandMessage, commandFrom } from "../../src/protocol/client-messages.ts";
import type { Command } from "../../src/sim/commands.ts";
import { playerId } from "../../src/sim/core/ids.ts";
import type { Move } from "../../src/sim/core/inputs.ts";
import { emptyKit } from "../../src/sim/core/inventory.ts";
import { TICK_HZ } from "../../src/sim/math/time.ts";
import { newWorldRecord } from "../../src/sim/record.ts";
import { createWorld } from "../../src/sim/start.ts";
import { tick } from "../../src/sim/tick.ts";
import { arenaContent } from "../work/content.ts";
import { copyWorld, State } from "./colyseus-state.ts";

const rules = compileRules(arenaContent());

class Arena extends Room {
  override state = new State();
  readonly #world = createWorld(rules, newWorldRecord(rules, "arena", "standard", Date.now()));
  readonly #moves: Move[] = [];
  readonly #commands: Command[] = [];

  override onCreate(): void {
    this.onMessage("move", (client, move: MoveMessage) =>
      this.#moves.push({ ...move, player: client.userData }),
    );
    this.onMessage("strike", (client, strike: CommandMessage) =>
      this.#commands.push(commandFrom(client.userData, strike)),
    );
    this.setFixedTimestep(() => {
      tick(this.#world, {
        nowMs: Date.now(),
        moves: this.#moves.splice(0),
        commands: this.#commands.splice(0),
      });
      copyWorld(this.state, this.#world);
      // A patch after each tick, rather than on a timer of its own, is its least latency.
      this.broadcastPatch();
    }, TICK_HZ);
    this.patchRate = null;
  }

  override onJoin(client: Client): void {
    client.userData = playerId(this.clients.length);
    this.#commands.push({ type: "join", player: client.userData, name: "Walker", kit: emptyKit() });
  }
}

const transport = new WebSocketTransport();
const server = defineServer({ transport, greet: false, rooms: { arena: defineRoom(Arena) } });
await server.listen(0, "127.0.0.1");
process.send?.(transport.server?.address() ?? {});
process.on("disconnect", () => process.exit());

// One player's prediction and the host's tick, joined by a bad network. It waits for nothing, so it can play an hour
// in a second. Messages and frames go through the real parser and codec.

import { clientViewOf, newLayoutCache } from "../../src/client/client-view.ts";
import { noControls } from "../../src/client/predicted-player.ts";
import { Prediction } from "../../src/client/prediction.ts";
import { commandFrom, parseClientMessage } from "../../src/protocol/client-messages.ts";
import { newDeltaEncoder, nextFrame } from "../../src/protocol/delta-encoder.ts";
import { decodeFrame, encodeFrame } from "../../src/protocol/frame.ts";
import { emptyReplica, eventOf, viewOf } from "../../src/protocol/replica.ts";
import { newLine } from "../../src/scenario/network.ts";
import { emptyKit } from "../../src/sim/core/inventory.ts";
import { listOf } from "../../src/sim/core/pool.ts";
import { newWorldRecord } from "../../src/sim/record.ts";
import { createWorld } from "../../src/sim/start.ts";
import { tick } from "../../src/sim/tick.ts";

const PLAYER = 2;

export function overBadLine(rules, network, seed, isLoud = false) {
  const world = createWorld(rules, newWorldRecord(rules, seed, "standard", 0));
  const encoder = newDeltaEncoder(rules);
  const { schema } = encoder;
  const replica = emptyReplica(schema);
  const layouts = newLayoutCache(rules);
  const [up, down] = ["up", "down"].map((way) => ({
    arrival: newLine(network, `${seed} ${way}`),
    queue: [],
  }));
  const carry = (way, load) => way.queue.push({ atMs: way.arrival(line.nowMs), load });
  const arrived = ({ queue }) =>
    queue.splice(0, queue.findLastIndex(({ atMs }) => atMs <= line.nowMs) + 1).map(({ load }) => load);

  const line = {
    world,
    nowMs: 0,
    held: noControls(),
    /** Every message that the client has sent. */
    sent: [],
    get player() {
      return world.players[0];
    },
    send(message) {
      line.sent.push(message);
      // The host refuses a `strike` or a `dash` in silence, and says why if the same comes as a `cast`.
      const ability = { strike: "swing", dash: "dash" }[message.type];
      carry(up, JSON.stringify(ability && isLoud ? { ...message, type: "cast", ability } : message));
    },
    /** One tick of the host, and then the client's turn. Returns the host's events. */
    step() {
      line.nowMs += 20;
      const inputs = { nowMs: line.nowMs, moves: [], commands: [] };
      for (const message of arrived(up).map((text) => parseClientMessage(text))) {
        if (message.type === "move") inputs.moves.push({ ...message, player: PLAYER });
        else inputs.commands.push(commandFrom(PLAYER, message));
      }
      if (world.tick === 0)
        inputs.commands.push({ type: "join", player: PLAYER, name: "a", kit: emptyKit() });
      tick(world, inputs);
      const frame = nextFrame(encoder, world, world.tick % 25 === 0);
      if (frame) carry(down, encodeFrame(schema, frame));
      for (const bytes of arrived(down)) receive(bytes);
      line.prediction?.advance(line.held, line.nowMs);
      return listOf(world.events);
    },
  };

  function receive(bytes) {
    const events = decodeFrame(schema, replica, bytes).map((event) => eventOf(schema, replica.tick, event));
    line.clientView = clientViewOf(layouts, viewOf(schema, replica), "p1");
    line.prediction ??= new Prediction(line.clientView, line.send, line.nowMs);
    line.prediction.follow(line.clientView, events);
  }

  while (!line.prediction) line.step();
  return line;
}

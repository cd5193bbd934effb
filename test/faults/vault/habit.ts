import { distance } from "../../../src/sim/math/vector.ts";
import { doorX, ROOMS } from "./game.ts";

const ACT_EVERY_MS = 100;
const STRIDE = 1.1;
const REACH = 1.4;

/** Goes down the hall, kills what is in reach and unlocks each door, until its socket closes. */
export function raid(rig, client, { digs = false } = {}) {
  let body;
  let swing = 0;
  let steps = 0;

  function act({ view, me }) {
    if (me.epoch !== body?.epoch) body = { x: me.x, y: me.y, epoch: me.epoch };
    if (digs && ++steps % 2 === 0) client.send({ type: "gold.dig" });
    const boss = view.enemies.find((enemy) => enemy.phase !== "dead" && distance(body, enemy) < REACH);
    const isOpen = (room) => view.objects.find(({ id }) => id === `hall.door${room}`)?.open;
    const room = ROOMS.find((each) => !isOpen(each));
    if (boss)
      client.send({ type: "strike", swing: swing++, aim: [boss.x - body.x || 0.01, boss.y - body.y] });
    else if (room === undefined) return;
    else if (doorX(room) - body.x < 1) client.send({ type: "interact", object: `hall.door${room}` });
    else {
      body.x = Math.min(body.x + STRIDE, doorX(room) - 0.6);
      client.send({ type: "move", ...body, ack: client.tick });
    }
  }

  (function again() {
    if (client.closed) return;
    if (client.me) act(client);
    rig.time.after(ACT_EVERY_MS, again);
  })();
}

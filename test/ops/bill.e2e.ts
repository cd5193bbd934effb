import { createHash, randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { importSession } from "../../src/client/index.ts";
import { isletContent } from "../support/islet.ts";
import { enter } from "../support/plain-client.ts";
import { until } from "../support/until.ts";
import { asOperator, ownServer } from "./support.ts";

test("sixteen clients who swap gear in a loop, at a pace of 0.1 s, add under three rows a second", async () => {
  const server = await ownServer({ content: isletContent() });
  const pace = { windowSecs: 0.1, absentSecs: 0.1, graceSecs: 0, preloadSecs: 0 };
  const first = await server.create({ maxPlayers: 16, pace });
  const { body: file } = await server.call("GET", `/v1/sessions/${first.sessionId}/export`, asOperator);
  const keys = Array.from({ length: 16 }, () => randomUUID());
  const players = keys.map((key, i) => ({
    id: `p${i + 1}`,
    identity: createHash("sha256").update(`key:${key}`).digest("hex"),
    name: "Ada",
    removed: false,
    kit: { slots: [], weapon: { item: "club", count: 1, durability: 40 }, armor: null },
  }));
  const { sessionId } = await importSession(server.url, { ...file, players });
  const clients = await Promise.all(keys.map((playerKey) => enter(server, sessionId, { playerKey })));

  async function swapFor(ticks) {
    const { tick } = await server.status(sessionId);
    for (let round = 0; clients[0].last("state").tick < tick + ticks || round % 2 > 0; round++) {
      const isArmed = round % 2 === 0;
      for (const { send } of clients)
        send(isArmed ? { type: "unequip", gear: "weapon" } : { type: "equip", slot: 0 });
      await until(() => clients.every((client) => (client.last("bag").weapon === null) === isArmed));
      await clients[0].settled();
    }
    return server.status(sessionId);
  }

  // The first writes to spare come at once.
  const before = await swapFor(50);
  const after = await swapFor(200);
  const secs = (after.tick + after.counters.droppedTicks - before.tick - before.counters.droppedTicks) / 50;
  expect((after.counters.rowsWritten - before.counters.rowsWritten) / secs).toBeLessThan(3);
});

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { tidehost } from "../../support/cli.ts";
import { scratch } from "../../support/command.ts";
import { crypt, GAME, guestWith } from "../../support/crypt.ts";
import { enter } from "../../support/plain-client.ts";
import { startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";
import { newestWorkerd } from "./outage.ts";

const STRIDE = 0.4;
const STEP_MS = 100;
const TRAP_DAMAGE = 10;

/** Walks east along its row, a step at a time, until the condition holds. */
async function walkUntil(client, isThere) {
  while (!isThere(client.me())) {
    const { x, y, epoch } = client.me();
    client.send({ type: "move", x: x + STRIDE, y, epoch });
    await sleep(STEP_MS);
  }
}

test("killed in mid-ambush, the gate stays shut, the trap still fires, the gold stays spent, and it replays", async () => {
  const server = await startServer(crypt());
  onTestFinished(() => server.stop());
  const { sessionId, ownerToken } = await server.create();
  const guest = await guestWith(server, 8);
  const ada = await enter(server, sessionId, guest);
  await walkUntil(ada, ({ area, x }) => area === "crypt" && x > 8.3);
  // The purchase is the last write, and comes just after the step that springs the ambush.
  const { x, y, epoch } = ada.me();
  ada.send({ type: "move", x: Math.max(x, 9.1), y, epoch });
  ada.send({ type: "shop.buy", item: "potion" });
  await until(() => ada.last("synced").set.gold === 3);
  newestWorkerd().kill("SIGKILL");
  await ada.closed;
  await server.restart();

  const back = await enter(server, sessionId, guest);
  const { objects, enemies } = back.last("state");
  expect(back.last("welcome").runId).toBe(ada.last("welcome").runId);
  expect(back.all("synced")[0].set).toEqual({ wins: 0, wave: 1, gold: 3 });
  expect(objects.find((object) => object.id === "crypt.gate").open).toBe(false);
  expect(enemies.filter(({ type }) => type === "skeleton")).toHaveLength(3);
  expect(back.last("bag").slots.filter(Boolean)).toEqual([{ item: "potion", count: 1 }]);
  await until(() => back.events("damageAbsorbed").some(({ damage }) => damage === TRAP_DAMAGE));

  const { body } = await server.call("GET", `/v1/sessions/${sessionId}/replay`, { token: ownerToken });
  const file = join(scratch({ "fight.json": JSON.stringify(body) }), "fight.json");
  expect(await tidehost(["replay", file, "--game", GAME])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/All \d+ hashes match/),
  });
});

// Casts on workerd, over real sockets.

import { afterAll, beforeAll, expect, test } from "vitest";
import { join } from "../../src/client/index.ts";
import { rangeContent } from "../client/range.ts";
import { enter } from "../support/plain-client.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

const orb = {
  shape: "projectile",
  castMs: 0,
  cooldownMs: 60_000,
  speed: 1.2,
  range: 12,
  radius: 0.2,
  onHit: [{ do: "damage", amount: 7 }],
};

let server;
beforeAll(async () => {
  server = await startServer({ content: rangeContent({ abilities: { orb } }) });
});
afterAll(() => server.stop());

test("a client with no SDK casts, charges, and is told why a cast is refused", async () => {
  const client = await enter(server, (await server.create()).sessionId);
  expect(client.me()).toMatchObject({ class: "mage", energy: 100, cooldowns: [] });
  client.send({ type: "cast", ability: "bow", aim: [0, 1], hold: true });
  await until(() => client.me().charging);
  const fullTick = client.last("state").tick + 25;
  await until(() => client.last("state").tick > fullTick);
  client.send({ type: "loose", aim: [1, 0] });
  const row = await until(() => client.all("state").flatMap(({ projectiles }) => projectiles)[0]);
  expect(row).toMatchObject({ ability: "bow", owner: client.me().id, facing: 0, hostile: false, speed: 15 });
  expect(await until(() => client.events("swingLanded")[0])).toMatchObject({ damage: 30 });

  client.send({ type: "cast", ability: "fireball", aim: [1, 0] });
  client.send({ type: "cast", ability: "bomb", at: [38, 38] });
  client.send({ type: "cast", ability: "orb", aim: [0, 1] });
  client.send({ type: "cast", ability: "orb", aim: [0, 1] });
  await until(() => client.all("error").length === 3);
  expect(client.all("error").map(({ code }) => code)).toEqual(["noSuchAbility", "cannotAim", "notReady"]);
  await client.leave();
});

test("a projectile flies on through a kill of the host, and its cooldown runs on", async () => {
  const { sessionId } = await server.create();
  const game = await join({ url: server.url, sessionId, name: "Ada" });
  const hits = [];
  game.on("swingLanded", ({ damage }) => hits.push(damage));
  game.cast("orb", { x: 1, y: 0 });
  const fired = await until(() => game.view.projectiles[0]);
  // By then the journal has it.
  await until(() => game.view.tick > fired.firedTick + 75);

  const isBack = new Promise((resolve) => game.on("status", (status) => status === "connected" && resolve()));
  await server.restart();
  await isBack;
  const { id, fromX, firedTick } = fired;
  expect(game.view.projectiles).toMatchObject([{ id, fromX, firedTick }]);
  expect(game.scene().projectiles).toHaveLength(1);
  expect(game.abilities.find((ability) => ability.id === "orb").readyInMs).toBeGreaterThan(50_000);
  await until(() => hits.length > 0);
  expect([hits, game.view.projectiles]).toEqual([[7], []]);
  game.leave();
});

// The SDK against workerd.

import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/client/index.ts";
import { goAshore, isletContent, walkTo } from "../support/islet.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

test("a player summons a pet, takes it ashore, sets it on a hexer, and is rooted by that", async () => {
  const change = ({ enemies }) =>
    Object.assign(enemies["crowd-controller"], { hp: 5000, abilities: ["snare"] });
  const server = await startServer({ content: isletContent({ guard: "crowd-controller", change }) });
  onTestFinished(() => server.stop());
  const { sessionId } = await server.create();
  const game = await join({ url: `http://127.0.0.1:${server.port}`, sessionId, name: "Ada" });
  onTestFinished(() => game.leave());
  const seen = [];
  game.on("error", ({ code }) => seen.push(code));
  game.on("swingLanded", ({ attacker }) => seen.push(attacker));
  game.on("view", ({ players: [me] }) => seen.push(me.hold, ...me.effects.map(({ id }) => id)));

  game.summonPet("warden");
  game.summonPet("pet-archer");
  game.setPetStance("passive");
  await goAshore(game);
  await until(() => game.view.pets[0]?.dock === 0);
  const [pet] = game.scene().pets;
  expect(pet).toMatchObject({ type: "pet-archer", owner: game.playerId, stance: "passive", order: "follow" });

  await walkTo(game, () => game.view.enemies[0], 5);
  await until(() => seen.includes("rooted"));
  game.orderPet("attack", game.view.enemies[0].id);
  await until(() => seen.includes(pet.id));
  expect(seen).toEqual(expect.arrayContaining(["unknownPet", "snared"]));
  game.dismissPet();
  await until(() => game.view.pets.length === 0);
});

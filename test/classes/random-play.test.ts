// A run can be saved at any tick, and a replay gives the same hashes, with projectiles in flight and charges held.

import { expect, test } from "vitest";
import { compileRules } from "../../src/content/rules.ts";
import { checkReplay, openReplay } from "../../src/scenario/replay.ts";
import { restorePlay, savePlay, stepPlay } from "../../src/scenario/runner.ts";
import { isCharging } from "../../src/sim/core/caster.ts";
import { listOf } from "../../src/sim/core/pool.ts";
import { brokenInvariants } from "../../src/sim/invariants.ts";
import { between, pick, randomFrom } from "../../src/sim/math/random.ts";
import { z } from "../../src/sim/script/index.ts";
import { hashWorld, restoreWorld, saveWorld } from "../../src/sim/snapshot.ts";
import { play } from "../areas/support.ts";
import { replayOf } from "../faults/rig/recording.ts";
import { Rig } from "../faults/rig/rig.ts";
import { host, named } from "../rules/builders.ts";
import { casesOf } from "../support/depth.ts";
import { stage } from "../support/scenario.ts";
import { ROSTER, skirmish, skirmishGame } from "./skirmish.ts";

/** What a save at this moment would have to hold. */
function stateOf({ players, enemies, projectiles }) {
  const flying = listOf(projectiles);
  const holds = {
    "a player's projectile": flying.some(({ hostile }) => !hostile),
    "a hostile projectile": flying.some(({ hostile }) => hostile),
    "one that has pierced a body": flying.some(({ passed }) => passed.count > 0),
    "a player's charge": players.some((player) => isCharging(player)),
    "an NPC's charge": enemies.some(({ phase, cast }) => phase === "telegraph" && cast.boost > 1),
    "a lunge": players.some(({ phase, ability }) => phase === "active" && ability.shape === "lunge"),
    "a summon": players.some(({ client }) => client.summons.length > 0),
    "spent energy": players.some(({ client }) => client.energy < client.class.maxEnergy),
  };
  return Object.entries(holds);
}

function newTally() {
  const saves = {};
  return {
    note(world) {
      for (const [what, holds] of stateOf(world)) saves[what] = (saves[what] ?? 0) + Number(holds);
    },
    expectAll() {
      for (const [what, count] of Object.entries(saves))
        expect(count, `saves with ${what}`).toBeGreaterThan(2);
    },
  };
}

test("a skirmish that is restored on every tick, clients and all, has the hashes of one that never was", () => {
  const tally = newTally();
  for (let seed = 0; seed < casesOf(5); seed++) {
    const { play } = stage(skirmish(seed, 250), undefined, skirmishGame);
    let restored = play;
    for (let i = 0; i < 250; i++) {
      tally.note(play.world);
      restored = restorePlay(play.scenario, savePlay(restored));
      expect(stepPlay(restored)).toEqual(stepPlay(play));
      expect(hashWorld(restored.world)).toBe(hashWorld(play.world));
    }
  }
  tally.expectAll();
});

function chaos(game) {
  const ids = skirmishGame.classes.hero.abilities;
  const deeds = [
    ({ random }, player) => player.setClass(pick(random, ["archer", "fighter", "hero", "hero", null])),
    ({ random }, player) => player.grant(pick(random, ids)),
    ({ random }, player) => player.setStats({ power: random(), moveSpeed: 2 + 6 * random() }),
    ({ random }, player) => player.applyEffect(pick(random, ["stunned", "rooted", "slowed"])),
    ({ random }, player) => player.teleport({ area: pick(random, ["yard", "yard", "cellar"]), x: 7, y: 10 }),
    (_, player) => player.damage(500),
    (_, player) => player.revive(),
    (world) => world.door("yard.gate")[pick(world.random, ["open", "open", "close"])](),
  ];
  game.on("runStarted", (world) => world.after(500, "my.chaos"));
  game.timer("my.chaos", z.object({}), (world) => {
    world.after(500, "my.chaos");
    pick(world.random, deeds)(world, pick(world.random, world.players));
  });
}

/** What no SDK would send: early, late, badly aimed, and with or without a serial. */
function wildInputs(random, world) {
  const inputs = { moves: [], commands: [] };
  for (const { id: player, x, y, client } of world.players) {
    const aim = [random() - 0.2, random() - 0.5];
    if (random() < 0.3)
      inputs.moves.push({ player, x: x + random() - 0.5, y: y + random() - 0.5, epoch: client.epoch });
    if (random() > 0.15) continue;
    const serial = pick(random, [undefined, client.serial + 1]);
    const aimed = {
      aim,
      serial,
      ...pick(random, [{}, { at: [x + 3, y] }, { target: pick(random, [...world.byId.keys()]) }]),
    };
    const cast = { type: "cast", ability: pick(random, client.loadout).id, hold: random() < 0.7, ...aimed };
    const loose = { type: "loose", heldTicks: between(random, 0, 40), ...aimed };
    const rare = [
      { type: "dash", aim, serial },
      { type: "strike", swing: world.tick, node: -1, aim, serial },
      { type: "revoke", serial: client.castSerial },
      { type: "leave" },
    ];
    const back = client.presence !== "present" && { type: "join", name: client.name };
    inputs.commands.push({
      player,
      ...(back || pick(random, [cast, cast, cast, loose, pick(random, rare)])),
    });
  }
  return inputs;
}

test("so has one of wild commands and meddling scripts, which keeps the invariants", () => {
  const tally = newTally();
  for (let seed = 0; seed < casesOf(Number(process.env.SEEDS ?? 15)); seed++) {
    const random = randomFrom("wild", seed);
    const { world } = play(skirmishGame, { seed, ...ROSTER }, chaos);
    let saved = saveWorld(world);
    for (let tick = 1; tick <= 400; tick++) {
      tally.note(world);
      const restored = restoreWorld(world.rules, saved);
      const inputs = wildInputs(random, world);
      const events = host(world, tick, inputs);
      saved = saveWorld(world);
      expect([host(restored, tick, inputs), saveWorld(restored)], `seed ${seed}, tick ${tick}`).toEqual([
        events,
        saved,
      ]);
      expect([...brokenInvariants(world), ...named(events, "gameFailed")]).toEqual([]);
    }
  }
  tally.expectAll();
});

test("a session that restarts with an arrow in flight and a charge held goes on, and its replay verifies", async () => {
  const content = structuredClone(skirmishGame);
  const spawn = (type, y) => ({ kind: "spawn", type, at: [12, y], count: 1 });
  Object.assign(content.areas.yard.objects, { slinger: spawn("slinger", 10), mage: spawn("mage", 11) });
  const rig = new Rig({ rules: compileRules(content), content });
  const cast = (client, ability, more) => client.send({ type: "cast", ability, aim: [1, 0], ...more });
  const fight = async () => {
    const [ada, bo] = [rig.join("Ada"), rig.join("Bo")];
    await rig.time.until(() => rig.world.tick % 50 === 10);
    cast(ada, "arrow", { hold: true });
    await rig.time.pass(1000);
    ada.send({ type: "loose", aim: [1, 0.1] });
    await rig.time.pass(400);
    cast(ada, "arrow", { hold: true });
    cast(bo, "volley");
    await rig.time.until(() => rig.world.tick % 50 === 1);
    expect([isCharging(rig.world.players[0]), ada.errors, bo.errors]).toEqual([true, [], []]);
  };
  const volley = () =>
    listOf(rig.world.projectiles).flatMap(({ id, ability }) => (ability.id === "volley" ? id : []));

  await fight();
  const flying = volley();
  rig.crash();
  rig.boot();
  rig.join("Bo");
  expect([flying.length > 0, rig.logged("runResumed").length, volley()]).toEqual([true, 1, flying]);
  // Her client would have to let go of a charge that it knows nothing of.
  await rig.time.pass(40);
  expect(rig.world.players[0].phase).toBe("idle");
  await fight();
  expect(checkReplay(openReplay(replayOf(rig)))).toMatchObject({ ok: true, hashes: 4, findings: [] });
});

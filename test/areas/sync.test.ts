// What is for one player alone, through the real session and the real SDK.

import { describe, expect, test } from "vitest";
import { compileRules } from "../../src/content/rules.ts";
import { z } from "../../src/sim/script/index.ts";
import { onFakeClock } from "../client/support.ts";
import { Rig } from "../faults/rig/rig.ts";
import { GATE, gameWith, scripted } from "./support.ts";

const content = gameWith({ gate: GATE, lever: { kind: "prop", at: [7.5, 5.5] } });

/** Each player has notes of their own, and all see the wave. */
function notebook(sync = ({ state, run }, id) => ({ wave: run.wave, ...state.notes[id] })) {
  const state = z.object({ notes: z.record(z.string(), z.record(z.string(), z.unknown())).default({}) });
  const setUp = (game) => {
    game.command("my.write", z.object({ notes: z.string() }), (world, { id }, { notes }) => {
      world.state.notes[id] = JSON.parse(notes);
    });
    game.command("my.wave", z.object({}), (world) => void world.run.wave++);
    game.command("my.whisper", z.object({}), (world, player) => {
      world.tell("my.before");
      player.tell("my.secret", { word: "swordfish" });
      world.tell("my.after");
    });
    game.on("interacted", (world) => world.door("hall.gate").open());
  };
  const options = { state, run: z.object({ wave: z.int().default(0) }), sync };
  return compileRules(content, scripted(setUp, options).rules);
}

const write = (notes) => ({ type: "my.write", notes: JSON.stringify(notes) });
const syncedBy = (client) =>
  client.messages.filter(({ type }) => type === "synced").map(({ type: _, ...change }) => change);

describe("on the wire", () => {
  test("the first synced has every key and comes before the first state, and later ones have what changed", async () => {
    const rig = new Rig({ rules: notebook() });
    const order = [];
    rig.on("send", (_, { type }) => order.push(type)).on("sendState", () => order.push("state"));
    const ada = rig.join("ada");
    for (const message of [
      write({ a: [1], b: 2 }),
      write({ a: [1], c: 3 }),
      write({ c: 3, a: [1] }),
      { type: "my.wave" },
    ]) {
      await rig.time.pass(100);
      ada.send(message);
    }
    await rig.time.pass(100);
    expect(order.slice(0, 4)).toEqual(["welcome", "bag", "synced", "state"]);
    expect(syncedBy(ada)).toEqual([
      { set: { wave: 0 } },
      { set: { a: [1], b: 2 } },
      { set: { c: 3 }, unset: ["b"] },
      { set: { wave: 1 } },
    ]);
  });

  test.each(["json", "binary"])(
    "nothing of one player's part, or of what they are told, is in another's %s",
    async (format) => {
      const rig = new Rig({ rules: notebook() });
      const bytes = { ada: [], bo: [] };
      const [ada] = ["ada", "bo"].map((name) => {
        const client = rig.join(name, { format });
        const deliver = client.deliver.bind(client);
        client.deliver = (data, seen) => [bytes[name].push(data), deliver(data, seen)];
        return client;
      });
      await rig.time.pass(100);
      ada.send(write({ plan: "swordfish" }));
      ada.send({ type: "my.whisper" });
      await rig.time.pass(100);
      // Text in a binary frame may begin on any bit.
      const bits = (data) => [...Buffer.from(data)].map((byte) => byte.toString(2).padStart(8, "0")).join("");
      const mentions = (name, text) => bytes[name].filter((data) => bits(data).includes(bits(text))).length;
      expect([mentions("ada", "swordfish"), mentions("bo", "swordfish"), mentions("bo", "my.after")]).toEqual(
        [2, 0, 1],
      );
    },
  );

  test("a client that was paused gets all that changed meanwhile", async () => {
    const rig = new Rig({ rules: notebook() });
    const [ada, bo] = ["ada", "bo"].map((name) => rig.join(name));
    await rig.time.pass(500);
    ada.acks = false;
    await rig.time.until(() => ada.errors.includes("paused"));
    bo.send({ type: "my.wave" });
    await rig.time.pass(100);
    ada.acks = true;
    await rig.time.pass(1500);
    expect(syncedBy(ada)).toEqual([{ set: { wave: 0 } }, { set: { wave: 1 } }]);
  });

  test("a sync that fails is logged, and its player joins and keeps what they had", async () => {
    const rig = new Rig({
      rules: notebook(({ run }) => ({ wave: run.wave % 2 === 0 ? Number.NaN : run.wave })),
    });
    const ada = rig.join("ada");
    for (let wave = 0; wave < 3; wave++) {
      await rig.time.pass(100);
      ada.send({ type: "my.wave" });
    }
    await rig.time.pass(100);
    expect(syncedBy(ada)).toEqual([{ set: {} }, { set: { wave: 1 } }, { set: { wave: 3 } }]);
    expect(rig.logged("gameFailed")).toMatchObject([
      { handler: "sync", cause: expect.stringContaining("wave is NaN") },
    ]);
  });

  test("what sync writes to the state is dropped", async () => {
    const rig = new Rig({ rules: notebook(({ run }) => ({ wave: ++run.wave })) });
    const clients = ["ada", "bo"].map((name) => rig.join(name));
    await rig.time.pass(100);
    expect([clients.map(syncedBy), rig.world.script.run]).toEqual([
      Array(2).fill([{ set: { wave: 1 } }]),
      undefined,
    ]);
  });
});

describe.each(["binary", "json"])("the SDK, on the %s format", (format) => {
  test("has a late joiner's part when join resolves, follows it, and takes it afresh on a rejoin", async () => {
    const stage = onFakeClock({ rules: notebook(), network: { roundTripMs: 40 } });
    const ada = await stage.join("ada", { format });
    ada.send("my.wave");
    ada.send("my.write", { notes: '{"__proto__": {"x": 1}, "gone": true}' });
    await stage.until(() => ada.synced.gone);
    expect(Object.keys(ada.synced)).toEqual(["wave", "__proto__", "gone"]);
    expect((await stage.join("bo", { format })).synced).toEqual({ wave: 1 });

    // The change is made, and its message is lost with the socket.
    ada.send("my.write", { notes: "{}" });
    await stage.pass(30);
    stage.dropAll();
    await stage.until(() => ada.status === "reconnecting");
    await stage.until(() => ada.status === "connected");
    expect(ada.synced).toEqual({ wave: 1 });
  });

  test("hears what it is told in order with the rest", async () => {
    const stage = onFakeClock({ rules: notebook() });
    const [ada, bo] = [await stage.join("ada", { format }), await stage.join("bo", { format })];
    const [heard, overheard] = [ada, bo].map((game) => {
      const names = [];
      game.on("event", ({ event }) => names.push(event));
      return names;
    });
    ada.send("my.whisper");
    await stage.pass(100);
    expect([heard, overheard]).toEqual([
      ["my.before", "my.secret", "my.after"],
      ["my.before", "my.after"],
    ]);
  });
});

test("an interaction that is pressed on the run, at the very edge of reach, is not refused", async () => {
  const stage = onFakeClock({ rules: notebook(), network: { roundTripMs: 140 } });
  const game = await stage.join("ada");
  const errors = [];
  game.on("error", ({ code }) => errors.push(code));
  const shut = game.layout("hall");
  game.walk({ x: 1, y: 0 });
  await stage.until(() => game.inReach({ x: 1, y: 0 }).object);
  game.interact();
  await stage.until(() => game.me.x > 12);
  expect([errors, game.scene().objects.find(({ id }) => id === "hall.gate").open]).toEqual([[], true]);
  expect(game.layout("hall")).not.toBe(shut);
});

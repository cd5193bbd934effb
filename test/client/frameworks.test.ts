import { runInNewContext } from "node:vm";
import { isReactive, reactive, readonly, ref } from "@vue/reactivity";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { fly, PILOTS } from "../../src/bots/index.ts";
import { newPlayerKey } from "../../src/client/player-key.ts";
import { joinBody } from "../../src/protocol/bodies.ts";
import { gameRulesOf } from "../../src/sim/script/definition.ts";
import { defineGame, z } from "../../src/sim/script/index.ts";
import { arenaRules } from "../faults/arena.ts";
import { onFakeClock } from "./support.ts";

/** Reads every property of a game, and calls every method but `leave`. `wrap` is applied to what goes in. */
async function useAllOf(stage, game, wrap = (value) => value) {
  const aim = wrap({ x: 1, y: 0 });
  const { x } = game.me;
  const stopListening = game.on("view", () => {});
  game.walk(aim);
  await stage.until(() => game.view.players[0].x > x && game.rttMs >= 0);
  for (const method of ["strike", "dash", "inReach"]) game[method](aim);
  for (const method of ["equip", "discard", "tide"]) game[method](0);
  for (const method of ["craft", "unequip", "summonPet", "setPetStance", "orderPet"]) game[method]("weapon");
  game.revive(false);
  game.dismissPet();
  game.send("my.command", wrap({ list: [1] }));
  const { sessionId, playerId, content, view, me, bag, dashReadyInMs, hostTimeMs, actTick } = game;
  const handedOut = [content, view, me, bag, game.scene(), game.dangers(), game.layout(null), game.recipes()];
  for (const value of [sessionId, playerId, dashReadyInMs, hostTimeMs, actTick, ...handedOut])
    expect(JSON.stringify(wrap(value))).toBe(JSON.stringify(value));
  await stage.pass(100);
  stopListening();
  expect(game.status).toBe("connected");
}

test.each([
  ["Vue's ref", (value) => ref(value).value],
  ["Vue's reactive", (value) => reactive({ value }).value],
  ["Vue's readonly", (value) => readonly({ value }).value],
  ["any Proxy", (value) => (Object(value) === value ? new Proxy(value, {}) : value)],
])("a game plays inside %s", async (_name, wrap) => {
  const stage = onFakeClock();
  const game = wrap(await stage.join("Ada"));
  await useAllOf(stage, game, wrap);
  expect(isReactive(game.view)).toBe(false);
  fly(game, PILOTS.skilled);
  await stage.pass(100);
  game.leave();
  expect(game.status).toBe("closed");
});

test("a new key is a UUID that the host takes", () => {
  const keys = Array.from({ length: 100 }, newPlayerKey);
  for (const key of keys)
    expect(z.uuidv4().safeParse(key).success && joinBody.shape.playerKey.parse(key)).toBe(key);
  expect(new Set(keys).size).toBe(100);
});

/** What Hermes, the engine of React Native, lacks or has lacked of the language. */
const METHODS = {
  "Array.prototype": "at findLast findLastIndex toReversed toSorted toSpliced with",
  "Object.getPrototypeOf(Uint8Array.prototype)": "at findLast findLastIndex toReversed toSorted with",
  "String.prototype": "at replaceAll isWellFormed toWellFormed",
  "Set.prototype": "union intersection difference isSubsetOf",
  Array: "fromAsync",
  Object: "hasOwn groupBy",
  Map: "groupBy",
  Promise: "any withResolvers",
  globalThis: "BigInt WeakRef FinalizationRegistry Intl Iterator WebAssembly",
};

const bundle = build({
  stdin: {
    contents: 'export * from "./src/client/index.ts"; export * from "./src/bots/index.ts";',
    resolveDir: ".",
  },
  bundle: true,
  globalName: "sdk",
  external: ["ws"],
  write: false,
}).then(({ outputFiles }) => outputFiles[0].text);

/** The SDK and the bots, where there is nothing of the web's but these globals and what `more` adds. */
async function onBareEngine(more = {}) {
  const prune = Object.entries(METHODS).flatMap(([owner, names]) =>
    names.split(" ").map((name) => `delete ${owner}.${name};`),
  );
  return runInNewContext(`${prune.join("")}${await bundle}; sdk`, {
    ...{
      fetch,
      WebSocket,
      AbortController,
      queueMicrotask,
      setTimeout,
      clearTimeout,
      setInterval,
      clearInterval,
    },
    performance: { now: () => performance.now() },
    // React Native's has long done no more than join two texts.
    URL: class {
      constructor(path, base) {
        this.toString = () => base + path;
      }
    },
    ...more,
  });
}

test.each(["binary", "json"])(
  "in %s, the SDK and the bots need nothing that React Native lacks",
  async (format) => {
    const greeter = defineGame({ state: z.object({}) });
    greeter.on("joined", (world) => world.tell("door.greeted", { say: "潮" }));
    const stage = onFakeClock({ rules: { ...arenaRules, game: gameRulesOf(greeter, "") } });
    const sdk = await onBareEngine({ crypto: { getRandomValues: (bytes) => crypto.getRandomValues(bytes) } });
    const game = await stage.finish(
      sdk.join({ url: "http://127.0.0.1", sessionId: "rig", name: "Ada", format }),
    );
    await useAllOf(stage, game);
    for (const pilot of Object.values(sdk.PILOTS)) {
      const stop = sdk.fly(game, pilot);
      await stage.pass(300);
      stop();
    }
    expect(stage.knocks.length).toBe(1);
    stage.dropAll();
    game.leave();
    await stage.until(() => stage.rig.session.listing().players === 0, 100);
  },
);

test("nor does any line of theirs that this play does not reach", async () => {
  const names = Object.values(METHODS).join(" ").replaceAll(" ", "|");
  const lacking = `\\.(${names})\\(|structuredClone|TextDecoder|AbortSignal\\.|randomUUID|throwIfAborted|searchParams|canParse`;
  expect((await bundle).match(new RegExp(lacking, "g"))).toBe(null);
});

test("with no secure random source, a join needs a key, and says so", async () => {
  const stage = onFakeClock();
  const sdk = await onBareEngine();
  const options = { url: "http://127.0.0.1", sessionId: "rig", name: "Ada" };
  for (const enter of [sdk.join, sdk.quickJoin]) {
    await expect(enter(options)).rejects.toMatchObject({
      name: "TidehostError",
      message: expect.stringContaining("playerKey"),
    });
  }
  expect((await stage.finish(sdk.join({ ...options, playerKey: newPlayerKey() }))).status).toBe("connected");
});

import { join as joinPath } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { importSession, join, ownerControls } from "../../src/client/index.ts";
import { ownServer } from "../ops/support.ts";
import { tidehost } from "../support/cli.ts";
import { scratch, spawnTidehost } from "../support/command.ts";
import { countIn } from "../support/islet.ts";
import { enter } from "../support/plain-client.ts";
import { until } from "../support/until.ts";
import { GAME, gameFile } from "./bell.ts";

async function play(server, sessionId, options = {}) {
  const game = await join({ url: server.url, sessionId, name: "Ada", ...options });
  onTestFinished(() => game.leave());
  const [rang, errors] = [[], []];
  game.on("bell.rang", (event) => rang.push(event));
  game.on("error", (error) => errors.push(error));
  const ring = (say) => {
    const before = rang.length;
    game.send("bell.ring", { say });
    return until(() => rang[before]);
  };
  return { game, rang, errors, ring };
}

test("both wire formats carry a game's events, and only a sender hears of a refusal or a fault", async () => {
  const server = await ownServer({ game: gameFile() });
  const { sessionId } = await server.create();
  const [ada, bo] = [await play(server, sessionId), await play(server, sessionId, { format: "json" })];
  const plain = await enter(server, sessionId);

  for (const say of ["no", "crash", "crash", 7]) ada.game.send("bell.ring", { say });
  const say = 'Åsa 潮 "</b>';
  const event = await ada.ring(say);
  expect(event).toMatchObject({ event: "bell.rang", by: ada.game.playerId, say, rung: 1 });
  await until(() => bo.rang[0] && plain.events("bell.rang")[0]);
  expect([bo.rang, plain.events("bell.rang")]).toEqual([[event], [event]]);

  expect(ada.errors.map(({ code }) => code).sort()).toEqual([
    "bell.refused",
    "commandFailed",
    "commandFailed",
    "invalidRequest",
  ]);
  expect([bo.errors, countIn(ada.game.bag, "shell"), ada.game.status]).toEqual([[], 1, "connected"]);
  expect(ada.errors.join()).not.toContain("secret");
  await until(() => server.logs.some((line) => line.includes("a secret of the host")));
});

test("the state outlasts a restart and an export, and a replay needs the same rules", async () => {
  const game = gameFile();
  const server = await ownServer({ game });
  const created = await server.create();
  const owner = ownerControls(server.url, created);
  const ada = await play(server, created.sessionId);
  await ada.ring("one");

  await server.restart();
  await until(() => ada.game.status === "reconnecting");
  await until(() => ada.game.status === "connected");
  ada.game.send("bell.ring", { say: "crash" });
  const { rung, tick } = await ada.ring("two");
  expect(rung).toBe(2);

  const world = await owner.exportWorld();
  expect(world.game).toEqual({ rung: 2 });
  const copy = await play(server, (await importSession(server.url, world)).sessionId);
  expect((await copy.ring("three")).rung).toBe(3);

  await until(() => ada.game.view.tick > tick + 60);
  const replay = joinPath(scratch({ "replay.json": JSON.stringify(await owner.replay()) }), "replay.json");
  const replayWith = (text) => tidehost(["replay", replay, "--game", gameFile(text)]);
  expect(await replayWith(`// A comment changes no rule.\n${GAME}`)).toMatchObject({ status: 0, stderr: "" });
  expect(await replayWith(GAME.replace('"shell", 1', '"shell", 2'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("changed"),
  });
});

test("a worker that forgets the project's game.ts does not start", async () => {
  const worker = joinPath(process.cwd(), "examples/accounts/worker.ts");
  const cwd = scratch({ "game.ts": GAME });
  const { status, stderr } = await spawnTidehost(
    ["dev", "--port", "0", "--worker", worker, "--data", joinPath(process.cwd(), "data")],
    { cwd },
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining("createHost({ content, game })")]);
});

const BY_NAME = `import { defineGame, z } from "tidehost/game";
const score = z.object({ rung: z.int() });
const game = defineGame({ state: z.object({ scores: z.record(z.string(), score).default({}) }) });
game.command("bell.ring", z.object({ say: z.string() }), (world, { name }, { say }) => {
  const scores = say === "aside" ? {} : world.state.scores;
  const isKnown = scores.hasOwnProperty(name);
  scores[name] ??= { rung: 0 };
  scores[name].rung++;
  world.tell("bell.rang", { isKnown, scores: structuredClone(world.state).scores });
});
export default game;
`;

test("players named after what objects inherit keep their scores, and harm no route", async () => {
  const server = await ownServer({ game: gameFile(BY_NAME) });
  const created = await server.create();
  const names = ["__proto__", "constructor", "toString"];
  const scoresOf = (...counts) => names.map((name, i) => [name, { rung: counts[i] }]);
  const players = [];
  for (const name of names) {
    players.push(await play(server, created.sessionId, { name }));
    expect((await players.at(-1).ring("one")).isKnown).toBe(false);
  }
  const [proto] = players;
  proto.game.send("bell.ring", { say: "aside" });
  await until(() => server.logs.some((line) => line.includes("built-in object")));
  expect(await server.create()).toHaveProperty("sessionId");

  await server.restart();
  await until(() => proto.game.status === "reconnecting");
  await until(() => proto.game.status === "connected");
  const { isKnown, scores } = await proto.ring("two");
  expect([isKnown, Object.entries(scores)]).toEqual([true, scoresOf(2, 1, 1)]);

  const world = await ownerControls(server.url, created).exportWorld();
  const copy = await play(server, (await importSession(server.url, world)).sessionId, { name: names[0] });
  expect(Object.entries((await copy.ring("three")).scores)).toEqual(scoresOf(3, 1, 1));
});

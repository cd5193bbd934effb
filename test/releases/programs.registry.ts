// The first promise: a program that was written against a release keeps working.

import { readFileSync } from "node:fs";
import { join as joinPath, resolve } from "node:path";
import { describe, expect, inject, onTestFinished, test } from "vitest";
import { createSession, join } from "../../src/client/index.ts";
import { BIN, execute, scratch } from "../support/command.ts";
import { enter } from "../support/plain-client.ts";
import { startProxy } from "../support/proxy.ts";
import { ADMIN_TOKEN, joinBody } from "../support/server.ts";
import { until } from "../support/until.ts";
import { fieldsOf, libraryOf, lost, serve, succeed } from "./support.ts";

const todaysHost = () => serve(BIN, scratch(), "--data", resolve("data"));

/** Each entry of a built package with each name that its declarations export. */
function exportsOf(dir) {
  const read = (path) => readFileSync(joinPath(dir, path), "utf8");
  return Object.entries(JSON.parse(read("package.json")).exports).flatMap(([entry, { types }]) => {
    const statements = read(types).matchAll(
      /^export (?:type )?\{([^}]*)\}|^export (?:declare )?(?:\w+|\* as) (\w+)/gm,
    );
    const names = [...statements].flatMap(([, list, name]) => name ?? list.match(/\w+(?=\s*(,|$))/g) ?? []);
    return names.map((name) => `${entry} ${name}`);
  });
}

/** Each command, and each with each of its flags, by its own help. */
async function usageOf(bin, command = []) {
  const [usage, commands = ""] = (await succeed(bin, [...command, "--help"])).split("\nCommands:\n");
  const flags = usage.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm).map((flag) => [...command, flag].join(" "));
  for (const name of commands.match(/(?<=^ {2})(?!help)\w+/gm) ?? []) {
    flags.push(...(await usageOf(bin, [...command, name])));
  }
  return flags;
}

describe.each(inject("releases"))("$version", ({ dir, bin }) => {
  test("its exports are all still there, types included", async () => {
    const before = exportsOf(dir);
    expect(before).toEqual(
      expect.arrayContaining(["./worker createHost", "./worker HostOptions", "./client View"]),
    );
    expect(lost(before, exportsOf("."))).toEqual([]);
  });

  test("today's SDK plays and invites on its host, through a proxy that adds a prefix", async () => {
    const host = await serve(bin, scratch(), "--data", joinPath(dir, "data"));
    const proxy = await startProxy(Number(new URL(host.url).port), { prefix: "/tide" });
    onTestFinished(() => proxy.stop());
    const { sessionId, inviteUrl } = await createSession(proxy.url);
    expect(inviteUrl).toBe(`${proxy.url}/?session=${sessionId}`);
    const game = await join({ url: proxy.url, sessionId, name: "Ada" });
    onTestFinished(() => game.leave());
    proxy.dropSockets();
    await until(() => game.status === "reconnecting");
    await until(() => game.status === "connected");
  });

  test("its commands and their flags are all still there", async () => {
    const [before, now] = await Promise.all([usageOf(bin), usageOf(BIN)]);
    expect(before).toContain("sessions restore --overwrite");
    expect(lost(before, now)).toEqual([]);
  });

  test("its routes are all still there, and on its content they answer with every field that they had", async () => {
    const answersOf = async (program) => {
      const host = await serve(program, scratch(), "--data", joinPath(dir, "data"));
      const get = async (path) => (await host.call("GET", `/v1/${path}`, { token: ADMIN_TOKEN })).body;
      const created = await host.create({ seed: "fields" });
      const session = `sessions/${created.sessionId}`;
      const send = async (method, path, body) =>
        (await host.call(method, `/v1/${path}`, { body, token: ADMIN_TOKEN })).body;
      const player = await enter(host, created.sessionId);
      const { paths } = await get("openapi.json");
      const routes = Object.entries(paths).flatMap(([path, verbs]) =>
        Object.keys(verbs).map((verb) => `${verb} ${path}`),
      );
      return [
        ...routes,
        ...fieldsOf({
          created,
          approval: (await host.approve(created.sessionId)).body,
          refusal: (await host.approve("nowhere")).body,
          info: await get("info"),
          content: await get("content"),
          list: await get("sessions"),
          status: await get(session),
          layout: await get(`${session}/layout`),
          messages: Object.fromEntries(["welcome", "bag", "state"].map((type) => [type, player.last(type)])),
          access: await send("PATCH", session, { public: true }),
          quickJoin: await send("POST", "quick-join", joinBody()),
          token: await send("POST", `${session}/owner-token`),
          backup: await get(`${session}/backup`),
          imported: await send("POST", "sessions/import", await get(`${session}/export`)),
        }),
      ];
    };
    const [before, now] = await Promise.all([answersOf(bin), answersOf(BIN)]);
    expect(before).toEqual(
      expect.arrayContaining(["post /v1/quick-join", ".status.players[].connected", ".imported.ownerToken"]),
    );
    expect(before.filter((field) => /^\.(?!refusal)\w+\.error$/.test(field))).toEqual([]);
    expect(lost(before, now)).toEqual([]);
  });

  test("its bots fight on today's host in both formats, and see what today's SDK sees", async () => {
    const [sdk, { fly, PILOTS }] = [await libraryOf(dir, "client"), await libraryOf(dir, "bots")];
    const { url } = await todaysHost();
    const { sessionId } = await sdk.createSession(url, { seed: "old friends" });
    const witness = await join({ url, sessionId, name: "Witness" });
    onTestFinished(() => witness.leave());
    const views = new Map();
    witness.on("view", (view) => views.set(view.tick, view));

    const errors = [];
    const bots = [];
    for (const format of ["binary", "json"]) {
      const game = await sdk.join({ url, sessionId, name: format, format });
      onTestFinished(() => game.leave());
      const bot = { views: [], hits: [] };
      game.on("view", (view) => bot.views.push(view));
      game.on("swingLanded", (hit) => hit.attacker === game.playerId && bot.hits.push(hit));
      game.on("error", (error) => errors.push(error));
      fly(game, PILOTS.skilled);
      bots.push(bot);
    }
    await until(
      () =>
        bots.every(({ hits }) => hits.length > 0) &&
        bots.some(({ hits }) => hits.some(({ lethal }) => lethal)),
      180_000,
    );

    expect(errors).toEqual([]);
    for (const bot of bots) {
      const shared = bot.views.filter(({ tick }) => views.has(tick));
      expect(shared.length).toBeGreaterThan(50);
      for (const view of shared) expect(views.get(view.tick)).toMatchObject(view);
    }
  });

  test("its SDK runs a session on today's host, from quick join to deleting it", async () => {
    const sdk = await libraryOf(dir, "client");
    const { url } = await todaysHost();
    const created = await sdk.createSession(url, { pace: "quick", maxPlayers: 2 });
    const { sessionId } = created;
    const owner = sdk.ownerControls(url, created);
    await owner.access({ public: true });
    expect((await sdk.listSessions(url)).sessions).toMatchObject([{ sessionId }]);

    const game = await sdk.quickJoin({ url, name: "Ada" });
    onTestFinished(() => game.leave());
    expect((await sdk.sessionStatus(url, sessionId)).players).toMatchObject([{ name: "Ada" }]);
    const refusal = new Promise((hear) => game.on("error", hear));
    game.craft("club");
    expect((await refusal).code).toBe("missingInputs");
    game.summonPet("pet-melee");
    await until(() => game.scene().pets[0]?.owner === game.playerId);

    const copy = await sdk.importSession(url, await owner.exportWorld());
    await owner.removePlayer(game.playerId);
    expect((await until(() => game.closedBy)).code).toBe("removed");
    await owner.deleteWorld();
    await expect(sdk.sessionStatus(url, sessionId)).rejects.toMatchObject({ code: "sessionNotFound" });
    expect((await sdk.sessionStatus(url, copy.sessionId)).maxPlayers).toBe(2);
  });

  test("its plain client and its operator's commands work on today's host", async () => {
    const { url } = await todaysHost();
    const walker = await execute(process.execPath, ["examples/plain-client/walk.mjs", url], { cwd: dir });
    expect(walker.stdout).toBe("p1 is at 10.5, 10.5\n");
    const cwd = scratch();
    expect(await succeed(bin, ["sessions", "backup", url], cwd)).toMatch(/^Backed up 1 session/);
    expect(await succeed(bin, ["sessions", "restore", url, "--overwrite"], cwd)).toMatch(
      /^Restored 1 session/,
    );
  });
});

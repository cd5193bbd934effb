import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "vitest";
import { CLEAN_ENV, execute, scratch } from "../support/command.ts";
import { until } from "../support/until.ts";

/** As in a user's own terminal: without what `npm test` adds, which would lead back to this checkout. */
export const USER_ENV = {
  ...Object.fromEntries(
    Object.keys(CLEAN_ENV).flatMap((name) =>
      /^npm_(?!config_)|_user_agent$|_prefix$|^NODE_PATH$/.test(name) ? [[name, undefined]] : [],
    ),
  ),
  PATH: CLEAN_ENV.PATH.split(":")
    .filter((dir) => !dir.endsWith("node_modules/.bin"))
    .join(":"),
  npm_config_update_notifier: "false",
  npm_config_audit: "false",
};

/** Runs a line of shell, which must succeed, and returns what it printed. */
export async function sh(cwd, line, env = {}) {
  const { status, stdout, stderr } = await execute("sh", ["-c", line], { cwd, env: { ...USER_ENV, ...env } });
  expect(status, `${line}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

/** Packs this checkout, as it would be published. */
export async function tarball() {
  const dir = scratch();
  await sh(".", `npm pack --pack-destination "${dir}"`);
  return join(dir, readdirSync(dir)[0]);
}

/** Does the work of `npm install` with no registry: the project's real tarball, and this checkout's libraries. */
export async function installOffline(project) {
  const modules = join(project, "node_modules");
  for (const dir of ["tidehost", ".bin"]) mkdirSync(join(modules, dir), { recursive: true });
  await sh(project, "tar -xzf vendor/tidehost-*.tgz --strip-components=1 -C node_modules/tidehost");
  for (const name of readdirSync("node_modules").filter((each) => !each.startsWith("."))) {
    symlinkSync(resolve("node_modules", name), join(modules, name));
  }
  symlinkSync("../tidehost/bin/tidehost.js", join(modules, ".bin/tidehost"));
  symlinkSync(resolve("node_modules/.bin/tsc"), join(modules, ".bin/tsc"));
}

const PLAYER = `import { createSession, join } from "tidehost/client";
import { fly, PILOTS } from "tidehost/bots";
const url = process.argv[2];
const game = await join({ url, sessionId: (await createSession(url)).sessionId, name: "Ada" });
fly(game, PILOTS.skilled);
const stop = game.on("view", ({ lands, enemies }) => {
  if (game.me.dock === null) return;
  console.log(JSON.stringify({ land: lands[0].template, enemies: enemies.map(({ type }) => type) }));
  stop();
  game.leave();
});
`;

/** Runs `npm start` or its like, loads the page, and has a bot of the project's own Tidehost walk ashore. Returns what it saw. */
export async function startAndJoin(project, env = {}, start = "npm start --") {
  // In a group of its own, because npm does not pass a signal on to what its shell has started.
  const options = { cwd: project, env: { ...CLEAN_ENV, ...USER_ENV, ...env }, detached: true };
  const server = spawn("sh", ["-c", `exec ${start} --port 0`], options);
  const closed = once(server, "close");
  let output = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (output += text));
  try {
    const url = await until(() => {
      if (server.exitCode !== null) throw new Error(output);
      return /Tidehost is at (\S+)/.exec(output)?.[1];
    }, 600_000);
    expect(await (await fetch(url)).text()).toContain("main.js");
    expect((await fetch(`${url}/main.js`)).status).toBe(200);
    for (const path of ["studio.js", "api/sessions"])
      expect((await fetch(`${url}/studio/${path}`)).status).toBe(200);
    writeFileSync(join(project, "player.js"), PLAYER);
    return JSON.parse(await sh(project, `node player.js ${url}`));
  } finally {
    if (server.exitCode === null) process.kill(-server.pid);
    await closed;
  }
}

const USES_EVERYTHING = `import { fly, PILOTS } from "tidehost/bots";
import { type Game, join } from "tidehost/client";
import { defineGame, z } from "tidehost/game";
const game: Game = await join({ url: "", sessionId: "", name: "" });
fly(game, PILOTS.skilled);
game.on("bell.rang", (event) => event.tick.toFixed());
game.on("harvested", ({ item }) => game.recipes().filter(({ id, refusal }) => id === item && (refusal === "missingInputs" || refusal === "noPet")));
game.on("swingLanded", (hit) => hit.damge);
const rules = defineGame({ state: z.object({ rung: z.int().default(0) }) });
rules.command("bell.ring", z.object({ times: z.int() }), (world, _player, { times }) => world.state.rang + times);
`;

/** The types hold under plain settings, with the libraries checked too, and catch just the two slips above. */
export async function expectTypesToWork(project) {
  mkdirSync(join(project, "types"));
  writeFileSync(join(project, "types/use.mts"), USES_EVERYTHING);
  cpSync("test/fixtures/typed-game.mts", join(project, "types/typed-game.mts"));
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", target: "es2022", types: [] };
  writeFileSync(join(project, "types/tsconfig.json"), JSON.stringify({ compilerOptions }));
  const errors = (await sh(project, "npx tsc -p types || true")).trim().split("\n");
  expect(errors).toEqual([expect.stringContaining("'damge'"), expect.stringContaining("'rang'")]);
}

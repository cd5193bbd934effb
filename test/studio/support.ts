import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { join as joinSession } from "../../src/client/index.ts";
import { BIN, CLEAN_ENV } from "../support/command.ts";
import { apiAt, until } from "../support/server.ts";

/** The real `tidehost dev`, in a project with its own worker.ts and game.ts. */
export async function startProject() {
  const dir = mkdtempSync(join(tmpdir(), "tidehost-project-"));
  for (const name of ["worker.ts", "game.ts", "scenarios"])
    cpSync(join("template", name), join(dir, name), { recursive: true });
  cpSync("data", join(dir, "data"), { recursive: true });
  const child = spawn(process.execPath, [BIN, "dev", "--port", "0"], { cwd: dir, env: CLEAN_ENV });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const url = await until(() => {
    if (child.exitCode !== null) throw new Error(output);
    return /The studio is at (\S+)\/studio\n/.exec(output)?.[1];
  }, 110_000);
  const api = apiAt(url);
  const studio = (method, path, body = undefined, headers = {}) =>
    api.call(method, `/studio/api/${path}`, {
      body,
      headers: { "content-type": "application/json", ...headers },
    });
  const reloads = () => output.match(/^Reloaded|^Still serving/gm)?.length ?? 0;
  return {
    ...api,
    dir,
    studio,
    read: (name) => readFileSync(join(dir, name), "utf8"),
    write: (name, text) => writeFileSync(join(dir, name), text),

    /** Changes the content, and waits until the host has taken that in. */
    async reloading(change) {
      const before = reloads();
      const result = await change();
      await until(() => reloads() > before);
      return result;
    },

    /** A new session, with a player in it until the test ends. */
    async play() {
      const created = await api.create({ seed: "studio" });
      const game = await joinSession({ url, sessionId: created.sessionId, name: "Ada" });
      onTestFinished(() => game.leave());
      const path = `sessions/${created.sessionId}`;
      return {
        ...created,
        game,
        order: (body) => studio("POST", path, body),
        look: async () => (await studio("GET", path)).body.run,
      };
    },

    async stop() {
      child.kill();
      await closed;
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

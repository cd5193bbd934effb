import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { ownerControls } from "../../../src/client/index.ts";
import { scratch } from "../../support/command.ts";
import { countIn } from "../../support/islet.ts";
import { startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";
import { brawler, endlessContent } from "./brawl.ts";

const MOUNT = ["--map-root-user", "--mount", "sh", "-c"];
const canMount = spawnSync("unshare", [...MOUNT, 'mount -t tmpfs none "$0"', "/mnt"]).status === 0;

/** A disk of 4 MB. It is mounted in a namespace of its own, which goes with the process that holds it. */
async function smallDisk() {
  const dir = scratch();
  const holder = spawn("unshare", [...MOUNT, 'mount -t tmpfs -o size=4m none "$0" && echo && cat', dir]);
  await once(holder.stdout, "data");
  onTestFinished(() => void holder.stdin.end());
  return `/proc/${holder.pid}/root${dir}`;
}

test.runIf(canMount)(
  "on a full disk players are told why, and come back with all they had once it has room",
  async () => {
    const disk = await smallDisk();
    const server = await startServer({ content: endlessContent(), stateDir: `${disk}/state` });
    const session = await server.create();
    const { game } = await brawler(server, session.sessionId, "gatherer");
    onTestFinished(async () => {
      game.leave();
      await server.stop();
    });
    const errors = [];
    game.on("error", (error) => errors.push(error));
    const wood = () => countIn(game.bag, "driftwood");
    await until(() => wood() > 0);

    expect(() => writeFileSync(`${disk}/filler`, Buffer.alloc(5e6))).toThrow("ENOSPC");
    await until(() => errors.length > 0);
    expect(errors[0]).toMatchObject({
      code: "unavailable",
      message: expect.stringContaining("could not be saved"),
    });
    await until(() => server.logs.some((line) => line.includes('"saveFailed"')));
    const told = wood();

    rmSync(`${disk}/filler`);
    await until(() => game.status === "connected" && wood() > told);
    game.leave();
    const { players, dockings } = await ownerControls(server.url, session).exportWorld();
    expect(countIn(players[0].kit, "driftwood")).toBe(
      dockings[0].harvested.reduce((sum, units) => sum + units),
    );
  },
);

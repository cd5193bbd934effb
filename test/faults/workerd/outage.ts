import childProcess from "node:child_process";
import { vi } from "vitest";
import { countIn } from "../../support/islet.ts";

const woodIn = (kit) => countIn(kit, "driftwood");

const spawn = vi.spyOn(childProcess, "spawn");
export const newestWorkerd = () =>
  spawn.mock.results.findLast(({ value }) => value.spawnfile.includes("workerd")).value;

/** What a client last knew when its socket dropped, and when it was back. */
export function nextOutage({ game, hits }) {
  return new Promise((resolve, reject) => {
    let last;
    const stop = game.on("status", (status) => {
      if (status === "closed") reject(game.closedBy);
      last ??= { tick: game.view.tick, wood: woodIn(game.bag), hits: hits.splice(0) };
      if (status !== "connected") return;
      stop();
      resolve({ ...last, backAtMs: performance.now(), woodAfter: woodIn(game.bag) });
    });
  });
}

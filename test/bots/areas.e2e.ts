// Pilots and the load tester on workerd, in a game without the tide.

import { afterAll, expect, test } from "vitest";
import { fly, PILOTS } from "../../src/bots/index.ts";
import { join } from "../../src/client/index.ts";
import { tidehost } from "../support/cli.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { CRYPT, cryptContent, TIDE_WORDS } from "./dungeon.ts";

/** The crypt with its key by the fire, and its vault at the foot of the stairs. */
const content = structuredClone(cryptContent);
const { hub, crypt } = content.areas;
hub.objects.key = { ...crypt.objects.key, at: [6.5, 3.5] };
crypt.objects.gate = { ...crypt.objects.vault, rect: crypt.objects.gate.rect };

const server = await startServer({ content, game: CRYPT.game });
afterAll(() => server.stop());

test.concurrent("a flown pilot takes the key, goes down the stairs and unlocks the door", async ({
  onTestFinished,
}) => {
  const { sessionId } = await server.create();
  const game = await join({ url: server.url, sessionId, name: "Bot" });
  onTestFinished(() => game.leave());
  fly(game, PILOTS.skilled);
  const opened = [];
  game.on("doorChanged", ({ door, open }) => open && opened.push(door));
  await until(() => opened.length > 0);
  expect(opened).toEqual(["crypt.gate"]);
});

test.concurrent("a load has no errors, and says nothing of the tide", async () => {
  const { status, stdout, stderr } = await tidehost(["load", server.url, "--players", "3", "--secs", "2"]);
  expect(stdout).toContain("3 of 3 players joined");
  expect(stdout + stderr).not.toMatch(TIDE_WORDS);
  expect(status).toBe(0);
});

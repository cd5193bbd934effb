import { expect, test } from "vitest";
import { tidehost } from "../support/cli.ts";
import { GAME, gameFile } from "./bell.ts";

test.each([
  ["const x = ;", 1, "game.ts:1:11"],
  ['import "node:fs";', 1, "neither's modules"],
  ["export default {};", 1, "defineGame()"],
  [GAME.replace("world.random()", "Math.random()"), 0, "warning: Math.random"],
])("tidehost check reads game.ts: %#", async (text, status, words) => {
  expect(await tidehost(["check", "--game", gameFile(text)])).toMatchObject({
    status,
    stdout: expect.stringContaining(words),
  });
});

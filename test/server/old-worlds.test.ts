// Each folder of test/fixtures/world-* holds a world as one format version stored and exported it. They are
// never written again: every later version must open them whole.

import { cpSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { importSession, ownerControls } from "../../src/client/index.ts";
import { enter } from "../support/plain-client.ts";
import { startServer } from "../support/server.ts";

const folders = readdirSync("test/fixtures").filter((name) => name.startsWith("world-"));

test.for(folders)("%s opens, from its storage and from its export", async (folder, { onTestFinished }) => {
  const read = (name) => JSON.parse(readFileSync(`test/fixtures/${folder}/${name}`, "utf8"));
  const { version: _version, ...world } = read("export.json");
  const { playerKey, invite, ...stored } = read("session.json");
  const server = await startServer();
  onTestFinished(() => server.stop());
  cpSync(`test/fixtures/${folder}/state`, server.stateDir, { recursive: true });

  expect(await ownerControls(server.url, stored).access()).toMatchObject({ invite });
  for (const session of [stored, await importSession(server.url, read("export.json"))]) {
    expect(await ownerControls(server.url, session).exportWorld()).toMatchObject(world);
    const bag = (await enter(server, session.sessionId, { playerKey })).last("bag");
    const { slots, weapon } = world.players[0].kit;
    expect([bag.slots.slice(0, slots.length), bag.weapon]).toEqual([slots, weapon]);
  }
});

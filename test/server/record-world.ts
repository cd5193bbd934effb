// npm run record-world. Each release leaves a world, both as it is stored and as it is exported, which every
// later one must still open.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { gzipSync } from "node:zlib";
import manifest from "../../package.json" with { type: "json" };
import { join, ownerControls } from "../../src/client/index.ts";
import { gather, goAshore, isletContent, toward } from "../support/islet.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

const playerKey = "00000000-0000-4000-8000-000000000001";
const server = await startServer({ content: isletContent() });
try {
  const created = await server.create({ seed: "kept" });
  const { sessionId } = created;
  const game = await join({ url: server.url, sessionId, name: "Åsa 潮", playerKey });
  await goAshore(game);
  await gather(game, "driftwood", 6);
  await until(() => {
    game.walk(toward(game.me, { x: 0.5, y: 5.5 }));
    return game.me.dock === null;
  });
  game.walk({ x: 0, y: 0 });
  game.craft("club");
  await until(() => game.bag.slots[1]);
  game.equip(1);
  await until(() => game.bag.weapon);
  const { bag } = game;
  game.leave();
  const exported = await ownerControls(server.url, created).exportWorld();

  // Once workerd has been restarted, nothing has the files open.
  await server.restart();
  const files = readdirSync(server.stateDir, { recursive: true })
    .filter((name) => /-Session[\\/][0-9a-f]{64}\.sqlite(-wal)?$/.test(name))
    .map((name) => [
      name.replaceAll("\\", "/"),
      gzipSync(readFileSync(joinPath(server.stateDir, name))).toString("base64"),
    ]);
  const kept = { sessionId, playerKey, bag, exported, gzippedFiles: Object.fromEntries(files) };
  const path = `test/fixtures/worlds/${manifest.version}.json`;
  mkdirSync("test/fixtures/worlds", { recursive: true });
  writeFileSync(path, `${JSON.stringify(kept, null, 2)}\n`);
  console.log(`Recorded ${path}.`);
} finally {
  await server.stop();
}

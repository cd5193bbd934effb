// npm run record-replay. Each release leaves a replay, which every later one must still open and play.

import { writeFileSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { recordPlay, replayOf } from "./rig/recording.ts";

const path = `test/fixtures/replays/${manifest.version}.json`;
writeFileSync(path, `${JSON.stringify(replayOf(await recordPlay()))}\n`);
console.log(`Recorded ${path}.`);

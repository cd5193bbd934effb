import { REPLAY_FORMAT, REPLAY_VERSION } from "../../../src/session/replay-file.ts";
import { arena } from "../arena.ts";
import { keepUp } from "./habits.ts";
import { Rig } from "./rig.ts";

/** What the replay route would answer. */
export function replayOf(rig) {
  const file = {
    format: REPLAY_FORMAT,
    version: REPLAY_VERSION,
    content: arena,
    stretches: rig.session.replay(),
  };
  return JSON.parse(JSON.stringify(file));
}

/** A fighter and a gatherer play for eleven seconds, the host restarts, and they play for two more. */
export async function recordPlay() {
  const rig = new Rig({ seed: "replay" });
  for (const ms of [11_000, 2000]) {
    rig.crash();
    rig.boot();
    keepUp(rig, rig.join("Ada"), "fighter");
    keepUp(rig, rig.join("Bo"), "gatherer");
    await rig.time.pass(ms);
  }
  return rig;
}

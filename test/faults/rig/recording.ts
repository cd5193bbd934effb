import { keepUp } from "./habits.ts";
import { Rig } from "./rig.ts";

/** What the replay route would answer. */
export const replayOf = (rig) => JSON.parse([...rig.session.replay()].join(""));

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

// A world keeps 1,000 players. At that cap, a newcomer takes the row of a guest who has nothing to lose.

import { expect, test } from "vitest";
import { checkReplay, openReplay } from "../../src/scenario/replay.ts";
import { entityName } from "../../src/sim/core/ids.ts";
import { replayOf } from "./rig/recording.ts";
import { Rig } from "./rig/rig.ts";
import { refusalOf, veteran } from "./rig/scenes.ts";

const NOTHING = { slots: [], weapon: null, armor: null };
const idsIn = (rig) => rig.disk.world.members.map(({ id }) => entityName(id));

/** Everyone owns a club, but for "Old 7", who is p7. */
function worldOf(count, seventh = {}) {
  const members = Array.from({ length: count }, (_, i) => veteran(`Old ${i + 1}`, i + 1));
  Object.assign(members[6], seventh);
  return new Rig({ members });
}

test("where everyone owns something, it admits 1,000 players, and each of them again", () => {
  const rig = worldOf(999);
  expect([refusalOf(rig, "Ada"), refusalOf(rig, "Bo")]).toEqual([undefined, undefined]);
  expect([rig.connect("Ada").isOpenAtHost, rig.connect("Bo").isOpenAtHost]).toEqual([true, false]);
  expect([refusalOf(rig, "Cy"), refusalOf(rig, "Old 7")]).toEqual(["sessionFull", undefined]);
  expect(idsIn(rig)).toHaveLength(1000);
});

test("fresh keys never close it, and no id is given twice, even across restarts", async () => {
  const rig = worldOf(1000, { kit: NOTHING });
  const given = [];
  for (let key = 1; key <= 6; key++) {
    const client = rig.join(`Fresh ${key}`);
    await rig.time.pass(100);
    given.push(client.welcome.you);
    client.cut(1000);
    await rig.time.until(() => refusalOf(rig, `Fresh ${key + 1}`) === undefined);
    if (key % 3 > 0) continue;
    rig.crash();
    rig.boot();
    await rig.time.until(() => refusalOf(rig, `Fresh ${key + 1}`) === undefined);
  }
  expect(given).toEqual(["p1001", "p1002", "p1003", "p1004", "p1005", "p1006"]);
  expect([idsIn(rig).length, idsIn(rig).includes("p7")]).toEqual([1000, false]);
  expect(checkReplay(openReplay(replayOf(rig))).findings).toEqual([]);
});

test.each([
  ["was removed", { removed: true }, () => {}],
  ["has an account", { account: true }, () => {}],
  ["is playing", {}, (rig) => rig.join("Old 7")],
  ["is a key of the game's state", {}, (rig) => reboot(rig, { marks: { p7: 0 } })],
  ["is named inside a value of the game's state", {}, (rig) => reboot(rig, { log: ["slain:p7"] })],
])("one who owns nothing keeps their row if that player %s", (_, seventh, prepare) => {
  const rig = worldOf(1000, { kit: NOTHING, ...seventh });
  prepare(rig);
  expect([refusalOf(rig, "Ada"), rig.connect("Ada").isOpenAtHost]).toEqual(["sessionFull", false]);
  expect(idsIn(rig)).toContain("p7");
});

function reboot(rig, game) {
  rig.disk.world.game = game;
  rig.boot();
}

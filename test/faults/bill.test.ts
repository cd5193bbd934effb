// Whatever a client can repeat for free keeps a session within three rows a second.

import { expect, test } from "vitest";
import { Rig, visitor } from "./rig/rig.ts";
import { veteran } from "./rig/scenes.ts";

const SECS = 35;
const NAMES = Array.from({ length: 16 }, (_, i) => `Swapper ${i}`);
const FASTEST_TIDE = { windowSecs: 0.1, absentSecs: 0.1, graceSecs: 0, preloadSecs: 0 };

function fullHouse(options) {
  const rig = new Rig({ maxPlayers: 16, members: NAMES.map((name, i) => veteran(name, i + 1)), ...options });
  return { rig, clients: NAMES.map((name) => rig.join(name)) };
}

const swap = (client, round) =>
  client.send(round % 2 === 0 ? { type: "unequip", gear: "weapon" } : { type: "equip", slot: 0 });

const HABITS = {
  "swap their gear": ({ clients }, round) => {
    for (const client of clients) swap(client, round);
  },
  "swap their gear, leave and come back under another name": ({ rig, clients }, round) => {
    const seat = round % 16;
    for (const client of clients) swap(client, round);
    clients[seat].cut(1000);
    rig.session.entrance
      .connect({ ...visitor(NAMES[seat]), name: `${round}` }, { send() {}, close() {} }, { format: "binary" })
      .closed(1000);
    clients[seat] = rig.join(NAMES[seat]);
  },
  "change who may join": ({ rig: { session } }, round) => {
    const change = { locked: round % 2 === 0 };
    session.awaitTurn(change).then(
      () => session.changeAccess(change),
      ({ code }) => expect(code).toBe("rateLimited"),
    );
  },
  "export the world": ({ rig, clients }, round) => {
    swap(clients[0], round);
    rig.session.backup();
  },
};
const all = (...args) => {
  for (const habit of Object.values(HABITS)) habit(...args);
};

test.each([
  ...Object.entries(HABITS).map(([what, habit]) => [what, habit, "standard"]),
  ["stand by at a pace of 0.1 s", () => {}, FASTEST_TIDE],
  ["do all of that at once", all, FASTEST_TIDE],
])("sixteen clients who %s", async (_, habit, pace) => {
  const house = fullHouse({ pace });
  const { counters } = house.rig.session.status();
  for (let round = 0; round < SECS * 5; round++) {
    await house.rig.time.pass(200);
    habit(house, round);
  }
  // The platform counts a row for each setting of the alarm too, which is one in ten seconds.
  expect(counters.rowsWritten / SECS + 0.1).toBeLessThanOrEqual(3);
  expect(counters.rejectedMessages).toBe(0);
});

test("one address that comes with fresh keys, and with old ones under new names, as fast as it may join", async () => {
  const guest = (i) => ({ ...veteran(`Guest ${i}`, i + 1), kit: { slots: [], weapon: null, armor: null } });
  const rig = new Rig({ maxPlayers: 16, members: Array.from({ length: 1000 }, (_, i) => guest(i)) });
  const { counters } = rig.session.status();
  const refusals = new Set();
  function visit(who) {
    try {
      rig.session.entrance.admit(who, undefined);
      rig.session.entrance.connect(who, { send() {}, close() {} }, { format: "binary" }).closed(1000);
    } catch ({ code }) {
      refusals.add(code);
    }
  }
  // The newcomers who may come at once.
  for (let key = 0; key < 100; key++) visit(visitor(`Early ${key}`));
  const before = counters.rowsWritten;
  for (let round = 0; round < 60 * 5; round++) {
    await rig.time.pass(200);
    visit(
      round % 2 === 0 ? visitor(`Fresh ${round}`) : { ...visitor(`Guest ${999 - round}`), name: "Another" },
    );
  }
  expect((counters.rowsWritten - before) / 60 + 0.1).toBeLessThanOrEqual(3);
  expect([...refusals]).toEqual(["rateLimited"]);
});

test("a swap of gear is written within 30 s, and a crash before then loses no item", async () => {
  const rig = new Rig({ members: [veteran("Ada")] });
  const stored = () => rig.disk.world.members[0].kit;
  const club = stored().weapon;
  const ada = rig.join("Ada");
  swap(ada, 0);
  await rig.time.pass(29_900);
  expect([ada.bag.slots[0], stored().weapon, stored().slots.filter(Boolean)]).toEqual([club, club, []]);
  expect(rig.session.backup().world.players[0].kit.slots[0]).toEqual(club);
  await rig.time.pass(200);
  expect([stored().weapon, stored().slots.filter(Boolean)]).toEqual([null, [club]]);
});

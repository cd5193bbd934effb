import { expect, test } from "vitest";
import { LIMITS } from "../../src/protocol/limits.ts";
import { playerId } from "../../src/sim/core/ids.ts";
import { emptyKit } from "../../src/sim/core/inventory.ts";
import { Rig, visitor } from "./rig/rig.ts";
import { veteran } from "./rig/scenes.ts";
import { SMALL } from "./vault/game.ts";

const ADA = visitor("Ada").key;

function twoSessions(options = {}) {
  const here = new Rig({ ...SMALL.first, ...options });
  return [here, new Rig({ ...SMALL.first, beside: here })];
}

async function dig(rig, client, times = 1) {
  for (let left = times; left > 0; left--) client.send({ type: "gold.dig" });
  await rig.time.pass(60);
}

/** Lets every ticket and seat run out, and rings the alarm. */
async function later(rig) {
  await rig.time.pass(3500);
  rig.time.stall((LIMITS.ticketSecs + 1) * 1000);
  await rig.time.settle(rig.session.watch());
  await rig.time.pass(40);
}

test("a command that is waiting for its tick cannot change a profile that has been recalled", async () => {
  const [here] = twoSessions();
  await dig(here, await here.enter("Ada"), 2);
  here.session.room.run.command({ type: "own", player: playerId(1), name: "gold.dig", fields: {} });
  const { lease } = here.accounts.records.get(ADA).holder;
  expect(here.session.profiles.recall(ADA, lease)).toBe('{"gold":2}');
  await here.time.pass(60);
  expect([here.disk.world.game.earned.Ada, here.clients[0].closed]).toEqual([2, 4000]);
  expect(here.logged("gameFailed")[0].cause).toMatch(/has left this session/);
});

test("a join that is waiting for its tick does not bring a recalled profile back", async () => {
  const [here] = twoSessions();
  await here.enter("Bo");
  await here.enter("Ada");
  here.session.profiles.recall(ADA, here.accounts.records.get(ADA).holder.lease);
  await here.time.pass(60);
  expect([...here.world.script.profiles.keys()]).toEqual([playerId(1)]);
});

test("a ticket whose profile has gone to a later join opens no seat", async () => {
  const [here, there] = twoSessions();
  await here.time.settle(here.approve(visitor("Ada")));
  await there.enter("Ada");
  const late = here.connect("Ada");
  await here.time.pass(20);
  expect([late.closed, here.session.listing().players]).toEqual([4000, 0]);
});

test("while its holder is down, a join elsewhere is refused and holds no seat", async () => {
  const [here, there] = twoSessions();
  await dig(here, await here.enter("Ada"), 3);
  here.crash();
  await expect(there.enter("Ada")).rejects.toMatchObject({ code: "unavailable" });
  expect(there.session.listing().players).toBe(0);
  here.boot();
  const ada = await there.enter("Ada");
  await there.time.pass(60);
  expect(ada.synced).toEqual({ gold: 3 });
});

test("a join that is refused takes the profile from nobody", async () => {
  const [here, there] = twoSessions();
  const ada = await here.enter("Ada");
  there.session.changeAccess({ locked: true });
  await expect(there.enter("Ada")).rejects.toMatchObject({ code: "locked" });
  await dig(here, ada);
  expect([ada.closed, ada.synced]).toEqual([undefined, { gold: 1 }]);
});

test("the profile of a player who has gone leaves the run and the session, and comes back with them", async () => {
  const [here] = twoSessions();
  await here.enter("Bo");
  const ada = await here.enter("Ada");
  await dig(here, ada, 4);
  ada.close(1000);
  await later(here);
  expect([here.world.script.profiles.size, here.disk.profiles.has(ADA)]).toEqual([1, false]);
  expect(here.accounts.records.get(ADA)).toEqual({ json: '{"gold":4}' });
  const back = await here.enter("Ada");
  await here.time.pass(60);
  expect(back.messages.find(({ type }) => type === "synced").set).toEqual({ gold: 4 });
});

test("a key that has earned nothing leaves no profile behind", async () => {
  const [here] = twoSessions();
  await here.time.settle(here.approve(visitor("Ada")));
  await later(here);
  expect([here.accounts.records.size, here.disk.profiles.size]).toEqual([0, 0]);
});

test("an account that takes over its key's player has its own profile, and the key keeps the guest's", async () => {
  const [here] = twoSessions();
  const account = "a".repeat(64);
  here.accounts.records.set(account, { json: '{"gold":50}' });
  await dig(here, await here.enter("Ada"), 2);
  const signedIn = await here.enter("Ada", { visitor: { ...visitor("Ada"), account } });
  await dig(here, signedIn);
  await later(here);
  expect([signedIn.welcome.you, signedIn.synced.gold]).toEqual(["p1", 51]);
  expect(here.accounts.records.get(ADA)).toEqual({ json: '{"gold":2}' });
});

test("a profile that today's schema refuses is handed back as it was", async () => {
  const [here] = twoSessions();
  const json = '{"gold":"a heap","__proto__":{"old":true}}';
  here.accounts.records.set(ADA, { json });
  const ada = await here.enter("Ada");
  await dig(here, ada);
  ada.close(1000);
  await later(here);
  expect([ada.errors, here.accounts.records.get(ADA)]).toEqual([["commandFailed"], { json }]);
});

test("a session that cannot hand a profile back is not deleted, and plays on", async () => {
  const [here] = twoSessions();
  const ada = await here.enter("Ada");
  await dig(here, ada, 2);
  here.accounts.isLost = () => true;
  await expect(here.time.settle(here.session.close())).rejects.toMatchObject({ code: "unavailable" });
  here.accounts.isLost = () => false;
  const back = await here.enter("Ada");
  await dig(here, back);
  expect([ada.closed, back.synced.gold]).toEqual([1012, 3]);
  await here.time.settle(here.session.close());
  await here.time.pass(20);
  expect([back.closed, here.accounts.records.get(ADA)]).toEqual([4006, { json: '{"gold":3}' }]);
});

test("an erased profile is not brought back by the session that held it", async () => {
  const [here] = twoSessions();
  const ada = await here.enter("Ada");
  await dig(here, ada, 2);
  await here.time.settle(here.accounts.of(ADA).erase());
  await later(here);
  expect([ada.closed, here.accounts.records.size, here.disk.profiles.size]).toEqual([4000, 0, 0]);
});

test("a guest whose row is reclaimed keeps their profile", async () => {
  const members = Array.from({ length: LIMITS.playersEver }, (_, index) => ({
    ...veteran(index === 0 ? "Ada" : `Guest ${index}`, index + 1),
    kit: emptyKit(),
  }));
  const [here] = twoSessions({ members });
  const ada = await here.enter("Ada");
  await dig(here, ada, 2);
  ada.close(1000);
  await here.time.pass(3500);
  await here.enter("Newcomer");
  await later(here);
  expect(here.disk.world.members.some(({ identity }) => identity === ADA)).toBe(false);
  expect(here.accounts.records.get(ADA)).toEqual({ json: '{"gold":2}' });
});

test("a profile that arrives after its session has been restored over is not stored, and not lost", async () => {
  const [here, there] = twoSessions();
  here.accounts.records.set(ADA, { json: '{"gold":9}' });
  const approval = here.approve(visitor("Ada"));
  here.session.profiles.close();
  await expect(here.time.settle(approval)).rejects.toMatchObject({ code: "unavailable" });
  const ada = await there.enter("Ada");
  await there.time.pass(60);
  expect([here.disk.profiles.size, ada.synced]).toEqual([0, { gold: 9 }]);
});

test("a session that is evicted between every two alarms still hands back a profile whose player never came", async () => {
  const here = new Rig(SMALL.first);
  await here.time.settle(here.approve(visitor("Ada")));
  for (let alarm = 0; alarm < 4; alarm++) {
    expect(here.disk.profiles.size).toBe(1);
    here.time.stall(10_000);
    here.crash();
    here.boot();
    await here.time.settle(here.session.watch());
  }
  expect(here.disk.profiles.size).toBe(0);
});

test("a session whose storage is full can be deleted, and its accounts are up to date", async () => {
  const here = new Rig(SMALL.first);
  await dig(here, await here.enter("Ada"), 2);
  here.faultAt = () => "fail";
  await here.time.settle(here.session.close());
  expect(here.accounts.records.get(ADA).json).toBe('{"gold":2}');
});

test("a game that has dropped profiles and their binding can delete a session that holds one, and seats nobody meanwhile", async () => {
  const here = new Rig(SMALL.first);
  await dig(here, await here.enter("Ada"));
  const { rules } = SMALL.first;
  here.crash();
  here.boot({ ...rules, game: { ...rules.game, profile: undefined, sync: undefined } });
  here.accounts.isLost = () => true;
  const closing = here.session.close();
  expect([here.session.profiles.isEmpty, here.connect("Bo").listener]).toEqual([true, undefined]);
  await here.time.settle(closing);
});

test("a reconnection does not copy the profile into the journal again", async () => {
  const here = new Rig(SMALL.first);
  await here.enter("Ada");
  let ticks;
  here.on("writeJournal", (segment) => (ticks = JSON.parse(`[${segment.ticks}]`)));
  for (const waitMs of [0, 0, 100, 1000]) {
    here.connect("Ada");
    await here.time.pass(waitMs);
  }
  const joins = ticks.flatMap(({ commands = [] }) => commands).filter(({ type }) => type === "join");
  expect(joins.map(({ profile }) => profile)).toEqual([{}, undefined, undefined, undefined, undefined]);
});

test("a backup's profile takes the place of one that is still new, and of no other", async () => {
  const here = new Rig(SMALL.first);
  const [ada, bo] = [await here.enter("Ada"), await here.enter("Bo")];
  await dig(here, bo);
  const restore = (name) => here.time.settle(here.accounts.of(visitor(name).key).restore('{"gold":500}'));
  expect([await restore("Ada"), await restore("Bo")]).toEqual([true, false]);
  await here.time.pass(40);
  expect([ada.closed, bo.closed, here.accounts.records.get(ADA)]).toEqual([
    4000,
    undefined,
    { json: '{"gold":500}' },
  ]);
});

test("newcomers who only ask to join are paced, since each has a profile fetched", async () => {
  const here = new Rig(SMALL.first);
  for (let n = 0; n < LIMITS.reclaims; n++) {
    here.session.entrance.admit(visitor(`guest ${n}`), undefined);
    here.session.entrance.leave(visitor(`guest ${n}`));
  }
  expect(() => here.session.entrance.admit(visitor("one more"), undefined)).toThrow("Too many newcomers");
});

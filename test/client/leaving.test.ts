import { getEventListeners } from "node:events";
import { expect, test } from "vitest";
import { quickJoin } from "../../src/client/index.ts";
import { between, pick, randomFrom } from "../../src/sim/math/random.ts";
import { casesOf } from "../support/depth.ts";
import { onFakeClock } from "./support.ts";

const seatsTaken = ({ rig }) => rig.session.listing().players;

/** Each thing that is sent takes its own time, so that any may overtake any other. */
function shuffleDeliveries(stage, random) {
  stage.delayMs = () => pick(random, [0, 0, 5, 15, 45]);
}

test("of two joins of one key, the second lives and is never interrupted, in any order of delivery", async () => {
  const stage = onFakeClock({ maxPlayers: 1 });
  for (let seed = 0; seed < casesOf(250); seed++) {
    const random = randomFrom("mounted twice", seed);
    shuffleDeliveries(stage, random);
    const mount = new AbortController();
    const first = stage.begin("Ada", { signal: mount.signal }).catch((error) => {
      expect(["aborted", "replaced"], `seed ${seed}`).toContain(error.code);
    });
    await stage.pass(between(random, 0, 90));
    if (seed % 3 > 0) mount.abort();
    else first.then((game) => game?.leave());
    const second = await stage.join("Ada");
    const statuses = [];
    second.on("status", (status) => statuses.push(status));
    await stage.pass(150);
    await first;
    expect(statuses, `seed ${seed}`).toEqual([]);
    expect(stage.rig.session.status().players, `seed ${seed}`).toMatchObject([{ connected: true }]);
    second.leave();
    await stage.until(() => seatsTaken(stage) === 0, 200);
  }
});

test("a join that is aborted at any moment keeps no seat", async () => {
  const stage = onFakeClock();
  for (let seed = 0; seed < casesOf(200); seed++) {
    const random = randomFrom("aborted", seed);
    shuffleDeliveries(stage, random);
    const mount = new AbortController();
    const outcome = stage.begin(`Guest ${seed % 20}`, { signal: mount.signal }).catch((error) => error);
    await stage.pass(between(random, 0, 90));
    mount.abort();
    const { code, status } = await outcome;
    expect(["aborted", "closed"]).toContain(code ?? status);
    await stage.pass(150);
    expect(seatsTaken(stage), `seed ${seed}`).toBe(0);
  }
});

test("a signal that is aborted already sends nothing, and its reason is the cause", async () => {
  const stage = onFakeClock();
  const signal = AbortSignal.abort("unmounted");
  for (const joining of [
    stage.begin("Ada", { signal }),
    quickJoin({ url: "http://127.0.0.1", name: "Ada", signal }),
  ]) {
    await expect(joining).rejects.toMatchObject({
      name: "TidehostError",
      code: "aborted",
      cause: "unmounted",
    });
  }
  await stage.pass(10);
  expect(stage.knocks).toEqual([]);
});

test("aborting after the join leaves, and a game that has closed lets go of its signal", async () => {
  const stage = onFakeClock();
  const [used, unused] = [new AbortController(), new AbortController()];
  const game = await stage.join("Ada", { signal: used.signal });
  (await stage.join("Bo", { signal: unused.signal })).leave();
  used.abort();
  expect([game.status, game.closedBy]).toEqual(["closed", undefined]);
  expect(getEventListeners(unused.signal, "abort")).toEqual([]);
  await stage.until(() => seatsTaken(stage) === 0, 100);
});

test.each([
  ["has dropped", (stage) => stage.dropAll()],
  ["has gone dead, unknown to the host", (stage) => stage.muteAll()],
  [
    "was lost in a restart of the host",
    (stage) => {
      stage.rig.crash();
      stage.dropAll();
      stage.rig.boot();
    },
  ],
])("leaving when the socket %s frees the seat once the host can be reached", async (_name, breakSocket) => {
  const stage = onFakeClock();
  const game = await stage.join("Ada");
  await stage.pass(1100);
  stage.isReachable = false;
  breakSocket(stage);
  await stage.pass(1100);
  game.leave();
  await stage.pass(500);
  expect(seatsTaken(stage)).toBe(1);
  stage.isReachable = true;
  await stage.until(() => seatsTaken(stage) === 0, 2000);
});

test("a late leave takes neither the socket nor the kept seat of a newer game", async () => {
  const stage = onFakeClock();
  for (const isDropped of [false, true]) {
    const old = await stage.join("Ada");
    stage.dropAll();
    stage.delayMs = (what) => (what === "leave" ? 200 : 0);
    old.leave();
    const game = await stage.join("Ada");
    stage.isReachable = false;
    if (isDropped) stage.dropAll();
    await stage.pass(300);
    expect(stage.rig.session.status().players).toMatchObject([{ connected: !isDropped }]);
    stage.isReachable = true;
    game.leave();
  }
});

test("a socket that a game gave up waiting for does not replace that game's next one", async () => {
  const stage = onFakeClock();
  const game = await stage.join("Ada");
  const delaysMs = [6000];
  stage.delayMs = (what) => (what === "socket" && delaysMs.pop()) || 0;
  stage.dropAll();
  await stage.pass(6500);
  expect([game.status, stage.knocks.length]).toEqual(["connected", 3]);
});

test("leaving in the middle of a rename keeps no seat", async () => {
  const stage = onFakeClock();
  const game = await stage.join("Ada");
  stage.delayMs = (what) => (what === "join" ? 50 : 0);
  const renaming = game.rename("Ada");
  game.leave();
  await expect(stage.finish(renaming)).rejects.toMatchObject({ code: "aborted" });
  await stage.pass(10);
  expect(seatsTaken(stage)).toBe(0);
});

test("a join whose socket is turned away says the host's reason, and keeps no seat", async () => {
  const stage = onFakeClock();
  stage.delayMs = (what) => (what === "socket" ? 20 : 0);
  const joining = stage.begin("Ada").catch((error) => error);
  await stage.until(() => seatsTaken(stage) === 1);
  stage.rig.session.changeAccess({ locked: true });
  expect(await stage.finish(joining)).toMatchObject({ code: "locked" });
  expect(seatsTaken(stage)).toBe(0);
});

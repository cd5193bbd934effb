import { expect, test } from "vitest";
import { Hitstop } from "../../web/scene/hitstop.ts";
import { Motions } from "../../web/scene/motion.ts";

const HIT = { event: "swingLanded", attacker: "p1", victim: "e1" };

/** Everything moves a unit a millisecond. */
function sceneAt(nowMs, state = "recovery", phase = "stagger") {
  const body = (id) => ({
    id,
    x: nowMs,
    y: 0,
    area: "dock-0",
    facing: 0,
    state,
    phase,
    phaseStartedTick: 0,
    phaseEndsTick: 9,
  });
  const view = { tick: nowMs / 20, players: [body("p1"), body("p2")], enemies: [body("e1"), body("e2")] };
  return { you: "p1", nowMs, view, dangers: [{ fill: nowMs }] };
}

function after(event, scene) {
  const hitstop = new Hitstop();
  hitstop.notice(event, sceneAt(0, "active", "idle"));
  return hitstop.apply(scene);
}

test("your hit holds your pose and your victim, and nothing else", () => {
  const live = sceneAt(40);
  const { scene, held } = after(HIT, live);
  expect(held).toEqual(["p1", "e1"]);
  expect(scene.view.players).toMatchObject([
    { x: 40, state: "active" },
    { x: 40, state: "recovery" },
  ]);
  expect(scene.view.enemies).toMatchObject([
    { x: 0, phase: "idle" },
    { x: 40, phase: "stagger" },
  ]);
  expect(scene.dangers).toBe(live.dangers);
  expect(live).toEqual(sceneAt(40));
});

test("the hold is brief, longer for a kill, and not for a friend's hit", () => {
  expect(after(HIT, sceneAt(100)).held).toEqual([]);
  expect(after({ ...HIT, lethal: true }, sceneAt(100)).held).toEqual(["p1", "e1"]);
  expect(after({ ...HIT, lethal: true }, sceneAt(150)).held).toEqual([]);
  expect(after({ ...HIT, attacker: "p2" }, sceneAt(40)).held).toEqual([]);
});

test("it hides neither your dash nor an attack that is under way", () => {
  expect(after(HIT, sceneAt(40, "dashing", "active")).held).toEqual([]);
});

test("a held body's animation waits, and then goes on from where it was", () => {
  const motions = new Motions();
  const stateMsAt = (nowMs, held) =>
    motions.follow(sceneAt(0).view.players[0], "active", nowMs, held).stateMs;
  expect([stateMsAt(0), stateMsAt(20), stateMsAt(60, true), stateMsAt(80)]).toEqual([0, 20, 20, 40]);
});

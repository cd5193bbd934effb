// At 140 ms with jitter and stalls, an honest client loses nothing, and a hasty one gains nothing over time.

import { describe, expect, test } from "vitest";
import { applyEffect } from "../../src/sim/combat/effects.ts";
import { setStats } from "../../src/sim/combat/stats.ts";
import { moveSpeedOf } from "../../src/sim/core/status.ts";
import { pick, randomFrom } from "../../src/sim/math/random.ts";
import { casesOf } from "../support/depth.ts";
import { overBadLine } from "./bad-line.ts";
import { ABILITIES, rangeRules } from "./range.ts";

const NETWORK = { roundTripMs: 140, jitterMs: 60, stallMs: 500, stallEveryMs: 4000 };
const BANK_SECS = 1;
const rules = rangeRules();

function changeSpeed({ world, player }, random) {
  if (random() < 0.5) applyEffect(world, 0, player, pick(random, ["slow", "haste"]));
  else setStats(player, { moveSpeed: pick(random, [0, 2, 5, 5, 8, 12]) });
}

describe("an honest client", () => {
  const CASTS_A_SEED = 500;
  const CASTS = ["cast", "strike", "dash"];

  /** It never stops walking at full speed, and presses far more often than it can cast. */
  function play(seed) {
    const line = overBadLine(rules, NETWORK, seed, true);
    const random = randomFrom(seed, "player");
    const anyWay = () => ({ x: (random() - 0.5) * 1e6, y: (random() - 0.5) * 1e6 });
    const { prediction, player, sent } = line;
    const { epoch } = player.client;
    const played = { casts: [], changes: 0, refused: [], landed: [] };
    const step = () => {
      const before = sent.length;
      for (const { event, reason, ability } of line.step()) {
        if (event === "refused") played.refused.push(reason);
        if (event === "abilityCast") played.landed.push(ability);
      }
      played.casts.push(...sent.slice(before).filter(({ type }) => CASTS.includes(type)));
    };
    while (played.casts.length < CASTS_A_SEED || played.changes < CASTS_A_SEED) {
      if (line.nowMs > 3_600_000)
        throw new Error(`The client has stopped casting, after ${played.casts.length}`);
      if (random() < 0.03) line.held.move = anyWay();
      if (random() < 1 / 15) {
        changeSpeed(line, random);
        played.changes++;
      }
      const ability = pick(random, [...Object.keys(ABILITIES), "swing", "dash"]);
      if (random() < 0.3) prediction.press({ ability, aim: anyWay(), hold: true });
      if (random() < 0.05) prediction.loose({ aim: anyWay() });
      step();
    }
    for (let left = 200; left > 0; left--) {
      prediction.loose({ aim: anyWay() });
      step();
    }
    const revoked = new Set(sent.flatMap(({ type, serial }) => (type === "revoke" ? serial : [])));
    const kept = played.casts.filter(({ type, serial }) => type === "cast" && !revoked.has(serial));
    return { ...played, kept, snaps: player.client.epoch - epoch };
  }

  test("loses no cast and is never snapped back, in 10,000 casts and as many changes of speed", () => {
    for (let seed = 0; seed < casesOf(10_000 / CASTS_A_SEED); seed++) {
      const { kept, landed, refused, snaps } = play(`honest ${seed}`);
      // Each lands, in order. So may one that a dash took back too late.
      let next = 0;
      for (const ability of landed) if (ability === kept[next]?.ability) next++;
      expect({ seed, snaps, refused, landed: next }).toEqual({
        seed,
        snaps: 0,
        refused: [],
        landed: kept.length,
      });
      expect(new Set(kept.map(({ ability }) => ability)).size).toBeGreaterThanOrEqual(9);
    }
  }, 120_000);
});

describe("a hasty client", () => {
  const SECS = 60;
  const aim = [1, 0];

  /** Sends what `messagesAt` gives on each tick, and returns the host's events. */
  function flood(messagesAt, chosenRules = rules) {
    const line = overBadLine(chosenRules, NETWORK, "hasty");
    const events = [];
    let serial = 0;
    for (let tick = 0; tick < SECS * 50; tick++) {
      for (const message of messagesAt(() => ++serial, line)) line.send(message);
      events.push(...line.step().map((event) => ({ ...event })));
    }
    return {
      line,
      events,
      count: (id) => events.filter(({ event, ability }) => event === "abilityCast" && ability === id).length,
    };
  }

  test.each([
    ["its cooldown", "fan", 2000],
    ["the time that it takes", "prod", 400],
    ["its cost", "dart", (1000 * 6) / 25],
  ])("casts no oftener than %s allows, but for the slack, once", (_bound, ability, everyMs) => {
    const chosen = rangeRules({
      abilities: { prod: { castMs: 200, activeMs: 100, recoveryMs: 100 } },
      mage: { energy: { max: 100, perSec: 25 } },
    });
    const banked = ability === "dart" ? 100 / 6 : 1;
    for (const [isNumbered, slackMs] of [
      [true, BANK_SECS * 1000],
      [false, 160],
    ]) {
      const { count } = flood(
        (next) => [{ type: "cast", ability, aim, serial: isNumbered ? next() : undefined }],
        chosen,
      );
      expect(count(ability)).toBeLessThanOrEqual((SECS * 1000 + slackMs) / everyMs + banked);
      expect(count(ability)).toBeGreaterThan((0.8 * SECS * 1000) / everyMs);
    }
  });

  test("pays for the time of a charge that it claims and has not held", () => {
    const { count } = flood((next) => [
      { type: "cast", ability: "bow", aim, hold: true, serial: next() },
      { type: "loose", aim, heldTicks: 25, serial: next() },
    ]);
    // The cooldown runs from the end of the charge.
    expect(count("bow")).toBeLessThanOrEqual(((SECS + BANK_SECS) * 1000) / (500 + 400) + 1);
    expect(count("bow")).toBeGreaterThan(SECS * 0.9);
  });

  test("pays for the time of its dashes too", () => {
    const { count, line } = flood(
      (next) => [
        { type: "cast", ability: "prod", aim, serial: next() },
        { type: "dash", aim, serial: next() },
      ],
      rangeRules({ abilities: { prod: { castMs: 0, activeMs: 200, recoveryMs: 200 } } }),
    );
    const dashes = Math.floor(line.player.readyTicks[1] / 40) - 2;
    expect(dashes).toBeGreaterThan(SECS);
    expect(count("prod") * 400 + dashes * 200).toBeLessThanOrEqual((SECS + BANK_SECS) * 1000 + 600);
  });

  /** Paces to and fro as far as the host will let it. Returns that, and what the rules allow. */
  function pace(before, messages = () => []) {
    const line = overBadLine(rules, { roundTripMs: 0 }, "pacing");
    const { player, world } = line;
    const total = { walked: 0, allowed: 0 };
    for (let tick = 0; tick < 5 * SECS * 50; tick++) {
      before(line, tick);
      const { x, y } = player;
      const stride = Math.min(2, Math.max(0, player.client.moveBudget - 0.01));
      line.send({ type: "move", x: x + (x > 10 ? -stride : stride), y, epoch: player.client.epoch });
      for (const message of messages(tick)) line.send(message);
      total.allowed += moveSpeedOf(world, player) / 50;
      line.step();
      total.walked += Math.abs(player.x - x);
    }
    return total;
  }

  test("gains once from ignoring its slows, however often they come", () => {
    const { walked, allowed } = pace(({ player }, tick) =>
      setStats(player, { moveSpeed: tick % 40 < 10 ? 10 : 5 }),
    );
    // The bank, and a loan of twice that. The 2% is the tolerance for clocks.
    expect(walked).toBeLessThanOrEqual(allowed * 1.02 + 3 * 10 * BANK_SECS);
    expect(walked).toBeGreaterThan(allowed);
  });

  test("gains no ground from lunges that it takes back", () => {
    const { walked, allowed } = pace(
      () => {},
      (tick) => [
        { type: "cast", ability: "rush", aim, serial: tick + 1 },
        { type: "revoke", serial: tick + 1 },
      ],
    );
    expect(walked).toBeLessThanOrEqual(allowed * 1.02 + 5 * BANK_SECS);
    expect(walked).toBeGreaterThan(allowed);
  });

  test("is snapped back within three banks' time if it walks on through a slow", () => {
    const line = overBadLine(rules, { roundTripMs: 0 }, "slowed");
    const { player } = line;
    const { epoch } = player.client;
    setStats(player, { moveSpeed: 2.5 });
    let ticks = 0;
    for (; player.client.epoch === epoch && ticks < SECS * 50; ticks++) {
      line.send({ type: "move", x: player.x, y: player.y + 0.1, epoch });
      line.step();
    }
    expect(ticks / 50).toBeGreaterThan(BANK_SECS);
    expect(ticks / 50).toBeLessThan(3 * BANK_SECS);
  });
});

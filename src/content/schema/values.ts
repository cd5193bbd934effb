// The files that hold one flat set of values each.

import * as z from "zod";
import { valueAt } from "../../faults/path.ts";
import type { Pace } from "../../sim/modules/tide/definitions.ts";
import { amount, enemyHp, id, ms, reference, secs, share, span, speed, units } from "./parts.ts";

export const MIN_SWING_MS = 180;
/** How far beyond a dock's clear shore home's free ground is counted. */
export const HOME_FREE_REACH = 8;

export const combatSchema = z.strictObject({
  maxHp: amount.min(1).default(100).describe("A player's full health."),
  unarmedDamage: amount.default(14).describe("The base damage of a swing without a weapon."),
  swingWindupMs: ms.default(120).describe("The part of a swing that a dash can cancel."),
  swingActiveMs: ms.default(80).describe("The committed part of a swing. It lands when this ends."),
  swingRecoveryMs: ms.default(200).describe("The pause after a swing."),
  baseArc: z.number().gt(0).max(360).default(100).describe("A swing's full width, in degrees."),
  baseRange: units.default(1.5).describe("A swing's reach, to the target's centre."),
  arcTolerance: z
    .number()
    .min(0)
    .max(90)
    .default(12)
    .describe("Degrees that the host adds to each side of the arc."),
  rangeTolerance: units.default(0.2).describe("Units that the host adds to a swing's reach."),
  maxTargets: amount.min(1).default(1).describe("How many enemies one swing hits, nearest to the aim first."),
  wallsStopAttacks: z
    .boolean()
    .default(false)
    .describe("Rock, trees and shut doors stop swings, attacks and casts. Water does not."),
  commandSlackMs: ms
    .max(1000)
    .default(160)
    .describe("How early a strike or dash may arrive. The time is owed back."),
  staggerThreshold: z.number().gt(0).default(100).describe("The meter staggers an enemy on reaching this."),
  staggerPerHit: z.number().min(0).default(40).describe("What a hit adds to the meter."),
  staggerDiminishMs: ms.default(300).describe("A hit this soon after the last adds less."),
  staggerDiminishFactor: share.default(0.5).describe("The share that such a hit adds."),
  staggerDecayPerSec: z.number().min(0).default(25).describe("What the meter loses each second."),
  staggerMs: ms.min(1).default(600).describe("How long a stagger lasts."),
  staggerImmunityMs: ms.default(2000).describe("How long after a stagger the meter takes nothing."),
  knockbackDistance: units.default(1).describe("How far a hit pushes an enemy."),
  knockbackMs: ms.min(1).default(120).describe("How long that push takes."),
  bleedOutMs: ms.min(1).default(30000).describe("How long a downed player lasts."),
  reviveChannelMs: ms.min(1).default(3000).describe("How long a revive takes."),
  reviveReach: z.number().min(1).max(2.5).default(1.5).describe("How close a reviver must stay."),
  reviveHPFraction: share.gt(0).default(0.4).describe("The share of full health that a revive gives."),
  disconnectLingerMs: ms
    .default(3000)
    .describe("How long a body can still be hurt after its player disconnects."),
  enemyHpBand: span(enemyHp)
    .default([14, 200])
    .describe("The usual range of enemy health. If you give it, an enemy outside it gets a warning."),
  enemyDamageBand: span(amount)
    .default([4, 35])
    .describe("The usual range of enemy damage. If you give it, an attack outside it gets a warning."),
});

export const movementSchema = z.strictObject({
  moveSpeed: speed
    .gt(0)
    .default(5)
    .describe("A player's speed, in units a second. A class may have its own."),
  effectsScaleSpeed: z.boolean().default(false).describe("An effect's speed holds for players too."),
  downedCrawlSpeed: speed.default(1).describe("A downed player's speed."),
  radius: z
    .number()
    .min(0.2)
    .max(0.45)
    .default(0.35)
    .describe("A player's radius, and the usual size of a body."),
  dashDistance: units.max(16).default(3).describe("How far a dash goes."),
  dashMs: ms.min(1).default(200).describe("How long a dash lasts, and protects."),
  dashCooldownMs: ms.default(800).describe("From the start of one dash to the start of the next."),
  moveBankMs: ms
    .min(100)
    .max(5000)
    .default(1000)
    .describe("How much walking can arrive at once after a network stall."),
});

const density = span(amount.max(100));

export const enemyAiSchema = z.strictObject({
  aggroRadius: z.number().min(4).max(10).default(6).describe("An enemy notices a foe this close."),
  needsSight: z
    .boolean()
    .default(false)
    .describe("Neither brain notices a foe through rock, trees or a shut door."),
  lod: id
    .optional()
    .describe(
      "A file in ai/lod, by which flat brains think less often when far or many. On every tick, unless given.",
    ),
  leashRadius: z
    .number()
    .min(10)
    .max(20)
    .default(14)
    .describe("It gives up on a target this far from its post."),
  leashHoldSecs: secs.default(3).describe("Distance does not leash an enemy that was hurt this recently."),
  deAggroSecs: z
    .number()
    .min(3)
    .max(12)
    .default(6)
    .describe("It gives up after this long without getting closer."),
  noProgressEpsilonUnits: units.gt(0).default(0.25).describe("The least gain that counts as getting closer."),
  preferredRangeDeadBand: units
    .default(0.5)
    .describe("How far from its preferred range an enemy lets a target stray."),
  separationRadius: z
    .number()
    .min(0.8)
    .max(2)
    .default(1.2)
    .describe("Enemies closer than this push each other apart."),
  separationStrength: speed.default(12).describe("That push, in units a second, at half the radius."),
  separationWhileAttacking: share.default(0).describe("The share of the push that moves an attacking enemy."),
  maxUninterruptibleTelegraphsPerTarget: amount
    .min(1)
    .default(1)
    .describe(
      "The density cap: how many such attacks may aim at one player at once. Above 1 gets a warning.",
    ),
  guardDensityByBand: z
    .strictObject({
      shore: density.default([0, 1]).describe("Nearest the dock."),
      mid: density.default([1, 2]).describe("Between the two."),
      deep: density.default([2, 3]).describe("Furthest from the dock."),
    })
    .prefault({})
    .describe("The least and most guards at each spawn point."),
  patrolRadius: units.max(8).default(3).describe("How far from its post an enemy patrols."),
  patrolPauseSecs: secs.default(2).describe("How long it stands at each point of its patrol."),
  deathLingerSecs: secs.default(1.5).describe("How long a dead enemy stays in view."),
});

const YEAR_SECS = 365 * 86_400;
const tideSecs = z
  .number()
  .min(0)
  .max(100 * YEAR_SECS);

export const DEFAULT_PACES = {
  standard: { windowSecs: 158_400, absentSecs: 14_400, graceSecs: 20, preloadSecs: 60 },
  quick: { windowSecs: 180, absentSecs: 40, graceSecs: 20, preloadSecs: 15 },
};

/** With `defaults`, any of its times may be left out. */
function pace(defaults?: Pace) {
  const time = (key: keyof Pace, schema = tideSecs) =>
    (defaults ? schema.default(defaults[key]) : schema) as typeof schema;
  return z
    .strictObject({
      windowSecs: time("windowSecs", tideSecs.min(0.1)).describe("How long a land stays docked."),
      absentSecs: time("absentSecs").describe("From its closing to the next docking."),
      graceSecs: time("graceSecs").describe("How long it stays in sight after closing."),
      preloadSecs: time("preloadSecs").describe("How long the next is in sight before docking."),
    })
    .refine(({ graceSecs, absentSecs }) => graceSecs <= absentSecs, {
      path: ["graceSecs"],
      message: "It cannot be longer than absentSecs: a land must be gone before the next one docks.",
      // Left to itself, zod skips this rule when any other key is malformed.
      when: ({ value }) =>
        ["graceSecs", "absentSecs"].every((key) => typeof valueAt(value, [key]) === "number"),
    });
}

export const paceSchema = pace();

export const tideSchema = z.strictObject({
  startingLand: reference
    .default("driftwood-cove")
    .describe("The land that is docked when a world is created."),
  pool: z
    .array(reference)
    .min(1)
    .optional()
    .describe("The lands that the tide brings. All of them, unless given."),
  paces: z
    .strictObject({
      standard: pace(DEFAULT_PACES.standard)
        .prefault(DEFAULT_PACES.standard)
        .describe("For a world that lasts."),
      quick: pace(DEFAULT_PACES.quick)
        .prefault(DEFAULT_PACES.quick)
        .describe("For an evening, or a demonstration."),
    })
    .prefault({})
    .describe("The two named paces."),
});

export const landDockSchema = z.strictObject({
  crossingRadius: units.gt(0).default(1.25).describe("A player who comes this close to a dock crosses it."),
  socketNoBuildRadius: units
    .default(4)
    .describe("The shore that each dock keeps clear. Its deposit point lies within."),
  minHomeFreeCells: amount
    .default(40)
    .describe(`The ground that home must have within ${HOME_FREE_REACH} of each dock's clear shore.`),
  landTemplateBudgetMB: z
    .number()
    .gt(0)
    .max(64)
    .default(0.25)
    .describe("The most that one land may weigh, with its meta."),
});

export const harvestSchema = z.strictObject({
  swingWindupMs: ms.min(1).default(200).describe("The part of a harvest swing that a dash can cancel."),
  swingActiveMs: ms.default(100).describe("The committed part of a harvest swing."),
  swingRecoveryMs: ms.default(300).describe("The pause after a harvest swing."),
  reach: units.gt(0).default(1.5).describe("How close to a node a player must be."),
  unitsPerNode: amount.min(1).default(6).describe("What a node holds when its land docks."),
  unitsPerSwing: amount.min(1).default(1).describe("What one swing takes."),
  bagSlots: z.int().min(1).max(64).default(8).describe("The slots in a bag."),
  maxStack: amount.min(1).default(10).describe("The units of one resource that a slot holds."),
  nodeVisitSecs: secs
    .default(20)
    .describe("The time that a player spends on a node, for the strip-time readout."),
});

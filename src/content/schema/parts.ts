import * as z from "zod";

/** For what can harm a player. */
export const MIN_TELEGRAPH_MS = 400;
const HOUR_MS = 3_600_000;

export const id = z
  .string()
  .max(64)
  .regex(
    /^[A-Za-z0-9][\w-]*$/,
    "An id is made of letters, digits, - and _, and starts with a letter or digit.",
  );

/** Another entry's id. Any text will do here, since the check that looks it up can say what was meant. */
export const reference = z.string().meta({ title: "id" });

export const ms = z.int().min(0).max(HOUR_MS);
export const secs = z.number().min(0).max(86_400);
export const units = z.number().min(0).max(256);
export const speed = z.number().min(0).max(50);
export const share = z.number().min(0).max(1);
export const amount = z.int().min(0).max(1_000_000);
/** It never goes on the wire, so a training dummy can have as good as no end of it. */
export const enemyHp = z.int().min(1).max(1_000_000_000);
export const position = z.tuple([z.number(), z.number()]);

export function span(bound: z.ZodInt): z.ZodTuple<[z.ZodInt, z.ZodInt], null> {
  return z.tuple([bound, bound]).refine(([min, max]) => min <= max, "Write the lower bound first.");
}

// One Unicode form, so that two names which look alike give one content hash.
export const name = z
  .string()
  .normalize()
  .min(1)
  .max(64)
  .refine((text) => !/\p{Cc}/u.test(text), "A name is one line of text. Take out its control characters.")
  .optional()
  .describe("What players call it.");
export const meta = z.json().optional().describe("Anything your client needs. The content hash ignores it.");

export function byBand<T extends z.ZodType>(
  value: T,
): z.ZodObject<{ shore: T; mid: T; deep: T }, z.core.$strict> {
  return z.strictObject({
    shore: value.describe("Nearest the dock."),
    mid: value.describe("Between the two."),
    deep: value.describe("Furthest from the dock."),
  });
}

/** What a flat attack and a tactical ability both say of their shape. */
export const deliveryFields = {
  radius: units
    .default(1.6)
    .describe("The reach of an arc, or the size of a slam, a thrown point or a projectile."),
  arc: z.number().gt(0).max(360).default(100).describe("An arc's full width, in degrees."),
  lungeDistance: units.default(0).describe("The step that follows an arc. It stops at the target."),
  lungeSpeed: speed.gt(0).default(10).describe("A lunge's speed, in units a second."),
  aimLockMs: ms.default(300).describe("A lunge fixes and shows its line this long before it fires."),
  speed: z.number().min(0.1).max(10_000).optional().describe("A projectile's speed, in units a second."),
  pierce: z
    .int()
    .min(0)
    .max(1000)
    .optional()
    .describe("How many more bodies a projectile hits after its first. 0, unless given."),
  count: z
    .int()
    .min(1)
    .max(64)
    .optional()
    .describe("How many projectiles it fires at once. 1, unless given."),
  spread: z
    .number()
    .min(0)
    .max(360)
    .optional()
    .describe("The degrees from the first of those to the last. At 360 they make a ring."),
  charge: z
    .strictObject({
      ms: ms.min(1).max(60_000).describe("How long a full charge takes."),
      power: z.number().min(0).max(100).describe("The share that a full charge adds to its damage."),
    })
    .optional()
    .describe("A player can hold it before its windup, for more damage. An NPC holds it in full."),
  evades: z.boolean().optional().describe("No hit reaches its caster during activeMs, as in a dash."),
};

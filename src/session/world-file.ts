// The export format. Every version of it stays readable: a change adds a version, and an upgrade to it.

import * as z from "zod";
import type { Rules } from "../content/rules.ts";
import { paceSchema } from "../content/schema/pace.ts";
import { id } from "../content/schema/parts.ts";
import { locationHint, maxPlayers, playerName, seed } from "../protocol/bodies.ts";
import { HostError } from "../protocol/codes.ts";
import { explainIssues } from "../protocol/issues.ts";
import { LIMITS } from "../protocol/limits.ts";
import { entityFromName, entityName } from "../sim/core/ids.ts";
import { MAX_DOCKS } from "../sim/modules/tide/definitions.ts";
import { MAX_DOCKINGS } from "../sim/modules/tide/dockings.ts";
import { GAME_LIMITS } from "../sim/script/limits.ts";
import type { StoredWorld } from "./stored-world.ts";
import type { WorldStore } from "./world-store.ts";

const FORMAT = "tidehost-world";
const VERSION = 1;

/** A bound on parsing only. The real limit is in `checkKnown`, and is far lower. */
const MOST_IDS = 100_000;

const count = z.int().min(0);
const hash = z.string().regex(/^[0-9a-f]{64}$/, "Must be a SHA-256 hash");
const stack = z.strictObject({ item: id, count: count.min(1), durability: count.optional() }).nullable();

function distinct<Item extends z.ZodType>(
  item: Item,
  most: number,
  ...keys: ((entry: z.output<Item>) => unknown)[]
) {
  return z
    .array(item)
    .max(most)
    .refine(
      (list) => keys.every((key) => new Set(list.map(key)).size === list.length),
      "Holds an entry twice",
    );
}

/** What a game's own rules have stored. Not a z.record, which would drop a key called "__proto__". */
export function gameData(mostChars: number, description: string): z.ZodType<Record<string, unknown>> {
  return z
    .unknown()
    .refine((data) => Object(data) === data && !Array.isArray(data), {
      error: "Must be an object",
      abort: true,
    })
    .refine((data) => JSON.stringify(data).length <= mostChars, "Is too large")
    .meta({ type: "object", description }) as z.ZodType<Record<string, unknown>>;
}

const player = z.strictObject({
  id: z.string().regex(/^p[1-9]\d{0,7}$/, "Must be a player's id"),
  identity: hash.describe("A hash of the player's key or account. It cannot be played with."),
  account: z.boolean().optional().describe("True if the identity is an account's."),
  name: playerName,
  removed: z.boolean(),
  kit: z.strictObject({ slots: z.array(stack).max(64), weapon: stack, armor: stack }),
});

const docking = z.strictObject({
  dock: count.max(MAX_DOCKS - 1),
  cycle: count,
  template: id,
  harvested: z.array(count).max(65_536).readonly(),
});

export const worldFile = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  maxPlayers,
  seed,
  pace: paceSchema,
  createdAtMs: count.max(1e15),
  knownLands: distinct(id, MOST_IDS, String).readonly(),
  knownRecipes: distinct(id, MOST_IDS, String).readonly(),
  dockings: distinct(
    docking,
    MAX_DOCKINGS,
    ({ dock, cycle, template }) => `${dock} ${cycle} ${template}`,
  ).refine(
    (dockings) => JSON.stringify(dockings).length <= LIMITS.dockingsBytes,
    `Must be ${LIMITS.dockingsBytes / 1024} KiB at most`,
  ),
  players: distinct(
    player,
    LIMITS.playersEver,
    (entry) => entry.id,
    (entry) => entry.identity,
  ),
  game: gameData(GAME_LIMITS.stateChars, "The state of the game's own rules.").optional(),
});
type WorldFile = z.output<typeof worldFile>;

const access = z.strictObject({
  ownerTokenHash: hash.nullable(),
  locked: z.boolean(),
  invite: z.string().max(64).nullable(),
  public: z.boolean(),
  locationHint: locationHint.optional(),
});
export type Access = z.output<typeof access>;

/** An export, and with it what keeps the owner's token and old invite links working. For the operator alone. */
export const backupFile = z.strictObject({ access, world: worldFile });
export type BackupFile = z.output<typeof backupFile>;

export function backupOf({ settings, record, members }: WorldStore): BackupFile {
  const { sessionId: _id, storedAtMs: _at, disposable: _disposable, maxPlayers, ...access } = settings;
  const players = members.map((member) => ({ ...member, id: entityName(member.id) }));
  const world = { format: FORMAT, version: VERSION, maxPlayers, ...record, players } as const;
  // Parsing puts the keys in one order, so equal worlds give equal files. If play has taken the world past what
  // an import accepts, parsing fails, and it is exported as it is.
  return backupFile.safeParse({ access, world }).data ?? { access, world };
}

export function storedWorldOf({ access, world }: BackupFile, sessionId: string, nowMs: number): StoredWorld {
  const { format: _format, version: _version, maxPlayers, players, ...record } = world;
  return {
    ...record,
    settings: { sessionId, maxPlayers, storedAtMs: nowMs, ...access },
    members: players.map((entry) => ({ ...entry, id: entityFromName(entry.id) })),
  };
}

/** Parses an export. It throws on any fault, so no part of a damaged file is ever imported. */
export function readWorldFile(value: unknown): WorldFile {
  const { format, version } = (value ?? {}) as Partial<Record<string, unknown>>;
  if (format !== FORMAT)
    throw new HostError("invalidRequest", `format: An export has the format "${FORMAT}".`);
  if (typeof version === "number" && version > VERSION) {
    const cause = `This export has version ${version}, and this host reads up to ${VERSION}`;
    throw new HostError("invalidRequest", `version: ${cause}. Update Tidehost to import it.`);
  }
  return parsed(worldFile, value);
}

/**
 * Limits the ids in an import that the content does not know. Known ids are not counted, so that a world which
 * has only been played can always be imported again.
 */
export function checkKnown({ knownLands, knownRecipes }: WorldFile, { lands, recipes }: Rules): void {
  const unknown = {
    knownLands: knownLands.filter((land) => !lands.has(land)),
    knownRecipes: knownRecipes.filter((recipe) => !recipes.has(recipe)),
  };
  for (const [name, { length }] of Object.entries(unknown)) {
    if (length <= LIMITS.unknownIds) continue;
    const cause = `Holds ${length} ids that this host's content does not know, and ${LIMITS.unknownIds} is the most.`;
    throw new HostError("invalidRequest", `${name}: ${cause}`);
  }
}

export function readBackupFile(value: unknown): BackupFile {
  const backup = parsed(z.strictObject({ access, world: z.unknown() }), value);
  return { access: backup.access, world: readWorldFile(backup.world) };
}

function parsed<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new HostError("invalidRequest", `The file is damaged. ${explainIssues(result.error, "file")}`);
}

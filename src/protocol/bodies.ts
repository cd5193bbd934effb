// What the HTTP routes take and give. The worker checks requests with these, and describes itself by them.

import * as z from "zod";
import { paceSchema } from "../content/schema/pace.ts";
import { LAND_STATUSES } from "../sim/modules/tide/clock.ts";
import { LIMITS } from "./limits.ts";

export const playerName = z
  .string()
  .refine((name) => /[^\s\p{Default_Ignorable_Code_Point}]/u.test(name), "Must not be blank")
  .refine((name) => [...name].length <= LIMITS.nameLength, `Must be ${LIMITS.nameLength} characters at most`)
  .refine((name) => !/[\p{Cc}\p{Cs}]/u.test(name), "Must be one line of text, without control characters");

export const maxPlayers = z.int().min(1).max(LIMITS.maxPlayers);
export const seed = z.string().max(LIMITS.seedLength);

const LOCATIONS = [
  "wnam",
  "enam",
  "sam",
  "weur",
  "eeur",
  "apac",
  "apac-ne",
  "apac-se",
  "oc",
  "afr",
  "me",
] as const;
export const locationHint = z.enum(LOCATIONS);
export type LocationHint = z.output<typeof locationHint>;

const paceName = z.enum(["standard", "quick"]);
export type PaceName = z.output<typeof paceName>;
const pace = z.union(
  [paceName, paceSchema],
  'Must be "standard", "quick" or {windowSecs, absentSecs, graceSecs, preloadSecs}',
);

export const createBody = z.object({
  seed: z.union([seed, z.number()], "Must be text or a number").optional(),
  maxPlayers: maxPlayers.optional(),
  pace: pace.optional(),
  locationHint: locationHint.optional().describe("The part of the world to run the session in."),
});
export type CreateBody = z.output<typeof createBody>;

const playerKey = z.guid("Must be a UUID");
const invite = z.string().max(64).nullish();

const joinId = z
  .object({
    client: z.string().max(64).describe("Any text that the program picks as it starts."),
    serial: z.int().min(0).describe("Rises with each game that it joins."),
    attempt: z.int().min(0).default(0).describe("Rises with each rejoin of that game."),
  })
  .describe("Puts one client's joins in order, so that a late socket never replaces a newer one.");
export type JoinId = z.output<typeof joinId>;

export const joinBody = z.object({
  playerKey: playerKey.describe("Secret. The same key comes back to the same bag."),
  sponsorKey: playerKey
    .optional()
    .describe(
      "The key of a player who brings this one along, as a bot is brought, past a lock or an invite.",
    ),
  name: playerName,
  protocol: z.int(),
  dataHash: z.string().max(64).optional().describe("If given, the host's content must have this hash."),
  invite: invite.describe("The code, if the session needs one. Null stands for none."),
  stateHz: z.number().min(1).optional().describe("The most JSON states to send in a second."),
  joinId: joinId.optional(),
});
export type JoinBody = z.output<typeof joinBody>;

export const quickJoinBody = joinBody.extend({
  pace: paceName
    .optional()
    .describe("Only a session at this pace will do. Without it any will, and a new one is standard."),
});
export type QuickJoinBody = z.output<typeof quickJoinBody>;

export const knockBody = z.object({
  playerKeys: z.array(playerKey).max(LIMITS.keysPerKnock).default([]),
  invite: invite.describe("A code to try."),
});

/** Strict, because an owner who misspells `locked` must not believe that newcomers are kept out. */
export const accessBody = z.strictObject({
  locked: z.boolean().optional(),
  invite: z.boolean().optional().describe("True issues a new code, and false asks for none."),
  public: z.boolean().optional(),
});
export type AccessChange = z.output<typeof accessBody>;

export const profileId = z
  .string()
  .regex(/^[0-9a-f]{64}$/, "Must be a profile's id")
  .describe("A hash of the player's key or account, as an export's `identity` is.");

/** Strict, because a misspelt `sponsorKey` would name another profile. */
export const profileBody = z
  .strictObject({
    playerKey: playerKey.optional().describe("A guest's."),
    sponsorKey: playerKey.optional().describe("With `playerKey`, if that player joins with one."),
    accountId: z.string().min(1).optional().describe("As `mayJoin` returns it."),
    id: profileId.optional(),
  })
  .refine(
    ({ playerKey, accountId, id }) =>
      [playerKey, accountId, id].filter((name) => name !== undefined).length === 1,
    "Must have exactly one of playerKey, accountId and id",
  )
  .refine(({ playerKey, sponsorKey }) => playerKey || !sponsorKey, "Must have playerKey with sponsorKey");
export type ProfileBody = z.output<typeof profileBody>;

export const profileListAnswer = z.object({ profiles: z.array(profileId), cursor: profileId.optional() });

export const infoAnswer = z.object({
  protocol: z.int(),
  tickHz: z.int(),
  dataHash: z.string(),
  version: z.string(),
});

export const tokenAnswer = z.object({ ownerToken: z.string() });
export const createdAnswer = tokenAnswer.extend({ sessionId: z.string(), inviteUrl: z.string() });

export const joinAnswer = z.object({
  url: z.string().describe("A WebSocket URL with a short-lived ticket."),
});
export const quickJoinAnswer = joinAnswer.extend({ sessionId: z.string() });

export const accessAnswer = z.object({
  locked: z.boolean(),
  invite: z.string().nullable(),
  public: z.boolean(),
  inviteUrl: z.string(),
});

const member = z.object({
  id: z.string(),
  name: z.string(),
  connected: z.boolean(),
  removed: z.boolean(),
});
/** Someone who has played in a session. */
export type SessionMember = z.output<typeof member>;
export const membersAnswer = z.object({ players: z.array(member) });

export const knockAnswer = z.object({
  players: z.array(member.nullable()).describe("Who each key has been here, or null for a newcomer's."),
  createdAtMs: z.number().describe("When the world began. An import of it has the same."),
  locked: z.boolean(),
  inviteWorks: z.boolean().describe("The code is the current one, or none is needed."),
});
export type Knock = z.output<typeof knockAnswer>;

const listing = z.object({
  sessionId: z.string(),
  public: z.boolean(),
  open: z.boolean().describe("Public, unlocked, and needs no invite."),
  players: z.int().describe("The seats that are taken."),
  maxPlayers: z.int(),
  pace: paceName
    .optional()
    .describe("The named pace that its own is nearest to. Tidehost 0.1.0 listed none."),
});
export type Listing = z.output<typeof listing>;

export const listAnswer = z.object({
  sessions: z.array(listing),
  all: z.boolean().describe("True if the operator asked, so that private sessions are listed too."),
  cursor: z.string().optional(),
});

const counters = z.object({
  lateTicks: z.int(),
  droppedTicks: z.int(),
  messagesIn: z.int(),
  rejectedMessages: z.int(),
  bytesIn: z.int(),
  bytesOut: z.int(),
  rowsWritten: z.int(),
  alarms: z.int(),
});
export type Counters = z.output<typeof counters>;

const visit = z.object({
  dock: z.int(),
  template: z.string(),
  cycle: z.int(),
  status: z.enum(LAND_STATUSES),
  variation: z.string(),
  opensAt: z.number(),
  closesAt: z.number(),
  goneAt: z.number(),
});

export const statusAnswer = z.object({
  running: z.boolean(),
  tick: z.int(),
  maxPlayers: z.int(),
  players: z.array(z.object({ id: z.string(), name: z.string(), connected: z.boolean() })),
  knownLands: z.array(z.string()).readonly(),
  knownRecipes: z.array(z.string()).readonly(),
  lands: z.array(visit),
  locked: z.boolean(),
  inviteRequired: z.boolean(),
  public: z.boolean(),
  warnings: z.array(z.string()).describe("What the world holds that today's content does not know."),
  counters: counters.describe("Since the object last started."),
});
export type Status = z.output<typeof statusAnswer>;

const pair = z.tuple([z.number(), z.number()]).readonly();
const island = z.object({
  origin: pair.describe("Its corner, measured from home's."),
  rows: z
    .array(z.string())
    .describe("`.` is ground and `#` is blocked. Doors are not in it: each state has those."),
  docks: z.array(z.object({ at: pair, depositPoint: pair })).readonly(),
  nodes: z.array(
    z.object({
      id: z.string(),
      item: z.string(),
      band: z.string(),
      x: z.number(),
      y: z.number(),
      units: z.int().describe("What it held when its land docked."),
      harvested: z.int(),
    }),
  ),
});
export type Island = z.output<typeof island>;

export const layoutAnswer = z.object({
  home: island.optional().describe("Unless the game has no home."),
  lands: z.array(island.extend(visit.shape)),
  areas: z.array(z.object({ id: z.string(), rows: island.shape.rows })).describe("The game's own areas."),
});
export type Layouts = z.output<typeof layoutAnswer>;

export const errorAnswer = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/** Every bound that the host puts on its callers. docs/limits.md explains each. */
export const LIMITS = {
  defaultPlayers: 5,
  maxPlayers: 16,
  playersEver: 1000,
  /** Newcomers who take a guest's row in a full world: how many at once, and how many a second after that. */
  reclaims: 100,
  reclaimsPerSec: 0.25,
  nameLength: 64,
  seedLength: 128,
  bodyBytes: 16 * 1024,
  importBytes: 8 * 1024 * 1024,
  /** Of lands, and of recipes, that an import knows and the host's content does not. */
  unknownIds: 10_000,
  /** The dockings are stored in one row. */
  dockingsBytes: 1024 * 1024,
  nesting: 32,
  sessionsPerPage: 100,
  profilesPerPage: 1000,
  keysPerKnock: 100,
  createsPerMinute: 10,
  joinsPerMinute: 300,

  /** How long a ticket is good for, and so how long an approved player's seat is kept for them. */
  ticketSecs: 30,
  /** How long a player whose connection dropped keeps their seat. */
  seatHoldSecs: 30,
  /** How long a run goes on with nobody in it. */
  emptyRunSecs: 60,
  /** The longest interruption that a run resumes after. */
  resumeSecs: 60,
  journalMinutes: 10,
  /** How long a journal is kept after its last run, and with it a world of quick join's that holds nothing. */
  journalHours: 24,
  silenceSecs: 60,
  idleMinutes: 15,
  /** How long a world that nobody has joined is kept. */
  unjoinedHours: 24,
  /** How long a change that costs nobody an item may wait to be written. */
  unsavedSecs: 30,
  /** Writes that a client can ask for at no cost to itself: how many at once, and how many a second after that. */
  spareWrites: 5,
  spareWritesPerSec: 0.5,

  messageBytes: 1024,
  /** A message this large closes its socket at once: merely receiving it stalls everyone. */
  hugeMessageBytes: 64 * 1024,
  messagesPerSec: 40,
  movesPerSec: 20,
  /** The rate of a game's custom commands. It is lower, since each may cost a write. */
  customCommandsPerSec: 10,
  /** How many seconds of messages may arrive together, as they do after a network stall. */
  burstSecs: 5,
  /** How many bad messages, and how many beyond the rate, close a socket. One of each is forgiven a second. */
  badMessages: 20,
  excessMessages: 200,
  /** How far a client's acks may fall behind before it is paused. */
  unackedSecs: 4,
  /** How much is sent to a client that has never acked. */
  unackedBytes: 4 * 1024 * 1024,
} as const;

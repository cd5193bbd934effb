/** Every bound that the host puts on its callers. docs/limits.md explains each. */
export const LIMITS = {
  defaultPlayers: 5,
  maxPlayers: 16,
  nameLength: 32,
  seedLength: 128,
  bodyBytes: 16 * 1024,
  importBytes: 1024 * 1024,
  /** How long a ticket is good for, and so how long an approved player's seat is kept for them. */
  ticketSecs: 30,
  /** How long a player whose connection dropped keeps their seat. */
  seatHoldMs: 30_000,
  /** How long a run goes on with nobody in it. */
  emptyRunMs: 60_000,
  silenceMs: 60_000,

  messageBytes: 1024,
  /** A message this large closes its socket at once: merely receiving it stalls everyone. */
  hugeMessageBytes: 64 * 1024,
  messagesPerSec: 40,
  movesPerSec: 20,
  /** How many seconds of messages may arrive together, as they do after a network stall. */
  burstSecs: 5,
  /** How many bad messages, and how many beyond the rate, close a socket. One of each is forgiven a second. */
  badMessages: 20,
  excessMessages: 200,
} as const;

import { DurableObject } from "cloudflare:workers";
import type { Listing, PaceName } from "../protocol/bodies.ts";
import { LIMITS } from "../protocol/limits.ts";

export interface Vacancy {
  sessionId: string;
  /** It may not exist yet, so whoever gets there first creates it. */
  isNew: boolean;
}

/** What a quick join will settle for. */
export interface Wish {
  /** Any, unless given. */
  pace?: PaceName;
  /** The seats that must be taken already. */
  leastPlayers?: number;
}

/** The seats that quick joins are on their way to, until the session's own report shows them taken. */
interface Claim extends Vacancy {
  players: number;
  maxPlayers: number;
  pace?: PaceName;
  untilMs: number;
  /** Hashes of their keys, so that one who asks again is not counted again. */
  claimants: string[];
}

/** Long enough for a cold object to start. Any shorter, and players who came together could be split up. */
const CLAIM_MS = 15_000;

const IS_VACANT = "listing ->> 'open' AND listing ->> 'players' < listing ->> 'maxPlayers'";

/** One shard of the list of sessions. It is only ever a hint: each session decides who gets its seats. */
export class SessionIndex extends DurableObject {
  readonly #sql = this.ctx.storage.sql;
  readonly #claims = new Map<string, Claim>();

  constructor(ctx: DurableObjectState, env: Cloudflare.Env) {
    super(ctx, env);
    this.#sql.exec(`
      CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, listing TEXT NOT NULL) WITHOUT ROWID;
      CREATE INDEX IF NOT EXISTS public ON sessions (id) WHERE listing ->> 'public';
      CREATE INDEX IF NOT EXISTS vacant ON sessions (listing ->> 'players') WHERE ${IS_VACANT};
      CREATE INDEX IF NOT EXISTS vacant_by_pace ON sessions (listing ->> 'pace', listing ->> 'players')
        WHERE ${IS_VACANT};
      CREATE TABLE IF NOT EXISTS profiles (id TEXT PRIMARY KEY) WITHOUT ROWID;`);
  }

  /** `null` for a session that is gone. */
  report(sessionId: string, listing: Listing | null): void {
    const [before] = this.#select("WHERE id = ?", sessionId);
    const claim = this.#claims.get(sessionId);
    if (claim) claim.isNew = false;
    if (!listing?.open || listing.players < (before?.players ?? 0)) this.#claims.delete(sessionId);
    if (listing) this.#sql.exec("REPLACE INTO sessions VALUES (?, ?)", sessionId, JSON.stringify(listing));
    else this.#sql.exec("DELETE FROM sessions WHERE id = ?", sessionId);
  }

  page(after: string, limit: number, all: boolean): Listing[] {
    return this.#select(
      `WHERE id > ? ${all ? "" : "AND listing ->> 'public'"} ORDER BY id LIMIT ?`,
      after,
      limit,
    );
  }

  /** Objects cannot be listed, so a backup finds the profiles here. */
  reportProfile(id: string, exists: boolean): void {
    this.#sql.exec(
      exists ? "INSERT OR IGNORE INTO profiles VALUES (?)" : "DELETE FROM profiles WHERE id = ?",
      id,
    );
  }

  profilePage(after: string, limit: number): string[] {
    const rows = this.#sql.exec("SELECT id FROM profiles WHERE id > ? ORDER BY id LIMIT ?", after, limit);
    return Array.from(rows.raw<[string]>(), ([id]) => id);
  }

  /** The players in the fullest session that has room, if one has. */
  mostCompany(skip: string[], wish: Wish): number | undefined {
    return this.#fullest(skip, wish)?.players;
  }

  /** Only a worker of Tidehost 0.1.0 asks this. */
  hasVacancy(skip: string[]): boolean {
    return this.#fullest(skip, {}) !== undefined;
  }

  /** Holds a seat: the one that the claimant has already, else one in the fullest session, else one in `newId`. */
  claim(claimant: string, skip: string[], newId?: string, wish: Wish = {}): Vacancy | undefined {
    const held = this.#liveClaims().find(
      (claim) => claim.claimants.includes(claimant) && suits(claim, skip, wish),
    );
    if (held) return { sessionId: held.sessionId, isNew: held.isNew };
    const fresh = newId && {
      sessionId: newId,
      isNew: true,
      players: 0,
      maxPlayers: LIMITS.defaultPlayers,
      pace: wish.pace,
    };
    const found = this.#fullest(skip, wish) ?? fresh;
    if (!found) return undefined;
    const { sessionId, isNew, players, maxPlayers, pace } = found;
    this.#claims.set(sessionId, {
      sessionId,
      isNew,
      maxPlayers,
      pace,
      players: players + 1,
      untilMs: Date.now() + CLAIM_MS,
      claimants: [...(this.#claims.get(sessionId)?.claimants ?? []), claimant],
    });
    return { sessionId, isNew };
  }

  /** Gives back a seat whose quick join was turned away. */
  release(claimant: string, sessionId: string): void {
    const claim = this.#claims.get(sessionId);
    if (!claim?.claimants.includes(claimant)) return;
    claim.claimants = claim.claimants.filter((other) => other !== claimant);
    if (--claim.players <= 0) this.#claims.delete(sessionId);
  }

  #liveClaims(): Claim[] {
    for (const [id, { untilMs }] of this.#claims) if (untilMs <= Date.now()) this.#claims.delete(id);
    return [...this.#claims.values()];
  }

  #fullest(skip: string[], wish: Wish): Omit<Claim, "untilMs" | "claimants"> | undefined {
    const { pace } = wish;
    const claims = this.#liveClaims();
    const listed = this.#select(
      `WHERE ${IS_VACANT} ${pace ? "AND listing ->> 'pace' = ?" : ""} ORDER BY listing ->> 'players' DESC LIMIT ?`,
      ...(pace ? [pace] : []),
      skip.length + claims.length + 1,
    );
    const unclaimed = listed.filter(({ sessionId }) => !this.#claims.has(sessionId));
    return [...claims, ...unclaimed.map((listing) => ({ ...listing, isNew: false }))]
      .filter((session) => session.players < session.maxPlayers && suits(session, skip, wish))
      .sort((a, b) => b.players - a.players)[0];
  }

  #select(clauses: string, ...values: unknown[]): Listing[] {
    const rows = this.#sql.exec(`SELECT listing FROM sessions ${clauses}`, ...values).raw<[string]>();
    return Array.from(rows, ([json]) => JSON.parse(json));
  }
}

function suits(session: Pick<Claim, "sessionId" | "players" | "pace">, skip: string[], wish: Wish): boolean {
  const { pace, leastPlayers = 0 } = wish;
  return (
    !skip.includes(session.sessionId) && session.players >= leastPlayers && (!pace || session.pace === pace)
  );
}

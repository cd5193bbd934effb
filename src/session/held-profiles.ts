// The session's end of a profile's life. It claims one from its account at a join, stores each change with the
// world, and hands it back when its player has gone or another session asks. account.ts is the other end.

import { HostError } from "../protocol/codes.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Context } from "./context.ts";
import type { Room } from "./room.ts";
import type { HeldProfile } from "./stored-world.ts";
import type { WorldStore } from "./world-store.ts";

/** As long as a ticket can open a socket. The extra second is because its expiry is rounded up. */
const TICKET_MS = (LIMITS.ticketSecs + 1) * 1000;

interface Claim {
  lease: string;
  /** The account has asked for it back before its answer has arrived, so that answer is out of date. */
  isRecalled: boolean;
  settled?: Promise<void>;
}

export class HeldProfiles {
  /** How many times in a row an account could not be reached. */
  failures = 0;
  readonly #context: Context;
  readonly #worldStore: WorldStore;
  readonly #room: Room;
  /** Those on their way, by identity. */
  readonly #claims = new Map<string, Claim>();
  /** Whoever may still come with a ticket, and whether they have joined elsewhere since. */
  readonly #tickets = new Map<string, { atMs: number; isOutdated: boolean }>();
  /** The rows that their accounts have a copy of. A row is replaced at each change. */
  readonly #passed = new WeakSet<HeldProfile>();
  /** How many deletions or restores are under way or done. */
  #closings = 0;

  constructor(context: Context, worldStore: WorldStore, room: Room) {
    this.#context = context;
    this.#worldStore = worldStore;
    this.#room = room;
    // A ticket outlives a restart. Its time is the stored one, or an object that is evicted between two alarms
    // would wait for it for ever.
    for (const { identity, claimedAtMs } of worldStore.profiles) this.#expect(identity, claimedAtMs);
  }

  /** True once every profile is back with its account. A game that has dropped profiles leaves its rows alone. */
  get isEmpty(): boolean {
    return this.#worldStore.profiles.length === 0 || !this.#hasProfiles;
  }

  /** Takes a profile from its account, unless this session holds it. It does nothing in a game without profiles. */
  async claim(identity: string): Promise<void> {
    if (this.#isClosed) throw closing();
    if (!this.#hasProfiles) return;
    this.#expect(identity, this.#context.clock.now());
    if (this.#worldStore.heldProfile(identity)) return;
    const pending = this.#claims.get(identity);
    const claim =
      pending && !pending.isRecalled ? pending : { lease: crypto.randomUUID(), isRecalled: false };
    this.#claims.set(identity, claim);
    claim.settled ??= this.#fetch(identity, claim);
    await claim.settled;
  }

  /** Why a socket cannot be seated, if its profile is not here. The SDK joins again after `restarting`. */
  objectionTo(identity: string): "replaced" | "restarting" | undefined {
    if (this.#isClosed) return "restarting";
    if (!this.#hasProfiles || this.#worldStore.heldProfile(identity)) return undefined;
    return this.#tickets.get(identity)?.isOutdated ? "replaced" : "restarting";
  }

  /** The profile as JSON, unless this session never stored it or has handed it back. */
  peek(identity: string, lease: string): string | undefined {
    const row = this.#worldStore.profile(identity);
    return row?.lease === lease ? JSON.stringify(row.profile) : undefined;
  }

  /** As `peek`, but nothing here changes the profile afterwards. It may be asked again, and answers the same. */
  recall(identity: string, lease: string): string | undefined {
    const claim = this.#claims.get(identity);
    const row = this.#worldStore.heldProfile(identity);
    if (claim?.lease === lease) {
      claim.isRecalled = true;
      this.#dismiss(identity);
    } else if (row?.lease === lease) {
      this.#release([row]);
      this.#dismiss(identity);
    }
    return this.peek(identity, lease);
  }

  /** Hands back the profiles of players who have gone, and sends accounts a copy of the others that have changed. */
  async settle(): Promise<void> {
    const nowMs = this.#context.clock.now();
    for (const [identity, { atMs }] of this.#tickets) {
      if (Math.abs(nowMs - atMs) >= TICKET_MS) this.#tickets.delete(identity);
    }
    if (this.#isClosed || !this.#hasProfiles) return;
    this.#tryToRelease(this.#worldStore.profiles.filter(({ identity }) => !this.#isWanted(identity)));
    await this.#passOn();
  }

  /** For a session that is to be deleted, and whose run has stopped. If it throws, the session must be kept. */
  async handBackAll(): Promise<void> {
    this.#closings++;
    try {
      // A full session must still be deletable. Its accounts then get copies, and use those once it has gone.
      this.#tryToRelease(this.#worldStore.profiles);
      // A game that has dropped profiles may have dropped their binding too.
      if ((await this.#passOn()) || !this.#hasProfiles) return;
      throw new HostError(
        "unavailable",
        "A player's profile could not be handed back, so the session was kept. Try again in a moment.",
      );
    } catch (error) {
      this.#closings--;
      throw error;
    }
  }

  /** For a session that another has taken the place of. Answers that are still on their way then store nothing. */
  close(): void {
    this.#closings++;
  }

  get #isClosed(): boolean {
    return this.#closings > 0;
  }

  get #hasProfiles(): boolean {
    return this.#context.rules.game?.profile !== undefined;
  }

  async #fetch(identity: string, claim: Claim): Promise<void> {
    const { lease } = claim;
    const { sessionId } = this.#worldStore.settings;
    try {
      const json = await this.#context.accounts.claim(identity, { sessionId, lease }).catch((error) => {
        this.#logFailure(error);
        if (error instanceof HostError) throw error;
        throw new HostError("unavailable", "Your profile could not be fetched. Try again in a moment.");
      });
      if (this.#isClosed) throw closing();
      if (claim.isRecalled) return;
      const row = { identity, lease, profile: JSON.parse(json), claimedAtMs: this.#context.clock.now() };
      this.#worldStore.saveProfiles([row]);
      this.#passed.add(row);
    } finally {
      if (this.#claims.get(identity) === claim) this.#claims.delete(identity);
    }
  }

  /** The rows stay until their accounts have them, so a crash on either side loses nothing. */
  #release(rows: readonly HeldProfile[]): void {
    const held = rows.filter(({ released }) => !released);
    if (held.length === 0) return;
    this.#worldStore.saveProfiles(held.map((row) => ({ ...row, released: true })));
    for (const { identity } of held) {
      const member = this.#worldStore.memberWith(identity);
      if (member) this.#room.run?.releaseProfile(member.id);
    }
  }

  #tryToRelease(rows: readonly HeldProfile[]): void {
    try {
      this.#release(rows);
    } catch (error) {
      // The store has logged its refusal, and the profiles stay held.
      if (!(error instanceof HostError)) throw error;
    }
  }

  /** Says whether every account was reached. */
  async #passOn(): Promise<boolean> {
    const due = this.#worldStore.profiles.filter((row) => row.released || !this.#passed.has(row));
    const outcomes = await Promise.allSettled(due.map((row) => this.#pass(row)));
    const failure = outcomes.find((outcome) => outcome.status === "rejected");
    if (failure) this.#logFailure(failure.reason);
    this.failures = failure ? this.failures + 1 : 0;
    return !failure;
  }

  async #pass(row: HeldProfile): Promise<void> {
    const { identity, lease, profile, released = false } = row;
    await this.#context.accounts.save(identity, lease, JSON.stringify(profile), released);
    this.#passed.add(row);
    if (released && !this.#isClosed && this.#worldStore.profile(identity) === row) {
      this.#worldStore.dropProfile(identity);
    }
  }

  #dismiss(identity: string): void {
    const ticket = this.#tickets.get(identity);
    if (ticket) ticket.isOutdated = true;
    this.#room.seats.free(identity);
    const member = this.#worldStore.memberWith(identity);
    if (member) this.#room.dismiss(member.id, "replaced");
  }

  #expect(identity: string, atMs: number): void {
    this.#tickets.set(identity, { atMs, isOutdated: false });
  }

  #isWanted(identity: string): boolean {
    const member = this.#worldStore.memberWith(identity);
    return this.#tickets.has(identity) || (member !== undefined && this.#room.isHere(member.id));
  }

  #logFailure(error: unknown): void {
    this.#context.log("warn", "profileFailed", { error: String(error) });
  }
}

function closing(): HostError {
  return new HostError("unavailable", "The session is being deleted or restored.");
}

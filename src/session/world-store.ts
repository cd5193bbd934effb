import { HostError } from "../protocol/codes.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { EntityId } from "../sim/core/ids.ts";
import { fitKit, type Kit } from "../sim/core/inventory.ts";
import type { WorldRecord } from "../sim/core/world.ts";
import { copyRecord, isTideAlone, recordChanges } from "../sim/record.ts";
import type { Container } from "../sim/script/plain-data.ts";
import type { Context } from "./context.ts";
import type { HeldProfile, Member, Settings, StoredWorld, WorldChange } from "./stored-world.ts";
import { TokenBucket } from "./token-bucket.ts";

/** A row whose write can wait: a member's, or the one that holds the dockings. */
type Row = EntityId | "dockings";

/** What a tick has changed for its players. */
export interface Progress {
  kits: readonly { id: EntityId; kit: Kit }[];
  profiles: readonly { id: EntityId; profile: Container }[];
  /** Called only if there is something to write. */
  checkpoint(): WorldChange["checkpoint"];
}

interface Wait {
  sinceMs?: number;
  isHurried?: boolean;
}

/**
 * The stored world, in memory. A change to what someone owns is made only once the store has taken it. One
 * that costs nobody an item, such as wear or a swap of gear, is made at once and written later, so that no
 * client can run up the bill by repeating it.
 */
export class WorldStore {
  /**
   * The budget of "spare writes": those that a client can cause at no cost to itself, and so could repeat for
   * ever.
   */
  readonly spareWrites = new TokenBucket(LIMITS.spareWritesPerSec, LIMITS.spareWrites);
  readonly #context: Context;
  #settings: Settings;
  #record: WorldRecord;
  readonly #members: Map<EntityId, Member>;
  readonly #profiles: Map<string, HeldProfile>;
  /**
   * The rows that have changed in memory and not yet in the store. One that `isHurried` is written as soon as
   * `spareWrites` has a token. One with a `sinceMs` is written `unsavedSecs` after that time, token or no
   * token.
   */
  readonly #waiting = new Map<Row, Wait>();

  constructor(context: Context, { settings, members, ...record }: StoredWorld) {
    this.#context = context;
    this.#settings = settings;
    this.#record = record;
    this.#members = new Map(members.map((member) => [member.id, member]));
    this.#profiles = new Map(context.store.readProfiles().map((row) => [row.identity, row]));
  }

  get settings(): Settings {
    return this.#settings;
  }

  /** A copy, which a run may change. */
  get record(): WorldRecord {
    return copyRecord(this.#record);
  }

  get members(): Member[] {
    return [...this.#members.values()];
  }

  member(id: EntityId): Member | undefined {
    return this.#members.get(id);
  }

  memberWith(identity: string): Member | undefined {
    return this.members.find((member) => member.identity === identity);
  }

  /** Released or not. */
  get profiles(): HeldProfile[] {
    return [...this.#profiles.values()];
  }

  /** Released or not. */
  profile(identity: string): HeldProfile | undefined {
    return this.#profiles.get(identity);
  }

  heldProfile(identity: string): HeldProfile | undefined {
    const row = this.#profiles.get(identity);
    return row?.released ? undefined : row;
  }

  /** What the run may use as this player's profile. */
  profileOf(id: EntityId): Container | undefined {
    return this.#heldFor(id)?.profile;
  }

  saveProfiles(profiles: readonly HeldProfile[]): void {
    this.#write({ profiles });
  }

  dropProfile(identity: string): void {
    this.#write({ handedBack: identity });
  }

  saveSettings(change: Partial<Settings>): void {
    this.#write({ settings: { ...this.#settings, ...change } });
  }

  /** Writes a member's row, and in the same transaction deletes the one that it takes the place of. */
  saveMember(member: Member, reclaimed?: EntityId): void {
    this.#write({ members: [member], reclaimed });
  }

  /** Whether a run's record has anything that has yet to be saved. */
  isBehind(record: WorldRecord): boolean {
    return recordChanges(this.#record, record) !== undefined;
  }

  /** Writes, in one transaction, what players have gained or lost and whatever is new in a run's record. */
  saveProgress(record: WorldRecord, progress: Progress): void {
    const change = recordChanges(this.#record, record);
    const hasPlayers = progress.kits.length + progress.profiles.length > 0;
    if (!change && !hasPlayers) return;
    if (!hasPlayers && isTideAlone(this.#record, change))
      this.#wait("dockings", { sinceMs: this.#context.clock.now(), isHurried: true });
    else {
      const members = progress.kits.map(({ id, kit }) => this.#withKit(id, kit));
      const profiles = progress.profiles.map(({ id, profile }) => this.#withProfile(id, profile));
      const isWorthKeeping = this.#settings.disposable && (members.length > 0 || change?.game);
      const settings = isWorthKeeping && { settings: { ...this.#settings, disposable: undefined } };
      this.#write({ ...change, ...settings, members, profiles, checkpoint: progress.checkpoint() });
    }
    this.#record = copyRecord(record);
  }

  /**
   * Defers the write of a kit that has gained and lost no item, since a crash could then cost only wear or a
   * swap.
   */
  saveKitLater(id: EntityId, kit: Kit): void {
    this.#members.set(id, this.#withKit(id, kit));
    this.#wait(id, { sinceMs: this.#context.clock.now() });
  }

  /** The write waits for a spare token, with no deadline. A lost name costs nothing: each join brings it again. */
  rename(member: Member, name: string): Member {
    const renamed = { ...member, name };
    this.#members.set(member.id, renamed);
    this.#wait(member.id, { isHurried: true });
    return renamed;
  }

  /** If this member's row has a deferred write, it goes out with the next spare token. */
  hurry(id: EntityId): void {
    if (this.#waiting.has(id)) this.#wait(id, { isHurried: true });
  }

  /** Call on every tick, and with `all` when a run ends. */
  saveWaiting(nowMs: number, all = false): void {
    if (this.#waiting.size > 0) this.#saveDue(nowMs, all);
  }

  #saveDue(nowMs: number, all: boolean): void {
    let due: Row[] | undefined;
    for (const [row, { sinceMs, isHurried }] of this.#waiting) {
      const isOverdue =
        sinceMs !== undefined && (all || Math.abs(nowMs - sinceMs) >= LIMITS.unsavedSecs * 1000);
      if (isOverdue || (isHurried && this.spareWrites.spend(nowMs))) due = [...(due ?? []), row];
    }
    if (!due) return;
    const members = due.flatMap((row) => (row === "dockings" ? [] : (this.member(row) as Member)));
    try {
      this.#write({ members, ...(due.includes("dockings") && { dockings: this.#record.dockings }) });
    } catch (error) {
      if (!(error instanceof HostError)) throw error;
      // `writeThrough` has logged it. No item depends on these rows, so play goes on and they are tried again
      // later.
      for (const row of due) this.#waiting.set(row, { sinceMs: nowMs });
    }
  }

  #withKit(id: EntityId, kit: Kit): Member {
    return { ...(this.member(id) as Member), kit: fitKit(kit, 0) };
  }

  #heldFor(id: EntityId): HeldProfile | undefined {
    const member = this.member(id);
    return member && this.heldProfile(member.identity);
  }

  #withProfile(id: EntityId, profile: Container): HeldProfile {
    const row = this.#heldFor(id);
    if (!row) throw new Error("The run has changed a profile that the session does not hold.");
    return { ...row, profile };
  }

  /** A row that is already waiting keeps its `sinceMs`, or repeated changes would put its write off for ever. */
  #wait(row: Row, wait: Wait): void {
    this.#waiting.set(row, { ...wait, ...this.#waiting.get(row) });
  }

  #write(change: WorldChange): void {
    writeThrough(this.#context, () => this.#context.store.writeWorld(change));
    const {
      settings = this.#settings,
      members = [],
      reclaimed,
      dockings,
      profiles = [],
      handedBack,
    } = change;
    this.#settings = settings;
    for (const member of members) {
      this.#members.set(member.id, member);
      this.#waiting.delete(member.id);
    }
    if (reclaimed !== undefined) {
      this.#members.delete(reclaimed);
      this.#waiting.delete(reclaimed);
    }
    for (const row of profiles) this.#profiles.set(row.identity, row);
    if (handedBack !== undefined) this.#profiles.delete(handedBack);
    if (dockings) this.#waiting.delete("dockings");
  }
}

/** Counts a write's rows, or turns its failure into an error that is fit to show. */
export function writeThrough({ counters, log }: Context, write: () => number): void {
  try {
    counters.rowsWritten += write();
  } catch (error) {
    log("error", "saveFailed", { error: String(error) });
    throw notSaved();
  }
}

export function notSaved(): HostError {
  return new HostError("unavailable", "The world could not be saved. All that was saved before is safe.");
}

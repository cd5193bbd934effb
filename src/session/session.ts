import { worldWarnings } from "../content/world-warnings.ts";
import type { Knock, Layouts, Listing, SessionMember, Status } from "../protocol/bodies.ts";
import { type CloseReason, HostError } from "../protocol/codes.ts";
import { LIMITS } from "../protocol/limits.ts";
import { entityName } from "../sim/core/ids.ts";
import { visitsAt } from "../sim/modules/tide/visit.ts";
import { nearestPace } from "../sim/record.ts";
import { findMember, inviteWorks, ownsNothing } from "./admission.ts";
import { type Context, type Dependencies, newContext } from "./context.ts";
import { Entrance } from "./entrance.ts";
import { HeldProfiles } from "./held-profiles.ts";
import { layoutsAt } from "./layouts.ts";
import { writeReplay } from "./replay-file.ts";
import { hangUp, Room } from "./room.ts";
import type { Member, Settings, StoredWorld } from "./stored-world.ts";
import { type Access, type BackupFile, backupOf } from "./world-file.ts";
import { WorldStore, writeThrough } from "./world-store.ts";

/** How long one alarm handler waits on the loop, which keeps the object alive. */
const WATCH_MS = 10_000;
/** How long a change of access may queue for a spare write. */
const LONGEST_TURN_MS = 5000;

/** A stored world, and whoever is playing in it. Whatever it refuses, it throws as a `HostError`. */
export class Session {
  readonly room: Room;
  readonly profiles: HeldProfiles;
  readonly entrance: Entrance;
  readonly #context: Context;
  readonly #worldStore: WorldStore;

  /** The session that the store holds, if it holds one. Asking writes nothing. */
  static open(dependencies: Dependencies): Session | undefined {
    const world = dependencies.store.readWorld();
    return world && new Session(newContext(dependencies), world);
  }

  /** Stores a world, in place of any that was there. */
  static create(dependencies: Dependencies, world: StoredWorld): Session {
    const context = newContext(dependencies);
    writeThrough(context, () => context.store.replaceWorld(world));
    return new Session(context, world);
  }

  private constructor(context: Context, world: StoredWorld) {
    this.#context = context;
    this.#worldStore = new WorldStore(context, world);
    this.room = new Room(context, this.#worldStore);
    this.profiles = new HeldProfiles(context, this.#worldStore, this.room);
    this.entrance = new Entrance(context, this.#worldStore, this.room, this.profiles);
    for (const warning of this.#warnings()) context.log("warn", "contentLost", { warning });
  }

  get settings(): Settings {
    return this.#worldStore.settings;
  }

  /** When `expire` has something to do, unless somebody plays before then. */
  get expiresAtMs(): number | undefined {
    if (this.#worldStore.members.length === 0)
      return this.settings.storedAtMs + LIMITS.unjoinedHours * 3_600_000;
    const playedAtMs =
      this.room.journal.writtenAtMs ?? (this.#isDisposable ? this.settings.storedAtMs : undefined);
    return playedAtMs === undefined ? undefined : playedAtMs + this.#context.journalMs;
  }

  /**
   * Deletes the journal if it has expired. Returns true if the whole world has, which the caller must then
   * delete.
   */
  expire(): boolean {
    const nowMs = this.#context.clock.now();
    const isWanted = this.room.run || this.room.seats.holders(nowMs).length > 0;
    if (isWanted || nowMs < (this.expiresAtMs ?? Number.POSITIVE_INFINITY)) return false;
    if (this.#worldStore.members.length === 0 || this.#isDisposable) return true;
    this.room.journal.clear();
    return false;
  }

  /** Ends play for good, and hands every profile back. If it throws, the session must not be deleted. */
  async close(): Promise<void> {
    const sockets = this.room.halt();
    let reason: CloseReason = "restarting";
    try {
      await this.profiles.handBackAll();
      reason = "deleted";
    } finally {
      for (const socket of sockets) hangUp(socket, reason);
    }
  }

  /** The alarm's handler. It waits while the loop runs, because a handler in progress keeps the object alive. */
  async watch(): Promise<void> {
    this.#context.counters.alarms++;
    if (this.room.run) await Promise.race([this.room.loop, this.#context.clock.sleep(WATCH_MS)]);
    await this.profiles.settle();
  }

  status(): Status {
    const { rules, clock, counters } = this.#context;
    const { record, settings } = this.#worldStore;
    const { run, seats } = this.room;
    const seated = seats.holders(clock.now());
    return {
      running: run !== undefined,
      tick: run?.world.tick ?? 0,
      maxPlayers: settings.maxPlayers,
      players: this.#worldStore.members
        .filter(({ id }) => seated.includes(id))
        .map(({ id, name }) => ({
          id: entityName(id),
          name,
          connected: run?.replicator.connections.has(id) ?? false,
        })),
      knownLands: record.knownLands,
      knownRecipes: record.knownRecipes,
      lands: visitsAt(rules.tide, record, clock.now()),
      locked: settings.locked,
      inviteRequired: settings.invite !== null,
      public: settings.public,
      warnings: this.#warnings(),
      counters,
    };
  }

  layout(): Layouts {
    return layoutsAt(this.#context.rules, this.#worldStore.record, this.#context.clock.now());
  }

  listing(): Listing {
    const { sessionId, maxPlayers, locked, invite, public: isPublic } = this.settings;
    return {
      sessionId,
      public: isPublic,
      open: isPublic && !locked && invite === null && this.entrance.findPlace() !== undefined,
      players: this.room.seats.holders(this.#context.clock.now()).length,
      maxPlayers,
      pace: nearestPace(this.#context.rules, this.#worldStore.record.pace),
    };
  }

  /** Everyone who has played here, first comer first. */
  members(): SessionMember[] {
    return this.#worldStore.members.sort((a, b) => a.id - b.id).map((member) => this.#describe(member));
  }

  /** Says who these keys are here, and whether a lock or this invite code would stop them. It takes no seat. */
  knock(keys: string[], invite: string | undefined): Knock {
    const members = keys.map((key) => findMember(this.#worldStore, { key }));
    return {
      players: members.map((member) => (member ? this.#describe(member) : null)),
      createdAtMs: this.#worldStore.record.createdAtMs,
      locked: this.settings.locked,
      inviteWorks: inviteWorks(this.settings, invite),
    };
  }

  /** Resolves when this change may be made. An owner who makes many in a row is slowed down, and then refused. */
  async awaitTurn(change: Partial<Access>): Promise<void> {
    if (this.#wouldChange(change)) await this.#spareWrite();
  }

  /**
   * As `awaitTurn`, for a readmission. A removal needs no such limit: it cannot be repeated without a
   * readmission.
   */
  async awaitTurnToReadmit(playerId: string): Promise<void> {
    if (this.#memberCalled(playerId).removed) await this.#spareWrite();
  }

  changeAccess(change: Partial<Access>): Settings {
    if (this.#wouldChange(change)) this.#worldStore.saveSettings(change);
    return this.settings;
  }

  /** Their bag stays in the world, and so in its exports. */
  remove(playerId: string): void {
    const member = this.#memberCalled(playerId);
    if (!member.removed) this.#worldStore.saveMember({ ...member, removed: true });
    this.room.dismiss(member.id, "removed");
  }

  /** Undoes a removal. */
  readmit(playerId: string): void {
    const member = this.#memberCalled(playerId);
    if (member.removed) this.#worldStore.saveMember({ ...member, removed: false });
  }

  /** It writes nothing, so a world whose storage is full can still be exported. */
  backup(): BackupFile {
    return backupOf(this.#worldStore);
  }

  /** The text of a replay file, in pieces, each of which is read from the store only when it is asked for. */
  replay(): Iterable<string> {
    return writeReplay(this.#context, this.room.journal.segments());
  }

  /** Whether the world expires with its journal. One that has been given an owner's token never does. */
  get #isDisposable(): boolean {
    const { settings, members, record } = this.#worldStore;
    if (!settings.disposable || settings.ownerTokenHash !== null) return false;
    // Do not trust the flag alone. Tidehost 0.1.0 sets it and never clears it, and may have run this world in a
    // deploy.
    return members.every(ownsNothing) && record.game === undefined;
  }

  #memberCalled(playerId: string): Member {
    const member = this.#worldStore.members.find(({ id }) => entityName(id) === playerId);
    if (!member) throw new HostError("notFound", "This session has no such player.");
    return member;
  }

  #describe({ id, name, removed }: Member): SessionMember {
    return {
      id: entityName(id),
      name,
      connected: this.room.run?.replicator.connections.has(id) ?? false,
      removed,
    };
  }

  async #spareWrite(): Promise<void> {
    const { clock } = this.#context;
    const waitMs = this.#worldStore.spareWrites.reserve(clock.now(), LONGEST_TURN_MS);
    if (waitMs === undefined) {
      throw new HostError(
        "rateLimited",
        "This session's access is being changed too often. Wait a few seconds.",
      );
    }
    if (waitMs > 0) await clock.sleep(waitMs);
  }

  #wouldChange(change: Partial<Access>): boolean {
    return Object.entries(change).some(([key, value]) => this.settings[key as keyof Access] !== value);
  }

  #warnings(): string[] {
    const kits = this.#worldStore.members.map(({ kit }) => kit);
    return worldWarnings(this.#context.rules, this.#worldStore.record, kits);
  }
}

import { HostError } from "../protocol/codes.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { EntityId } from "../sim/core/ids.ts";
import {
  checkEntry,
  enrol,
  findMember,
  findPlace,
  identityOf,
  isRemoved,
  type Place,
  updateMember,
  type Visitor,
} from "./admission.ts";
import type { Wire } from "./client-channel.ts";
import type { Context } from "./context.ts";
import type { HeldProfiles } from "./held-profiles.ts";
import type { Socket } from "./ports.ts";
import { hangUp, type Room, type SocketListener } from "./room.ts";
import type { Member } from "./stored-world.ts";
import { TokenBucket } from "./token-bucket.ts";
import type { WorldStore } from "./world-store.ts";

/** The way into a session: a visitor is approved, has their profile fetched, and is seated when their socket comes. */
export class Entrance {
  readonly #context: Context;
  readonly #worldStore: WorldStore;
  readonly #room: Room;
  readonly #profiles: HeldProfiles;
  /**
   * Limits newcomers to a full world, and to a game with profiles. A key costs nothing to make, and each that takes
   * a guest's row, or whose profile is fetched, costs writes.
   */
  readonly #reclaims = new TokenBucket(LIMITS.reclaimsPerSec, LIMITS.reclaims);

  constructor(context: Context, worldStore: WorldStore, room: Room, profiles: HeldProfiles) {
    this.#context = context;
    this.#worldStore = worldStore;
    this.#room = room;
    this.#profiles = profiles;
  }

  /** Approves a visitor, and keeps a seat for as long as their ticket lasts. */
  admit(visitor: Visitor, invite: string | undefined): void {
    const member = findMember(this.#worldStore, visitor);
    const nowMs = this.#context.clock.now();
    checkEntry(this.#worldStore, { ...visitor, invite });
    const place: Place | undefined = member ?? this.findPlace();
    if (!place) {
      const cause = `This world has had its ${LIMITS.playersEver} players, and takes no more.`;
      throw new HostError("sessionFull", cause);
    }
    if (!this.#hasSeatFor(visitor, member)) {
      throw new HostError(
        "sessionFull",
        `All ${this.#worldStore.settings.maxPlayers} seats of this session are taken.`,
      );
    }
    if (this.#room.isResting) throw new HostError("unavailable", "The session is recovering from a fault.");
    const fetchesProfile = !member && this.#context.rules.game?.profile !== undefined;
    if ((place.reclaimed !== undefined || fetchesProfile) && !this.#reclaims.spend(nowMs)) {
      throw new HostError("rateLimited", "Too many newcomers have come to this world. Wait a few seconds.");
    }
    this.#room.seats.reserve(
      member?.id ?? identityOf(visitor),
      nowMs + LIMITS.ticketSecs * 1000,
      visitor.joinId,
    );
  }

  /** Call after `admit`, so that a join which is refused takes the profile from nobody. */
  async fetchProfile(visitor: Visitor): Promise<void> {
    try {
      await this.#profiles.claim(identityOf(visitor));
    } catch (error) {
      const holder = findMember(this.#worldStore, visitor)?.id ?? identityOf(visitor);
      this.#room.seats.release(holder, visitor.joinId);
      throw error;
    }
  }

  /** Frees what one join holds, and leaves any other join of that player alone. */
  leave(visitor: Visitor): void {
    this.#room.leave(visitor, findMember(this.#worldStore, visitor)?.id);
  }

  /** Seats an approved visitor, or closes their socket: much can change while a ticket is good. */
  connect(visitor: Visitor, socket: Socket, wire: Wire): SocketListener | undefined {
    const known = findMember(this.#worldStore, visitor);
    const place = known ?? this.findPlace();
    const objection = this.#profiles.objectionTo(identityOf(visitor));
    if (isRemoved(this.#worldStore, visitor)) hangUp(socket, "removed");
    else if (this.#room.isOutdated(visitor, known?.id)) this.#room.turnAway(visitor, known?.id, socket);
    else if (objection) hangUp(socket, objection);
    else if (!place || !this.#hasSeatFor(visitor, known)) hangUp(socket, "sessionFull");
    else if (this.#room.isResting) hangUp(socket, "restarting");
    else {
      try {
        this.#room.seats.free(identityOf(visitor));
        // Check again, or a ticket that was fetched before a lock or a new invite code would get past it.
        checkEntry(this.#worldStore, visitor);
        const member = known ? this.#update(visitor, known) : this.#enrol(visitor, place);
        return this.#room.seat(member, socket, wire, visitor.joinId);
      } catch (error) {
        if (!(error instanceof HostError)) throw error;
        // A browser shows nothing of a refused upgrade, so the socket carries the reason.
        socket.send(JSON.stringify({ type: "error", code: error.code, message: error.message }));
        hangUp(socket, "restarting");
      }
    }
    return undefined;
  }

  findPlace(): Place | undefined {
    return findPlace(this.#worldStore, (id) => this.#room.isHere(id));
  }

  #enrol(visitor: Visitor, place: Place): Member {
    const member = enrol(this.#worldStore, visitor, place);
    if (place.reclaimed === undefined) return member;
    this.#dropProfileOf(place.reclaimed);
    this.#room.run?.command({ type: "forget", player: place.reclaimed });
    return member;
  }

  #update(visitor: Visitor, known: Member): Member {
    const member = updateMember(this.#worldStore, visitor, known);
    // An account takes over its key's player, but the guest's profile stays with the key.
    if (member.identity !== known.identity) this.#dropProfileOf(known.id);
    return member;
  }

  /** Takes it out of the run only. Its row is handed back as any other is, once nobody wants it. */
  #dropProfileOf(player: EntityId): void {
    if (this.#context.rules.game?.profile) this.#room.run?.releaseProfile(player);
  }

  #hasSeatFor(visitor: Visitor, member: Member | undefined): boolean {
    const holder = member?.id ?? identityOf(visitor);
    return this.#room.seats.hasOneFor(
      holder,
      this.#worldStore.settings.maxPlayers,
      this.#context.clock.now(),
    );
  }
}

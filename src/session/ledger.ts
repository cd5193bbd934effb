import type { LocationHint } from "../protocol/bodies.ts";
import { HostError } from "../protocol/codes.ts";
import type { ActorId } from "../sim/ids.ts";
import { fitKit, type Kit } from "../sim/items/kit.ts";
import { copyRecord, recordChanges, type WorldRecord } from "../sim/record.ts";
import type { Context } from "./context.ts";

/** All that a session keeps for ever. */
export interface StoredWorld extends WorldRecord {
  settings: Settings;
  members: readonly Member[];
}

export interface Settings {
  sessionId: string;
  maxPlayers: number;
  /** When this session was made. An imported world is older. */
  storedAtMs: number;
  /** `null` for a session that quick join started, until the operator issues a token. */
  ownerTokenHash: string | null;
  locked: boolean;
  invite: string | null;
  public: boolean;
  /** Kept, so that a restore puts the session back near its players. */
  locationHint?: LocationHint;
}

/** Someone who has played in this world. */
export interface Member {
  id: ActorId;
  /** A hash of their key, or of their account's id. */
  identity: string;
  name: string;
  removed: boolean;
  kit: Kit;
}

/** The stored world, in memory. It changes only once the store has taken the change. */
export class Ledger {
  readonly #context: Context;
  #settings: Settings;
  #record: WorldRecord;
  readonly #members: Map<ActorId, Member>;

  constructor(context: Context, { settings, members, ...record }: StoredWorld) {
    this.#context = context;
    this.#settings = settings;
    this.#record = record;
    this.#members = new Map(members.map((member) => [member.id, member]));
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

  member(id: ActorId): Member | undefined {
    return this.#members.get(id);
  }

  saveSettings(change: Partial<Settings>): void {
    const settings = { ...this.#settings, ...change };
    this.#write({ settings });
    this.#settings = settings;
  }

  saveMember(member: Member): void {
    this.#write({ members: [member] });
    this.#members.set(member.id, member);
  }

  /** Writes, in one transaction, these kits and whatever is new in a run's record. */
  savePlay(record: WorldRecord, owners: readonly { id: ActorId; kit: Kit }[]): void {
    const change = recordChanges(this.#record, record);
    if (!change && owners.length === 0) return;
    const members = owners.map(({ id, kit }) => ({ ...(this.member(id) as Member), kit: fitKit(kit, 0) }));
    this.#write({ ...change, members });
    this.#record = copyRecord(record);
    for (const member of members) this.#members.set(member.id, member);
  }

  #write(change: Partial<StoredWorld>): void {
    writeThrough(this.#context, () => this.#context.store.writeWorld(change));
  }
}

/** Counts a write's rows, or turns its failure into an error that is fit to show. */
export function writeThrough({ counters, log }: Context, write: () => number): void {
  try {
    counters.rowsWritten += write();
  } catch (error) {
    log("error", "saveFailed", { error: String(error) });
    throw new HostError("unavailable", "The world could not be saved. All that was saved before is safe.");
  }
}

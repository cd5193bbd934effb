// A tick's events, quantised once, each with the groups of viewers that are told of it.

import type { SimEvent } from "../sim/core/events.ts";
import { type EntityId, isPlayerId, NOBODY } from "../sim/core/ids.ts";
import { holds, itemAt, newPool, type Pool, take } from "../sim/core/pool.ts";
import type { World } from "../sim/core/world.ts";
import { CUSTOM_EVENT } from "../sim/script/custom-event.ts";
import type { Groups, PackedTable } from "./packed-table.ts";
import type { Schema, Values, WireEvent } from "./replica.ts";
import { choiceIn, type FieldSpec, toSteps } from "./values.ts";
import type { GroupSet } from "./visibility.ts";

export interface PackedEvent extends WireEvent {
  seenBy: GroupSet;
  /** The one player that it is for, or `NOBODY`. */
  to: EntityId;
}

/** An event is about the first of these fields that it has. With none, it is about the whole world. */
const SUBJECTS = ["victim", "enemy", "player", "subject", "door"];

interface Kind {
  type: number;
  fields: readonly FieldSpec[];
  /** The place of the field that it is about, or -1. */
  subject: number;
}

const newEvent = (): PackedEvent => ({ type: 0, values: [], seenBy: 0, to: NOBODY });

export class PackedEvents {
  readonly packed: Pool<PackedEvent> = newPool();
  /** By name. An event that is not here stays on the host. */
  readonly #kinds = new Map<string, Kind>();
  /** The tables that have subjects other than players. One that came and went within a tick is in none, and nobody saw it. */
  readonly #enemies: PackedTable;
  readonly #pets: PackedTable;
  readonly #objects: PackedTable;

  constructor({ events, tables: specs }: Schema, tables: readonly PackedTable[]) {
    events.forEach(({ name, fields }, type) => {
      const places = SUBJECTS.map((subject) => fields.findIndex((field) => field.name === subject));
      const kind = { type, fields, subject: places.find((place) => place >= 0) ?? -1 };
      this.#kinds.set(name, kind);
      if (name === CUSTOM_EVENT) this.#kinds.set("gameTold", kind);
    });
    const named = (name: string): PackedTable =>
      tables[specs.findIndex((spec) => spec.name === name)] as PackedTable;
    this.#enemies = named("enemies");
    this.#pets = named("pets");
    this.#objects = named("objects");
  }

  /** Call it once the tables have been captured. The next call reuses the records. */
  capture({ events }: World, viewers: Groups): Pool<PackedEvent> {
    this.packed.count = 0;
    for (let i = 0; i < events.count; i++) {
      const event = itemAt(events, i);
      const kind = this.#kinds.get(event.event);
      if (!kind) continue;
      const packed = take(this.packed, newEvent);
      packed.type = kind.type;
      packed.to = event.event === "gameTold" ? event.player : NOBODY;
      packValues(packed.values, kind, event);
      packed.seenBy = viewers.visibility === "world" ? viewers.all : this.#witnessesOf(packed, kind, viewers);
    }
    return this.packed;
  }

  /** Those who see its subject, and any player whom it names, such as one whose shot has hit out of their sight. */
  #witnessesOf({ values, to }: PackedEvent, { fields, subject }: Kind, viewers: Groups): GroupSet {
    if (to !== NOBODY) return groupWith(viewers, to);
    if (subject < 0) return viewers.all;
    const key = values[subject] as EntityId | string;
    if (typeof key === "string") return this.#objects.witnessesOf(key) ?? 0;
    if (isPlayerId(key)) return viewers.all;
    let witnesses = this.#enemies.witnessesOf(key) ?? this.#pets.witnessesOf(key) ?? 0;
    for (let index = 0; index < fields.length; index++)
      if (fields[index]?.kind === "actor") witnesses |= groupWith(viewers, values[index] as EntityId);
    return witnesses;
  }
}

function packValues(values: Values, { fields }: Kind, event: SimEvent): void {
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index] as FieldSpec;
    const raw = (event as Record<string, unknown>)[field.name];
    if (field.kind === "units") values[index] = toSteps(raw as number);
    else if (field.kind === "enum") values[index] = choiceIn(field, raw as string);
    else values[index] = field.kind === "flag" ? Number(raw === true) : raw;
  }
}

function groupWith({ groups }: Groups, player: EntityId): GroupSet {
  for (const { players, bit } of groups) if (holds(players, player)) return bit;
  return 0;
}

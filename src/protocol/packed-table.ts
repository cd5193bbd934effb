// One table as the host keeps it. Each source that anyone sees is packed once a tick into a row of quantised values,
// and each group of viewers has a list of those rows. Rows and lists are reused, so a tick makes no garbage.

import type { EntityId } from "../sim/core/ids.ts";
import { add, itemAt, newPool, type Pool } from "../sim/core/pool.ts";
import type { World } from "../sim/core/world.ts";
import type { Frame, TableChange } from "./frame.ts";
import type { PackableRow } from "./packing.ts";
import { blankValue, type TableSpec } from "./replica.ts";
import type { Table } from "./tables.ts";
import type { GroupSet, Viewers, Viewpoint } from "./visibility.ts";

export interface ViewerGroup extends Viewpoint {
  readonly players: Pool<EntityId>;
  readonly frame: Frame;
}

export interface Groups extends Viewers<ViewerGroup> {
  /** Those that have yet to be given any row. A bit may have been another group's. */
  newcomers: GroupSet;
}

export type Key = ReturnType<Table["key"]>;

interface PackedRow extends PackableRow {
  key: Key;
  source: unknown;
  isSourceNew: boolean;
  /** Its place among the table's sources, and the last `listing` that had it. */
  place: number;
  listing: number;
  /** The tick after which it was last packed. */
  packedTick: number;
  seenBy: GroupSet;
  /** As of the frame before. */
  wasSeenBy: GroupSet;
}

const UNPACKED = -1;

export class PackedTable {
  readonly #table: Table;
  readonly #spec: TableSpec;
  /** Its place in the schema. */
  readonly #index: number;
  readonly #byKey = new Map<Key, PackedRow>();
  /** In the order of their sources. */
  #rows: Pool<PackedRow> = newPool();
  #previousRows: Pool<PackedRow> = newPool();
  /** Those whose sources have just gone. They are kept for a frame, since its events may be about them. */
  readonly #gone: Pool<PackedRow> = newPool();
  readonly #spare: PackedRow[] = [];
  readonly #sources: Pool<unknown> = newPool();
  readonly #comingIntoView: Pool<PackedRow> = newPool();
  #listing = 0;
  #version: number | undefined;
  #world: World | undefined;

  constructor(table: Table, spec: TableSpec, index: number) {
    this.#spec = spec;
    // Each gets every key, in one order, so that V8 sees one shape here.
    const { list, key, pack, seenBy, version, isStill } = table;
    this.#table = { list, key, pack, seenBy, version, isStill };
    this.#index = index;
  }

  /** The groups that see a row or have just lost it, or `undefined` if there is no such row. */
  witnessesOf(key: Key): GroupSet | undefined {
    const row = this.#byKey.get(key);
    return row && row.seenBy | row.wasSeenBy;
  }

  /** The rows that a group has, in its order. */
  keysSeenBy({ frame }: ViewerGroup): Key[] {
    return (frame.tables[this.#index] as TableChange).rows.map((row) => (row as PackedRow).key);
  }

  /** Gives a group that has no rows those of these that still exist. The next `capture` packs them. */
  restoreSeen(world: World, { bit, frame }: ViewerGroup, keys: readonly Key[]): void {
    if (world !== this.#world) this.#distrust(world);
    this.#list(world);
    for (const key of keys) {
      const row = this.#byKey.get(key);
      if (!row) continue;
      row.seenBy |= bit;
      (frame.tables[this.#index] as TableChange).rows.push(row);
    }
  }

  /** Brings this table of each group's frame up to date. Returns the groups for which it has changed. */
  capture(world: World, viewers: Groups): GroupSet {
    const table = this.#table;
    const { hotFields } = this.#spec;
    this.#forgetGone();
    if (world !== this.#world) this.#distrust(world);
    const version = table.version?.(world);
    const isListed = version !== undefined && version === this.#version;
    this.#version = version;
    if (!isListed) this.#list(world);

    let changed = 0;
    let gained = 0;
    let lost = 0;
    this.#comingIntoView.count = 0;
    const isCulled = table.seenBy !== undefined && viewers.visibility !== "world";
    const isAsItWas = isListed && viewers.newcomers === 0 && typeof viewers.visibility !== "number";
    for (let i = 0; i < this.#rows.count && !isAsItWas; i++) {
      const row = itemAt(this.#rows, i);
      const saw = row.seenBy & ~viewers.newcomers;
      const see = isCulled ? (table.seenBy?.(row.source, viewers, saw, world) as GroupSet) : viewers.all;
      row.wasSeenBy = saw;
      row.seenBy = see;
      settle(row, hotFields);
      // While its version stands, a row that was being sent is as it was.
      if (see !== 0 && !(isListed && saw !== 0)) pack(table, row, world);
      if (row.changedFields > 0) changed |= saw & see;
      if ((see & ~saw) !== 0) add(this.#comingIntoView, row);
      gained |= see & ~saw;
      lost |= saw & ~see;
    }
    for (let i = 0; i < this.#gone.count; i++) lost |= itemAt(this.#gone, i).wasSeenBy;

    for (const { bit, frame } of viewers.groups) {
      const change = frame.tables[this.#index] as TableChange;
      change.removed.count = 0;
      if (lost & bit) removeUnseen(change, bit);
      change.kept = change.rows.length;
      if (gained & bit) addNewlySeen(change, bit, this.#comingIntoView);
      change.isChanged = (changed & bit) !== 0 || change.removed.count > 0 || (gained & bit) !== 0;
      if (change.isChanged) changed |= bit;
    }
    return changed;
  }

  /** Gives each source its row. */
  #list(world: World): void {
    const sources = this.#sources;
    const previous = this.#rows;
    const rows = this.#previousRows;
    const listing = ++this.#listing;
    sources.count = 0;
    rows.count = 0;
    this.#table.list(world, sources);
    let next = 0;
    let matched = 0;
    for (let place = 0; place < sources.count; place++) {
      const source = itemAt(sources, place);
      const key = this.#table.key(source);
      // Sources nearly always come in the order that they did before, and then there is nothing to look up.
      let row = next < previous.count ? itemAt(previous, next) : undefined;
      if (row?.key !== key) row = this.#byKey.get(key);
      if (row) {
        next = row.place + 1;
        matched++;
      } else {
        row = this.#newRow(key);
      }
      // One pet may take another's place, under the same id.
      if (row.source !== source) {
        row.source = source;
        row.isSourceNew = true;
      }
      row.place = place;
      row.listing = listing;
      add(rows, row);
    }
    for (let i = 0; i < previous.count && matched < previous.count; i++)
      if (itemAt(previous, i).listing !== listing) this.#retire(itemAt(previous, i));
    this.#rows = rows;
    this.#previousRows = previous;
  }

  #newRow(key: Key): PackedRow {
    const row = this.#spare.pop() ?? blankRow(this.#spec);
    row.key = key;
    row.packedTick = UNPACKED;
    this.#byKey.set(key, row);
    return row;
  }

  #retire(row: PackedRow): void {
    row.wasSeenBy = row.seenBy;
    row.seenBy = 0;
    row.source = undefined;
    add(this.#gone, row);
  }

  #forgetGone(): void {
    for (; this.#gone.count > 0; this.#gone.count--) {
      const row = itemAt(this.#gone, this.#gone.count - 1);
      if (this.#byKey.get(row.key) === row) this.#byKey.delete(row.key);
      this.#spare.push(row);
    }
  }

  /** Nothing that was packed from one world holds for another, such as one that was restored. */
  #distrust(world: World): void {
    this.#world = world;
    this.#version = undefined;
    for (let i = 0; i < this.#rows.count; i++) itemAt(this.#rows, i).packedTick = UNPACKED;
    if (!this.#spec.immutable) return;
    // Such a row cannot be corrected, so it is replaced.
    for (let i = 0; i < this.#rows.count; i++) this.#retire(itemAt(this.#rows, i));
    this.#rows.count = 0;
    this.#byKey.clear();
  }
}

/** A group's rows keep their order. */
function removeUnseen({ rows, removed }: TableChange, bit: GroupSet): void {
  for (let place = 0; place < rows.length; place++) {
    const row = rows[place] as PackedRow;
    if (row.seenBy & bit) rows[place - removed.count] = row;
    else add(removed, place);
  }
  for (let i = 0; i < removed.count; i++) rows.pop();
}

function addNewlySeen({ rows }: TableChange, bit: GroupSet, candidates: Pool<PackedRow>): void {
  for (let i = 0; i < candidates.count; i++) {
    const row = itemAt(candidates, i);
    if (row.seenBy & ~row.wasSeenBy & bit) rows.push(row);
  }
}

function blankRow({ fields }: TableSpec): PackedRow {
  return {
    fields,
    values: fields.map(blankValue),
    before: fields.map(blankValue),
    changedFields: 0,
    movedX: 0,
    movedY: 0,
    turned: 0,
    shown: undefined,
    staleFields: 0,
    key: 0,
    source: undefined,
    isSourceNew: true,
    place: 0,
    listing: 0,
    packedTick: UNPACKED,
    seenBy: 0,
    wasSeenBy: 0,
  };
}

/** Its last change has been sent. */
function settle(row: PackedRow, hotFields: number): void {
  for (let index = hotFields; index < row.changedFields; index++) row.before[index] = row.values[index];
  row.changedFields = 0;
}

function pack(table: Table, row: PackedRow, world: World): void {
  if (row.packedTick !== UNPACKED && table.isStill?.(row.source, row.packedTick)) return;
  table.pack(row, row.source, world, row.isSourceNew);
  row.packedTick = world.tick;
  row.isSourceNew = false;
  if (row.changedFields > row.staleFields) row.staleFields = row.changedFields;
}

const copy = (value) => JSON.parse(JSON.stringify(value));

/** A store that outlives crashes, as the object's SQLite does. */
export class Disk {
  world;
  journal = new Map();
  profiles = new Map();
  /** A write of the journal is refused if one of its rows holds more. */
  rowBytes = 1_000_000;
  /** The journal's writes that a crash may still undo, oldest first. */
  #unconfirmed = [];

  readWorld() {
    return this.world && copy(this.world);
  }

  replaceWorld(world) {
    this.world = copy(world);
    this.clearJournal();
    return 1;
  }

  readProfiles() {
    return copy([...this.profiles.values()]);
  }

  writeWorld({ game, reclaimed, profiles = [], handedBack, checkpoint = {}, ...change }) {
    this.#checkSizes(checkpoint);
    for (const [key, row] of Object.entries(checkpoint)) this.journal.set(key, row);
    for (const row of profiles) this.profiles.set(row.identity, copy(row));
    const others =
      profiles.length + Object.keys(checkpoint).length + Number(this.profiles.delete(handedBack));
    const { members = [], knownLands = [], knownRecipes = [], ...facts } = copy(change);
    const { world } = this;
    const kept = world.members.filter(({ id }) => id !== reclaimed);
    this.world = {
      ...world,
      ...facts,
      ...(game && { game: copy({ ...world.game, ...game }) }),
      knownLands: [...new Set([...world.knownLands, ...knownLands])],
      knownRecipes: [...new Set([...world.knownRecipes, ...knownRecipes])],
      members: [...new Map([...kept, ...members].map((member) => [member.id, member])).values()],
    };
    // Writes become durable in order.
    this.#unconfirmed = [];
    const rows = [...Object.keys({ ...facts, ...game }), ...members, ...knownLands, ...knownRecipes];
    return rows.length + others + world.members.length - kept.length;
  }

  readJournal(key) {
    return structuredClone(this.journal.get(key));
  }

  #checkSizes(rows) {
    if (Object.values(rows).some((row) => (row.bytes ?? row).length > this.rowBytes)) {
      throw new Error("SQLITE_TOOBIG: string or blob too big");
    }
  }

  writeJournal(rows) {
    this.#checkSizes(rows);
    this.#unconfirmed.push(Object.keys(rows).map((key) => [key, this.journal.get(key)]));
    for (const [key, row] of Object.entries(rows)) this.journal.set(key, row);
  }

  clearJournal() {
    const { size } = this.journal;
    this.journal.clear();
    this.#unconfirmed = [];
    return size;
  }

  /** Undoes up to `count` of the newest journal writes. */
  lose(count) {
    for (const [key, before] of this.#unconfirmed.splice(0).reverse().slice(0, count).flat()) {
      if (before) this.journal.set(key, before);
      else this.journal.delete(key);
    }
  }

  /** The first row of the newest segment. */
  get newestRow() {
    return this.journal.get(`${this.journal.get("newest")?.slot}`);
  }
}

/** Edits the text of a segment that fits in one row. */
export function damage(row, from, to) {
  const text = Buffer.from(row.bytes).toString();
  const at = text.lastIndexOf(from);
  if (at < 0) throw new Error(`The segment holds no ${from}`);
  row.bytes = new TextEncoder().encode(text.slice(0, at) + to + text.slice(at + from.length));
}

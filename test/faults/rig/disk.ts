const copy = (value) => JSON.parse(JSON.stringify(value));

/** A store that outlives crashes, as the object's SQLite does. */
export class Disk {
  world;
  journal = new Map();
  /** The journal's writes that a crash may still undo, oldest first. */
  #unconfirmed = [];

  readWorld() {
    return this.world && copy(this.world);
  }

  replaceWorld(world) {
    this.world = copy(world);
    this.journal.clear();
    return 1;
  }

  writeWorld(change) {
    const { members = [], knownLands = [], knownRecipes = [], ...facts } = copy(change);
    const { world } = this;
    this.world = {
      ...world,
      ...facts,
      knownLands: [...new Set([...world.knownLands, ...knownLands])],
      knownRecipes: [...new Set([...world.knownRecipes, ...knownRecipes])],
      members: [...new Map([...world.members, ...members].map((member) => [member.id, member])).values()],
    };
    // Writes become durable in order.
    this.#unconfirmed = [];
    return Object.keys(facts).length + members.length;
  }

  readJournal() {
    return structuredClone([...this.journal.values()]);
  }

  writeJournal(slot, chapter) {
    this.#unconfirmed.push({ slot, before: this.journal.get(slot) });
    this.journal.set(slot, { ...chapter });
  }

  /** Undoes up to `count` of the newest journal writes. */
  lose(count) {
    for (const { slot, before } of this.#unconfirmed.splice(0).reverse().slice(0, count)) {
      if (before) this.journal.set(slot, before);
      else this.journal.delete(slot);
    }
  }

  get newestChapter() {
    return [...this.journal.values()].sort((a, b) => a.number - b.number).at(-1);
  }
}

import type { Chapter } from "../session/journal.ts";
import type { Member, StoredWorld } from "../session/ledger.ts";
import type { Store } from "../session/ports.ts";

/** A world's schema version is how many of these it has had. Add to the end, and never change one. */
const MIGRATIONS = [
  `CREATE TABLE facts (name TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;
   CREATE TABLE known_lands (id TEXT NOT NULL UNIQUE);
   CREATE TABLE known_recipes (id TEXT NOT NULL UNIQUE);
   CREATE TABLE players (id INTEGER PRIMARY KEY, json TEXT NOT NULL);`,
];

const JOURNAL = "journal:";

/** A session's store, on its object's SQLite. An id that was never created gets no table. */
export class SqlStore implements Store {
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  readWorld(): StoredWorld | undefined {
    if (this.#version() === 0) return undefined;
    this.#storage.transactionSync(() => this.#migrate());
    const facts = this.#storage.sql.exec<{ name: string; json: string }>(
      "SELECT name, json FROM facts WHERE name != 'schemaVersion'",
    );
    return {
      ...Object.fromEntries(facts.toArray().map(({ name, json }) => [name, JSON.parse(json)])),
      knownLands: this.#column("SELECT id FROM known_lands ORDER BY rowid"),
      knownRecipes: this.#column("SELECT id FROM known_recipes ORDER BY rowid"),
      members: this.#column("SELECT json FROM players ORDER BY id").map((json): Member => JSON.parse(json)),
    } as unknown as StoredWorld;
  }

  writeWorld(change: Partial<StoredWorld>): number {
    return this.#storage.transactionSync(() => this.#merge(change));
  }

  replaceWorld(world: StoredWorld): number {
    const { sql, kv } = this.#storage;
    return this.#storage.transactionSync(() => {
      this.#migrate();
      sql.exec(`DELETE FROM facts WHERE name != 'schemaVersion';
        DELETE FROM known_lands; DELETE FROM known_recipes; DELETE FROM players;`);
      for (const [key] of [...kv.list({ prefix: JOURNAL })]) kv.delete(key);
      return this.#merge(world);
    });
  }

  readJournal(): unknown[] {
    return Array.from(this.#storage.kv.list({ prefix: JOURNAL }), ([, chapter]) => chapter);
  }

  writeJournal(slot: number, chapter: Chapter, onFailure: (error: unknown) => void): void {
    // Only the async `put` can leave frames free to go before the write is durable.
    this.#storage.put(`${JOURNAL}${slot}`, chapter, { allowUnconfirmed: true }).catch(onFailure);
  }

  #merge({ knownLands = [], knownRecipes = [], members = [], ...facts }: Partial<StoredWorld>): number {
    let rows = 0;
    const write = (statement: string, ...values: unknown[]): void => {
      rows += this.#storage.sql.exec(statement, ...values).rowsWritten;
    };
    for (const [name, value] of Object.entries(facts)) {
      write("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, JSON.stringify(value));
    }
    for (const id of knownLands) write("INSERT OR IGNORE INTO known_lands VALUES (?)", id);
    for (const id of knownRecipes) write("INSERT OR IGNORE INTO known_recipes VALUES (?)", id);
    for (const member of members) {
      write("INSERT OR REPLACE INTO players VALUES (?, ?)", member.id, JSON.stringify(member));
    }
    return rows;
  }

  #migrate(): void {
    const version = this.#version();
    if (version > MIGRATIONS.length) {
      throw new Error(`The world has schema version ${version}, from a newer Tidehost than this one.`);
    }
    if (version === MIGRATIONS.length) return;
    for (const migration of MIGRATIONS.slice(version)) this.#storage.sql.exec(migration);
    this.#storage.sql.exec(
      "INSERT OR REPLACE INTO facts VALUES ('schemaVersion', ?)",
      `${MIGRATIONS.length}`,
    );
  }

  #version(): number {
    if (this.#column("SELECT name FROM sqlite_master WHERE name = 'facts'").length === 0) return 0;
    return Number(this.#column("SELECT json FROM facts WHERE name = 'schemaVersion'")[0]);
  }

  #column(query: string): string[] {
    return Array.from(this.#storage.sql.exec(query).raw<[string]>(), ([value]) => value);
  }
}

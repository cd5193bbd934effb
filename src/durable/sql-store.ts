import type { Store } from "../session/ports.ts";
import type { HeldProfile, Member, StoredWorld, WorldChange } from "../session/stored-world.ts";

/** A world's schema version is how many of these it has had. Add to the end, and never change one. */
const MIGRATIONS: ((sql: SqlStorage) => unknown)[] = [
  (sql) =>
    sql.exec(`CREATE TABLE facts (name TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;
      CREATE TABLE known_lands (id TEXT NOT NULL UNIQUE);
      CREATE TABLE known_recipes (id TEXT NOT NULL UNIQUE);
      CREATE TABLE players (id INTEGER PRIMARY KEY, json TEXT NOT NULL);`),
  // A row for each top-level key of the game's state. Keys are JSON too, since they may be any text.
  (sql) => {
    sql.exec("CREATE TABLE game_state (key TEXT NOT NULL UNIQUE, json TEXT NOT NULL)");
    const [whole] = sql
      .exec<{ json: string }>("DELETE FROM facts WHERE name = 'game' RETURNING json")
      .toArray();
    for (const [key, value] of Object.entries(JSON.parse(whole?.json ?? "{}"))) {
      sql.exec("INSERT INTO game_state VALUES (?, ?)", JSON.stringify(key), JSON.stringify(value));
    }
  },
];

const JOURNAL = "journal:";
const PROFILE = "profile:";

/** A session's store, on its object's SQLite. An id that was never created gets no table. */
export class SqlStore implements Store {
  /** Half of what the platform lets a row hold. */
  readonly rowBytes = 1_000_000;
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
    const game = this.#column("SELECT key || ':' || json FROM game_state ORDER BY rowid");
    return {
      ...Object.fromEntries(facts.toArray().map(({ name, json }) => [name, JSON.parse(json)])),
      knownLands: this.#column("SELECT id FROM known_lands ORDER BY rowid"),
      knownRecipes: this.#column("SELECT id FROM known_recipes ORDER BY rowid"),
      ...(game.length > 0 && { game: JSON.parse(`{${game.join(",")}}`) }),
      members: this.#column("SELECT json FROM players ORDER BY id").map((json): Member => JSON.parse(json)),
    } as unknown as StoredWorld;
  }

  readProfiles(): HeldProfile[] {
    return Array.from(this.#storage.kv.list<string>({ prefix: PROFILE }), ([, json]) => JSON.parse(json));
  }

  writeWorld({ profiles = [], handedBack, checkpoint = {}, ...change }: WorldChange): number {
    const { kv } = this.#storage;
    return this.#storage.transactionSync(() => {
      for (const row of profiles) kv.put(PROFILE + row.identity, JSON.stringify(row));
      for (const [key, row] of Object.entries(checkpoint)) kv.put(JOURNAL + key, row);
      const deleted = handedBack !== undefined && kv.delete(PROFILE + handedBack) ? 1 : 0;
      return this.#merge(change) + profiles.length + Object.keys(checkpoint).length + deleted;
    });
  }

  replaceWorld(world: StoredWorld): number {
    return this.#storage.transactionSync(() => {
      this.#migrate();
      this.#storage.sql.exec(`DELETE FROM facts WHERE name != 'schemaVersion';
        DELETE FROM known_lands; DELETE FROM known_recipes; DELETE FROM players; DELETE FROM game_state;`);
      return this.clearJournal() + this.#merge(world);
    });
  }

  readJournal(key: string): unknown {
    return this.#storage.kv.get(JOURNAL + key);
  }

  writeJournal(rows: Record<string, unknown>, onFailure: (error: unknown) => void): void {
    const entries = Object.entries(rows).map(([key, row]) => [JOURNAL + key, row]);
    // Only the async `put` can leave frames free to go before the write is durable.
    this.#storage.put(Object.fromEntries(entries), { allowUnconfirmed: true }).catch(onFailure);
  }

  clearJournal(): number {
    const { kv } = this.#storage;
    // The keys alone are kept, because all the rows together may not fit in memory.
    const keys = Array.from(kv.list({ prefix: JOURNAL }), ([key]) => key);
    for (const key of keys) kv.delete(key);
    return keys.length;
  }

  #merge(change: WorldChange): number {
    const { knownLands = [], knownRecipes = [], members = [], game = {}, reclaimed, ...facts } = change;
    let rows = 0;
    const write = (statement: string, ...values: unknown[]): void => {
      rows += this.#storage.sql.exec(statement, ...values).rowsWritten;
    };
    for (const [name, value] of Object.entries(facts)) {
      write("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, JSON.stringify(value));
    }
    for (const id of knownLands) write("INSERT OR IGNORE INTO known_lands VALUES (?)", id);
    for (const id of knownRecipes) write("INSERT OR IGNORE INTO known_recipes VALUES (?)", id);
    for (const [key, value] of Object.entries(game)) {
      if (value === undefined) write("DELETE FROM game_state WHERE key = ?", JSON.stringify(key));
      else {
        // An update keeps the row's place, and so the order of the keys.
        const upsert = "INSERT INTO game_state VALUES (?, ?) ON CONFLICT DO UPDATE SET json = excluded.json";
        write(upsert, JSON.stringify(key), JSON.stringify(value));
      }
    }
    if (reclaimed !== undefined) write("DELETE FROM players WHERE id = ?", reclaimed);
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
    for (const migration of MIGRATIONS.slice(version)) migration(this.#storage.sql);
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

/** A list that keeps its records when it is emptied, so that filling it again allocates nothing. */
export interface Pool<T> {
  /** Only the first `count` are in use. */
  readonly items: T[];
  count: number;
}

export function newPool<T>(): Pool<T> {
  return { items: [], count: 0 };
}

/** The next record, still holding whatever it last held. */
export function take<T>(pool: Pool<T>, create: () => T): T {
  if (pool.count === pool.items.length) pool.items.push(create());
  return pool.items[pool.count++] as T;
}

export function add<T>(pool: Pool<T>, item: T): void {
  pool.items[pool.count++] = item;
}

export function itemAt<T>(pool: Pool<T>, index: number): T {
  return pool.items[index] as T;
}

export function holds<T>({ items, count }: Pool<T>, item: T): boolean {
  const place = items.indexOf(item);
  return place >= 0 && place < count;
}

/** Drops the items that are not wanted, in place. The test takes its context as arguments, so it needs no closure. */
export function keepIf<T, A, B>(
  pool: Pool<T>,
  isWanted: (a: A, b: B, item: T) => boolean,
  a: A,
  b: B,
): Pool<T> {
  let kept = 0;
  for (let i = 0; i < pool.count; i++)
    if (isWanted(a, b, itemAt(pool, i))) pool.items[kept++] = itemAt(pool, i);
  pool.count = kept;
  return pool;
}

/** A copy of what is in use, for callers outside the tick. */
export function listOf<T>(pool: Pool<T>): T[] {
  return pool.items.slice(0, pool.count);
}

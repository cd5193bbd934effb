/** Keeps each `kv` alive for as long as its object's context is. */
const held = new WeakMap<DurableObjectState, SyncKvStorage>();

/**
 * Once `storage.kv` has been read, the storage and its `kv` point at each other, and workerd never collects
 * that cycle: about 1 kB would stay in the isolate for each object that ever woke. This makes one link weak.
 */
export function breakKvCycle(ctx: DurableObjectState): void {
  // An old compatibility date has no WeakRef, and a small leak is better than a session that cannot start.
  if (typeof WeakRef === "undefined") return;
  const { storage } = ctx;
  held.set(ctx, storage.kv);
  const kv = new WeakRef(storage.kv);
  // `Reflect` does not throw if a runtime has locked the property, so there too the session starts, and leaks.
  Reflect.defineProperty(storage, "kv", { get: () => kv.deref() });
}

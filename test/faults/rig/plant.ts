import { vi } from "vitest";

/** Replaces a method. The bug is given the object, a call of the real method, and the arguments. */
export function plant(kind, method, bug) {
  const real = kind.prototype[method];
  vi.spyOn(kind.prototype, method).mockImplementation(function (...args) {
    return bug(this, (...others) => real.apply(this, others), ...args);
  });
}

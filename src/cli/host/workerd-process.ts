import type { ChildProcess } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import pidusage from "pidusage";

export interface Workerd extends ChildProcess {
  pid: number;
  /** The processor time that it has used so far. */
  cpuMs(): Promise<number>;
}

/**
 * Calls `listener` with each workerd that this process starts, until the returned function is called. Miniflare
 * starts one for each deploy and keeps it private, but Node announces every child process.
 */
export function onWorkerdSpawn(listener: (workerd: Workerd) => void): () => void {
  const onChild = (message: unknown): void => {
    const child = (message as { process: ChildProcess & { pid: number } }).process;
    // It is announced before it has an id or arguments.
    child.once("spawn", () => {
      if (child.spawnargs[1] !== "serve") return;
      listener(Object.assign(child, { cpuMs: async () => (await pidusage(child.pid)).ctime }));
    });
  };
  subscribe("child_process", onChild);
  return () => unsubscribe("child_process", onChild);
}

// Reads an isolate's heap through its inspector.

import { on, once } from "node:events";
import { WebSocket } from "ws";

/** V8's format: each node is a run of numbers in `nodes`, in the order of `node_fields`. */
interface Snapshot {
  snapshot: { meta: { node_fields: string[]; node_types: [string[], ...unknown[]] } };
  nodes: number[];
  strings: string[];
}

export interface Heap {
  bytes: number;
  /** The part of `bytes` that is bytecode, machine code and what the compilers keep about them. */
  codeBytes: number;
  /** How many Durable Objects' storages are there. Whatever keeps a session or its object keeps one of these. */
  storages: number;
}

const PATIENCE_MS = 100_000;

/** V8 runs full collections before it takes a snapshot, so this counts only what is still reachable. */
export async function readHeap(inspectorUrl: string): Promise<Heap> {
  return summarise(JSON.parse(await takeSnapshot(inspectorUrl)));
}

/** Leaves out compiled code, which grows as rarer paths become hot. */
export function dataGrowth(before: Heap, after: Heap): number {
  return after.bytes - after.codeBytes - (before.bytes - before.codeBytes);
}

async function takeSnapshot(inspectorUrl: string): Promise<string> {
  const socket = new WebSocket(inspectorUrl, { perMessageDeflate: false });
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    await once(socket, "open", { signal });
    // The inspector keeps the last thousand logs and errors for its console, which would pass for a leak.
    socket.send(JSON.stringify({ id: 1, method: "Runtime.discardConsoleEntries" }));
    socket.send(JSON.stringify({ id: 2, method: "HeapProfiler.takeHeapSnapshot" }));
    const chunks: string[] = [];
    for await (const [data] of on(socket, "message", { signal })) {
      const { id, error, method, params } = JSON.parse(String(data));
      if (error) throw new Error(`The inspector took no snapshot: ${error.message}`);
      if (method === "HeapProfiler.addHeapSnapshotChunk") chunks.push(params.chunk);
      if (id === 2) break;
    }
    return chunks.join("");
  } finally {
    socket.close();
  }
}

function summarise({ snapshot: { meta }, nodes, strings }: Snapshot): Heap {
  const heap: Heap = { bytes: 0, codeBytes: 0, storages: 0 };
  for (let node = 0; node < nodes.length; node += meta.node_fields.length) {
    const field = (name: string): number => nodes[node + meta.node_fields.indexOf(name)] as number;
    heap.bytes += field("self_size");
    if (meta.node_types[0][field("type")] === "code") heap.codeBytes += field("self_size");
    if (strings[field("name")] === "workerd / DurableObjectStorage") heap.storages++;
  }
  return heap;
}

/**
 * Text as a stream, which crosses RPC at any length and which a worker passes on without reading it. A piece is
 * made only when the last has been taken, so the object holds one at a time, and ticks run between them.
 */
export function streamOf(pieces: Iterable<string>): ReadableStream<Uint8Array> {
  const iterator = pieces[Symbol.iterator]();
  const encoder = new TextEncoder();
  return new ReadableStream({
    async pull(controller) {
      await scheduler.wait(0);
      const { done, value } = iterator.next();
      if (done) controller.close();
      else controller.enqueue(encoder.encode(value));
    },
  });
}

// Our worker with a planted leak, which the heap's benchmark must find: 1,000 bytes for each session.

import content from "tidehost:content";
import { createHost } from "../../src/worker/index.ts";

const host = createHost({ content });
const leaked: Uint8Array[] = [];

export const { Session, SessionIndex } = host;

export default {
  fetch(request: Request, env: unknown, context: ExecutionContext): Response | Promise<Response> {
    if (request.method === "DELETE") leaked.push(new Uint8Array(1000));
    return host.worker.fetch(request, env, context);
  },
};

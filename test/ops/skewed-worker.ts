// The minutes after a deploy: the worker has the new content, and sessions still play by the old.

import content from "tidehost:content";
import { createHost } from "../../src/worker/index.ts";

const movement = { ...content.movement, moveSpeed: content.movement.moveSpeed * 1.2 };

export const { Session, SessionIndex } = createHost({ content });
export default createHost({ content: { ...content, movement } }).worker;

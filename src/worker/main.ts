// The worker that this repository deploys. A game's own is the same few lines.

import content from "tidehost:content";
import game from "tidehost:game";
import { createHost } from "./index.ts";

const host = createHost({ content, game });

export const { Session, SessionIndex, Profile } = host;
export default host.worker;

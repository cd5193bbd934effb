// `tidehost/bots`. Whatever is exported here is kept working in every later version.
// Of a pilot's `rules`, that holds for `content` alone.

export { fly } from "./fly.ts";
export { PILOTS, type PilotName } from "./pilots.ts";
export type { Controls, Pilot, Senses } from "./senses.ts";

// The tide opens and closes an area at each of home's docks, by the clock. This is what other modules may use.

export { findDocking } from "./dockings.ts";
export { dockOf, landsOf, shownDock } from "./lands.ts";

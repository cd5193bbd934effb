import type { SharedRules } from "../content/shared-rules.ts";
import type { LandView, PlayerView, View } from "../protocol/view.ts";
import { homeLayout, type Layout, landLayout } from "../sim/modules/tide/layout.ts";

/** The host's view as one player has it: with the rules, that player's own row and the layout of their island. */
export interface ClientView {
  rules: SharedRules;
  view: View;
  me: PlayerView;
  /** The island that `me` is on. */
  layout: Layout;
}

/** The layouts of the islands in view. Each is derived once, as its land comes in sight. */
export interface LayoutCache {
  readonly rules: SharedRules;
  readonly home: Layout;
  readonly lands: Map<number, { land: LandView; layout: Layout }>;
}

export function newLayoutCache(rules: SharedRules): LayoutCache {
  return { rules, home: homeLayout(rules.islands), lands: new Map() };
}

export function layoutAt(layouts: LayoutCache, view: View, dock: number | null): Layout | undefined {
  if (dock === null) return layouts.home;
  const land = landAt(view, dock);
  const template = land && layouts.rules.lands.get(land.template);
  if (!land || !template) return undefined;
  const known = layouts.lands.get(dock);
  if (known?.land.variation === land.variation && known.land.template === land.template) return known.layout;
  const layout = landLayout(layouts.rules.islands, template, dock, land.variation);
  layouts.lands.set(dock, { land, layout });
  return layout;
}

export function landAt(view: View, dock: number | null): LandView | undefined {
  return view.lands.find((land) => land.dock === dock);
}

/** Returns `undefined` while that player is not in the view. */
export function clientViewOf(layouts: LayoutCache, view: View, playerId: string): ClientView | undefined {
  const me = view.players.find((player) => player.id === playerId);
  const layout = me && layoutAt(layouts, view, me.dock);
  return me && layout && { rules: layouts.rules, view, me, layout };
}

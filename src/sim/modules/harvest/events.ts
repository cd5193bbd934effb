export const HARVEST_EVENTS = {
  harvested: { player: "actor", dock: "int", node: "text", item: "text", count: "int" },
} as const;

type HarvestEvents = typeof HARVEST_EVENTS;

declare module "../../core/events.ts" {
  interface EventTable extends HarvestEvents {}
}

const LAND = { dock: "int", template: "text", cycle: "int" } as const;

export const TIDE_EVENTS = {
  landArriving: LAND,
  landDocked: LAND,
  landClosed: LAND,
  landGone: LAND,
  deposited: { player: "actor" },
  landKnown: { template: "text" },
} as const;

type TideEvents = typeof TIDE_EVENTS;

declare module "../../core/events.ts" {
  interface EventTable extends TideEvents {}
}

import type { ObjectDefinition } from "../../core/definitions/object.ts";

export const MAX_DOCKS = 4;
/** What a body at home has for its dock. Home is the first area, and the land at each dock one of the next, whether or not a game has them. */
export const HOME = -1;

/** The name of the area that the land at a dock is. */
export function landName(dock: number): string {
  return `dock-${dock}`;
}

export const BANDS = ["shore", "mid", "deep"] as const;
export type Band = (typeof BANDS)[number];
type ByBand<Value> = Readonly<Record<Band, Value>>;
type Pair = readonly [number, number];

declare module "../../core/definitions/index.ts" {
  interface Definitions {
    readonly tide?: TideDefinitions;
    /** A world is given a pace even without a tide, since its game may gain one. */
    readonly paces: { readonly standard: Pace; readonly quick: Pace };
  }
}

/** What host and clients both need to derive a layout. */
export interface Islands {
  readonly home: {
    rows: readonly string[];
    spawn: Pair;
    docks: readonly Dock[];
    scatter: Record<string, number>;
  };
  readonly lands: ReadonlyMap<string, LandPlan>;
  /** How much of the shore round a dock is kept clear. */
  readonly clearShore: number;
  readonly unitsPerNode: number;
}

export interface TideDefinitions extends Islands {
  readonly lands: ReadonlyMap<string, LandDefinition>;
  readonly startingLand: string;
  /** The lands that the tide can bring, sorted. */
  readonly pool: readonly string[];
  readonly crossingRadius: number;
  /** The least and the most guards at a spawn point. */
  readonly guardDensity: ByBand<Pair>;
  readonly patrolRadius: number;
}

export interface Pace {
  windowSecs: number;
  absentSecs: number;
  graceSecs: number;
  preloadSecs: number;
}

export interface Dock {
  at: [number, number];
  side: "north" | "east" | "south" | "west";
  depositPoint: [number, number];
}

export interface LandDefinition extends LandPlan {
  readonly objects: readonly ObjectDefinition[];
  /** Its rows, with its solid props in them. */
  readonly walkable: readonly string[];
}

/** What a layout is derived from. */
export interface LandPlan {
  readonly rows: readonly string[];
  readonly dock?: Dock;
  readonly bands?: { midFrom: number; deepFrom: number };
  readonly spawnPoints: ByBand<number>;
  readonly posts?: Partial<ByBand<readonly Pair[]>>;
  readonly guardArchetypesByBand: ByBand<readonly string[]>;
  readonly packsByBand: ByBand<readonly string[]>;
  readonly boss?: string;
  readonly nodes: ByBand<Record<string, number>>;
  readonly scatter: Record<string, number>;
}

import { canonicalJson, hashText } from "../math/hash.ts";
import type { Content } from "./schema/content.ts";
import type { EnemyContent } from "./schema/enemy.ts";

export type PublicEnemy = Pick<EnemyContent, "name" | "tier" | "radius" | "attacks" | "meta">;

/** What clients get of the content: enough to predict and to draw, with no enemy health and no AI. */
export interface PublicContent
  extends Pick<Content, "movement" | "harvest" | "items" | "recipes" | "home" | "lands"> {
  dataHash: string;
  combat: Omit<Content["combat"], "enemyHpBand">;
  "land-dock": Content["land-dock"];
  enemies: Record<string, PublicEnemy>;
}

export function publicContent(content: Content): PublicContent {
  const { movement, harvest, items, recipes, home, lands } = content;
  const { enemyHpBand: _hidden, ...combat } = content.combat;
  return {
    dataHash: dataHash(content),
    combat,
    movement,
    harvest,
    items,
    recipes,
    home,
    lands,
    "land-dock": content["land-dock"],
    enemies: mapValues(content.enemies, ({ name, tier, radius, attacks, meta }) => ({
      name,
      tier,
      radius,
      attacks,
      meta,
    })),
  };
}

/** Depends on values alone: not on `meta`, the order of keys, or whether a default is written out. */
function dataHash(content: Content): string {
  return hashText(
    canonicalJson({
      ...content,
      navmeshes: undefined,
      home: withoutMeta(content.home),
      enemies: mapValues(content.enemies, withoutMeta),
      items: mapValues(content.items, withoutMeta),
      lands: mapValues(content.lands, withoutMeta),
    }),
  );
}

function withoutMeta(entry: object): object {
  return { ...entry, meta: undefined };
}

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

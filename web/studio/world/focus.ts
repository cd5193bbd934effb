// What a page is looking at: an area, and perhaps one body in it.

import { useState } from "preact/hooks";
import type { BodyView } from "../../../src/client/index.ts";
import type { Rules } from "../../../src/content/rules.ts";
import type { Inspection } from "../../../src/protocol/inspection.ts";

export interface Focus {
  /** The area that is shown. */
  area: string;
  /** The area that the user chose. With none, the page goes wherever a body goes. */
  chosen: string | undefined;
  picked: string | undefined;
  choose(area: string | undefined): void;
  pick(id: string | undefined): void;
}

/** It follows the body that is picked, or else a player, until an area is chosen. */
export function useFocus(rules: Rules, inspection: Inspection): Focus {
  const [wanted, setWanted] = useState<string>();
  const [picked, setPicked] = useState<string>();
  const { view, areas } = inspection;
  // A land that was chosen may have gone.
  const chosen = areas.find(({ name }) => name === wanted)?.name;
  const awake = new Set(areas.flatMap((area) => (area.awake ? area.name : [])));
  // With no player, a scenario is about its own enemies. Those come after the ones that its areas begin with.
  const followed =
    bodyWithId(inspection, picked) ??
    view.players.find(({ connected }) => connected) ??
    view.players[0] ??
    view.enemies.findLast(({ area }) => awake.has(area));
  return {
    area: chosen ?? followed?.area ?? rules.areas[rules.start.area]?.name ?? "",
    chosen,
    picked,
    choose(area) {
      setWanted(area);
      setPicked(undefined);
    },
    pick(id) {
      setPicked(id);
      if (view.players.some((player) => player.id === id)) setWanted(undefined);
    },
  };
}

export function bodiesIn({ view }: Inspection): BodyView[] {
  return [...view.enemies, ...view.pets, ...view.players];
}

export function bodyWithId(inspection: Inspection, id: string | undefined): BodyView | undefined {
  return id === undefined ? undefined : bodiesIn(inspection).find((body) => body.id === id);
}

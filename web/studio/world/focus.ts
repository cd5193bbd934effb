// What a page is looking at: an area, and perhaps one body in it.

import { useState } from "preact/hooks";
import type { BodyView } from "../../../src/client/index.ts";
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
export function useFocus(inspection: Inspection): Focus {
  const [wanted, setWanted] = useState<string>();
  const [picked, setPicked] = useState<string>();
  const { view, areas } = inspection;
  // A land that was chosen may have gone.
  const chosen = areas.find(({ name }) => name === wanted)?.name;
  // A scenario's own enemies come last, after those that its areas begin with.
  const followed =
    bodyWithId(inspection, picked) ??
    view.players.find(({ connected }) => connected) ??
    view.players[0] ??
    view.enemies.at(-1);
  return {
    area: chosen ?? followed?.area ?? areas[0]?.name ?? "",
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

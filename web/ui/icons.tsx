import { type Art, INK, OUTLINE } from "../art/art.ts";

const ICONS = {
  bag: "M9 4h6l-1.5 4h-3zM10.5 8C5 11 4 15 5 18s13 3 14 0 0-7-5.5-10",
  close: "M6 6l12 12M18 6L6 18",
  dash: "M12 6l6 6-6 6M6 8l4 4-4 4",
  follow: "M4 12h14M13 6l6 6-6 6",
  stay: "M12 8v12M8 11h8M5 14q1 6 7 6t7-6M12 8a2 2 0 1 0 0-4 2 2 0 0 0 0 4",
  invite: "M10 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M3 20c0-7 14-7 14 0M19 8v6M16 11h6",
  interact: "M10 14V5a1.5 1.5 0 0 1 3 0v6l5 1.5V17l-2 4h-6l-5-6 2-1.5 3 2.5",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  menu: "M4 6h16M4 12h16M4 18h16",
  revive: "M12 5v14M5 12h14",
  strike: "M20 4l-1 5-9 8-3-3 8-9zM5 12l7 7M8 16l-4 4",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  next: "M6 6l9 6-9 6zM19 5v14",
  previous: "M18 6l-9 6 9 6zM5 5v14",
  undo: "M9 5l-5 5 5 5M4 10h10a5 5 0 0 1 0 10h-2",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h2",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  tree: "M3 10h5v4H3zM16 3h5v4h-5zM16 17h5v4h-5zM8 12h4M16 5h-4v14h4",
  target: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12M12 2v6M12 16v6M2 12h6M16 12h6",
  tide: "M3 9q3-4 6 0t6 0 6 0M3 16q3-4 6 0t6 0 6 0",
  tick: "M5 13l4 4L19 7",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** One of the game's drawings, in a panel. `box` is its SVG view box. */
export function Picture({ art, box = "-14 -14 28 28" }: { art: Art; box?: string }) {
  return (
    <svg class="picture" viewBox={box} aria-hidden="true">
      {art.map(({ path, colour, width, outlined }) => (
        <g key={path + colour}>
          {outlined && <path d={path} fill="none" stroke={INK} stroke-width={width + 2 * OUTLINE} />}
          <path
            d={path}
            style={width > 0 ? { fill: "none", stroke: colour } : { fill: colour }}
            stroke-width={width}
          />
        </g>
      ))}
    </svg>
  );
}

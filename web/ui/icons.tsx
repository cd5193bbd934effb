import { type Art, INK, OUTLINE } from "../art/art.ts";

const ICONS = {
  bag: "M9 4h6l-1.5 4h-3zM10.5 8C5 11 4 15 5 18s13 3 14 0 0-7-5.5-10",
  close: "M6 6l12 12M18 6L6 18",
  dash: "M12 6l6 6-6 6M6 8l4 4-4 4",
  follow: "M4 12h14M13 6l6 6-6 6",
  stay: "M12 8v12M8 11h8M5 14q1 6 7 6t7-6M12 8a2 2 0 1 0 0-4 2 2 0 0 0 0 4",
  invite: "M10 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M3 20c0-7 14-7 14 0M19 8v6M16 11h6",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  menu: "M4 6h16M4 12h16M4 18h16",
  revive: "M12 5v14M5 12h14",
  strike: "M20 4l-1 5-9 8-3-3 8-9zM5 12l7 7M8 16l-4 4",
  tick: "M5 13l4 4L19 7",
};

type IconName = keyof typeof ICONS;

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

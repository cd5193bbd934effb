import type { Game } from "../../src/client/index.ts";
import { nameOf, share } from "../scene/scene.ts";

const WARNING_MS = 30_000;

export function TideClocks({ game }: { game: Game }) {
  return [...game.content.home.docks.keys()].map((dock) => <TideClock key={dock} game={game} dock={dock} />);
}

function TideClock({ game, dock }: { game: Game; dock: number }) {
  const { hostTimeMs, content, view } = game;
  const { status, opensAt, closesAt, goneAt } = game.tide(dock);
  const land = view.lands.find((each) => each.dock === dock);
  const [words, untilMs] = {
    docked: ["leaves in", closesAt] as const,
    leaving: ["gone in", goneAt] as const,
    arriving: ["docks in", opensAt] as const,
    absent: ["next land in", opensAt] as const,
  }[status];
  const leftMs = untilMs - hostTimeMs;
  const level = status === "docked" ? share(leftMs, closesAt - opensAt) : 0;
  return (
    <div class="card tide" role="timer" data-turning={status === "docked" && leftMs < WARNING_MS}>
      <span class="gauge" style={{ "--level": level }} />
      <b>{land ? nameOf(content.lands, land.template) : "Open sea"}</b>
      <span>
        {words} <span class="figure">{clockFace(leftMs)}</span>
      </span>
    </div>
  );
}

function clockFace(ms: number): string {
  const secs = Math.max(0, Math.ceil(ms / 1000));
  const minutes = Math.floor(secs / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(secs % 60).padStart(2, "0")}`;
}

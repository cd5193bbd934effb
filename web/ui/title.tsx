import { useRef, useState } from "preact/hooks";
import { type CreatedSession, createSession, importSession } from "../../src/client/index.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { firstKey } from "../memory/identity.ts";
import { HOST_URL } from "../memory/link.ts";
import { playerName, renamePlayer } from "../memory/names.ts";
import { readWorldFile } from "../memory/world-file.ts";
import type { HostedGame } from "./hosted-game.ts";
import { MyWorlds } from "./my-worlds.tsx";
import { NameField } from "./name-field.tsx";
import { type Attempt, messageOf } from "./refusal.tsx";

type Pace = "standard" | "quick";

interface TitleProps {
  hosted: HostedGame;
  /** Founds a world, and enters it as its owner. */
  found(attempt: Attempt, create: () => Promise<CreatedSession>): void;
  quickJoin(pace: Pace | undefined): void;
}

export function Title({ hosted: { hasTide, error }, found, quickJoin }: TitleProps) {
  const options = useRef<HTMLDetailsElement>(null);
  const seats = useRef<HTMLInputElement>(null);
  const [name, setName] = useState(() => playerName(firstKey()));
  const [chosenPace, setPace] = useState<Pace>("quick");
  const [seed, setSeed] = useState("");
  const [hasBadSeats, setBadSeats] = useState(false);
  // If the host did not say, it may yet have a tide, whose standard pace is too slow for a first game.
  const pace = hasTide || error ? chosenPace : undefined;

  const rename = (typed: string): void => {
    setName(typed);
    renamePlayer(firstKey(), typed);
  };
  const start = (event: SubmitEvent): void => {
    event.preventDefault();
    // A browser cannot show its validation message on a field that is folded away, so unfold the options first.
    if (options.current && seats.current?.validity.valid === false) {
      options.current.open = true;
      seats.current.focus();
      seats.current.scrollIntoView({ block: "center" });
      setBadSeats(true);
      return;
    }
    const maxPlayers = seats.current?.valueAsNumber || undefined;
    found("start", () => createSession(HOST_URL, { pace, maxPlayers, seed: seed || undefined }));
  };
  const open = (file?: File): void =>
    file && found("import", async () => importSession(HOST_URL, await readWorldFile(file)));

  return (
    <>
      <p class="tagline">
        {hasTide
          ? "Lands drift in on the tide. Go ashore together, and take what you can carry."
          : "Start a game, and send its link to your friends."}
      </p>
      {error !== undefined && <p class="card">{messageOf(error)}</p>}
      <form noValidate onSubmit={start}>
        <button type="submit" class="primary start">
          Start a game
        </button>
        <details ref={options}>
          <summary>More options</summary>
          <div class="card fields">
            <NameField name={name} setName={rename} />
            {hasTide && (
              <label>
                Tide
                <select
                  name="pace"
                  value={pace}
                  onChange={({ currentTarget }) => setPace(currentTarget.value as Pace)}
                >
                  <option value="quick">Quick: lands stay for minutes</option>
                  <option value="standard">Standard: lands stay for days</option>
                </select>
              </label>
            )}
            <label>
              Seats
              <input
                ref={seats}
                name="seats"
                type="number"
                min={1}
                max={LIMITS.maxPlayers}
                placeholder={`${LIMITS.defaultPlayers}`}
                aria-invalid={hasBadSeats}
                onInput={() => setBadSeats(false)}
              />
            </label>
            {hasBadSeats && (
              <p class="fault" role="alert">
                A world has from 1 to {LIMITS.maxPlayers} seats.
              </p>
            )}
            <label>
              Seed
              <input
                name="seed"
                value={seed}
                maxLength={LIMITS.seedLength}
                placeholder="Random"
                autocomplete="off"
                onInput={({ currentTarget }) => setSeed(currentTarget.value)}
              />
            </label>
            <div class="row">
              <button type="button" onClick={() => quickJoin(pace)}>
                Quick join
              </button>
              <label class="button">
                Import a world
                <input
                  type="file"
                  accept=".json"
                  onChange={({ currentTarget }) => open(currentTarget.files?.[0])}
                />
              </label>
            </div>
          </div>
        </details>
      </form>
      <MyWorlds hasTide={hasTide} />
    </>
  );
}

import { TidehostError } from "../../src/client/index.ts";
import { HOST_URL } from "../memory/link.ts";

/** What the player was trying to do. */
export type Attempt = "join" | "start" | "import";

/** A heading for each code, and what the player can do about it. The host's own message goes between. */
const ADVICE: Record<string, [heading: string, advice: string]> = {
  sessionFull: ["This world is full", "Try again when somebody has left."],
  sessionNotFound: ["No such world", "Check that you copied the whole link."],
  inviteInvalid: ["This invite does not work", "Ask the owner for a new link."],
  locked: ["This world is locked", "Ask the owner to unlock it."],
  removed: ["You were removed", "You can still start a world of your own."],
  replaced: ["You are playing elsewhere", "Join again to play here instead."],
  deleted: ["This world is gone", ""],
  protocolMismatch: ["This page is out of date", "Reload it."],
  rateLimited: ["Too many tries", "Wait a minute first."],
  unreachable: ["No answer from the host", "Check your connection."],
};
/** The error codes for which no retry is offered, since it would fail in the same way. */
const FINAL = [
  "sessionNotFound",
  "inviteInvalid",
  "removed",
  "deleted",
  "protocolMismatch",
  "invalidRequest",
  "tooLarge",
];

const HEADINGS: Record<Attempt, string> = {
  join: "Could not join",
  start: "Could not start a game",
  import: "Could not import",
};

/** What a validator refused, in a player's words. Its own message names fields, and is meant for programmers. */
function explainMalformed(attempt: Attempt, { code, message }: TidehostError): string {
  if (attempt === "join") return "This link is damaged. Check that you copied the whole of it.";
  if (attempt === "start") return "The host did not take these options. Try with others.";
  if (code === "tooLarge") return "This file is larger than the host takes.";
  if (message.startsWith("version:")) return "This world was saved by a newer version of the game.";
  return "This file is damaged. Export the world again, if you can.";
}

interface RefusalProps {
  error: unknown;
  attempt: Attempt;
  hasTide: boolean;
  retry(): void;
  /** Set only if this browser owns the world, and so can readmit its own player. */
  undoRemoval?(): void;
}

export function Refusal({ error, attempt, hasTide, retry, undoRemoval }: RefusalProps) {
  const code = error instanceof TidehostError ? error.code : "";
  const canUndo = code === "removed" && undoRemoval;
  const [heading, advice] = ADVICE[code] ?? [HEADINGS[attempt], ""];
  const isMalformed = error instanceof TidehostError && ["invalidRequest", "tooLarge"].includes(code);
  const canRetry = !FINAL.includes(code) && (attempt !== "import" || code !== "");
  return (
    <section class="card refusal" role="alert">
      <h2>{hasTide && code === "sessionFull" ? "No room aboard" : heading}</h2>
      <p>
        {isMalformed ? explainMalformed(attempt, error) : messageOf(error)}{" "}
        {canUndo ? "You own this world, so you can undo that." : advice}
      </p>
      {isMalformed && (
        <details>
          <summary>Technical details</summary>
          <p class="aside">{error.message}</p>
        </details>
      )}
      <div class="row">
        {canUndo && (
          <button type="button" class="primary" onClick={undoRemoval}>
            Let me back in
          </button>
        )}
        {canRetry && (
          <button type="button" class="primary" onClick={retry}>
            {attempt === "join" ? "Join again" : "Try again"}
          </button>
        )}
        <a class="button" href={HOST_URL}>
          Back to the start
        </a>
      </div>
    </section>
  );
}

/** An error in words for a player. */
export function messageOf(error: unknown): string {
  if (!(error instanceof TidehostError)) return error instanceof Error ? error.message : String(error);
  if (error.code === "invalidRequest")
    return "The host did not understand that. Reloading the page may help.";
  if (error.code === "replaced") return "You joined this world from somewhere else, or joined another.";
  if (error.message.includes("Authorization: Bearer")) return "This browser is no longer the world's owner.";
  return error.message;
}

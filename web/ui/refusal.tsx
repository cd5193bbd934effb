import { TidehostError } from "../../src/client/index.ts";

/** A heading for each code, and what the player can do about it. The host's own message goes between. */
const ADVICE: Record<string, [heading: string, advice: string]> = {
  sessionFull: ["No room aboard", "Try again when somebody has left."],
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
const FINAL = ["sessionNotFound", "inviteInvalid", "removed", "deleted", "protocolMismatch"];

export function Refusal({ error, retry }: { error: unknown; retry(): void }) {
  const code = error instanceof TidehostError ? error.code : "";
  const [heading, advice] = ADVICE[code] ?? ["Could not join", ""];
  return (
    <section class="card refusal" role="alert">
      <h2>{heading}</h2>
      <p>
        {messageOf(error)} {advice}
      </p>
      <div class="row">
        {!FINAL.includes(code) && (
          <button type="button" class="primary" onClick={retry}>
            Join again
          </button>
        )}
        <a class="button" href="/">
          Back to the start
        </a>
      </div>
    </section>
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

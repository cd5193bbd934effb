import { writeLink } from "../memory/link.ts";
import { recallWorld } from "../memory/worlds.ts";
import { Icon } from "./icons.tsx";

type Tell = (words: string) => void;

export function inviteLink(sessionId: string): string {
  return writeLink({ sessionId, invite: recallWorld(sessionId).invite });
}

export function InviteButton({ sessionId, tell }: { sessionId: string; tell: Tell }) {
  return (
    <button type="button" aria-label="Copy the invite link" onClick={() => copy(inviteLink(sessionId), tell)}>
      <Icon name="invite" /> <span>Invite</span>
    </button>
  );
}

export function LinkField({ label, link, tell }: { label: string; link: string; tell: Tell }) {
  return (
    <div class="row">
      <input
        readOnly
        aria-label={label}
        value={link}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <button type="button" onClick={() => copy(link, tell)}>
        Copy
      </button>
    </div>
  );
}

function copy(link: string, tell: Tell): void {
  navigator.clipboard.writeText(link).then(
    () => tell("Link copied"),
    () => tell("The browser would not copy. Select the link in the menu."),
  );
}

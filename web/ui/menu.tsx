import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Game, SessionAccess } from "../../src/client/index.ts";
import type { Device } from "../input/intent.ts";
import { HOST_URL, writeLink } from "../memory/link.ts";
import { renamePlayer, tidyName } from "../memory/names.ts";
import { isForgetful, recall, remember } from "../memory/storage.ts";
import { recallWorld, worldName } from "../memory/worlds.ts";
import { ownerOf } from "../play/admission.ts";
import { featuresOf } from "../play/features.ts";
import { hasBar, slotsOf } from "../play/slots.ts";
import { AbilityHelp } from "./abilities.tsx";
import type { Bots } from "./bots.tsx";
import { Legend } from "./hint.tsx";
import { InviteField, LinkField } from "./links.tsx";
import { NameField } from "./name-field.tsx";
import type { Newsdesk } from "./news.tsx";
import { useOneAtATime } from "./one-at-a-time.ts";
import { Access, WorldActions } from "./owner.tsx";
import { Players } from "./players.tsx";

interface MenuProps {
  game: Game;
  device: Device;
  bots: Bots;
  news: Newsdesk;
  /** Further sections. */
  children: ComponentChildren;
}

export function Menu({ game, device, bots, news, children }: MenuProps) {
  const { sessionId } = game;
  const [access, setAccess] = useState<SessionAccess>();
  const owner = ownerOf(sessionId);
  const slots = slotsOf(game);
  return (
    <div class="columns">
      <section>
        <h3>Invite friends</h3>
        <InviteField sessionId={sessionId} access={access} tell={news.tell} />
        {owner && (
          <Access sessionId={sessionId} owner={owner} news={news} access={access} setAccess={setAccess} />
        )}
        <Players game={game} owner={owner} bots={bots} news={news} />
      </section>
      <section>
        <h3>You</h3>
        <Rename game={game} news={news} />
        <label class="switch">
          <input
            type="checkbox"
            checked={!recall("muted")}
            onChange={({ currentTarget }) => remember("muted", !currentTarget.checked)}
          />
          Sound
        </label>
        <details open={isForgetful() || undefined}>
          <summary>Continue on another device</summary>
          <p class="aside">
            {isForgetful() &&
              "This browser stores nothing for this page, so only this link leads back to your bag. "}
            Whoever opens this link plays as you{owner && " and owns this world"}, so keep it to yourself.
          </p>
          <LinkField
            label="Your own link"
            link={writeLink({ ...recallWorld(sessionId), key: game.playerKey, name: game.me.name })}
            tell={news.tell}
          />
        </details>
        {owner && (
          <WorldActions
            name={worldName(sessionId, featuresOf(game.content).tide)}
            sessionId={sessionId}
            owner={owner}
            news={news}
          />
        )}
        {device !== "touch" && <h3>Controls</h3>}
        <Legend game={game} device={device} />
        {hasBar(slots) && <AbilityHelp slots={slots} device={device} />}
        <a class="button" href={HOST_URL}>
          Leave
        </a>
      </section>
      {children}
    </div>
  );
}

/** What is typed is only a draft, which goes with the menu unless it is sent. */
function Rename({ game, news }: Pick<MenuProps, "game" | "news">) {
  const [draft, setDraft] = useState(game.me.name);
  const [isBusy, run] = useOneAtATime(news.complain);
  const name = tidyName(draft);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    run(async () => {
      await game.rename(name);
      renamePlayer(game.playerKey, name);
    });
  };
  return (
    <form class="row" onSubmit={submit}>
      <NameField name={draft} setName={setDraft} />
      <button type="submit" aria-disabled={isBusy} disabled={name === "" || name === game.me.name}>
        Rename
      </button>
    </form>
  );
}

import { type Game, ownerControls } from "../../src/client/index.ts";
import type { Device } from "../input/intent.ts";
import { playerName } from "../memory/identity.ts";
import { writeLink } from "../memory/link.ts";
import { recall, remember } from "../memory/storage.ts";
import { recallWorld } from "../memory/worlds.ts";
import type { Bots } from "./bots.tsx";
import { Legend } from "./hint.tsx";
import { inviteLink, LinkField } from "./links.tsx";
import { NameField } from "./name-field.tsx";
import type { Newsdesk } from "./news.tsx";
import { Access, Keepsakes } from "./owner.tsx";
import { Portrait } from "./party.tsx";

interface MenuProps {
  game: Game;
  device: Device;
  bots: Bots;
  news: Newsdesk;
  rejoin(): void;
}

export function Menu({ game, device, bots, news, rejoin }: MenuProps) {
  const { sessionId } = game;
  const world = recallWorld(sessionId);
  const { ownerToken } = world;
  const owner = ownerToken ? ownerControls(location.origin, { sessionId, ownerToken }) : undefined;
  const remove = (id: string, name: string): void => {
    if (confirm(`Remove ${name} from this world for good?`)) owner?.removePlayer(id).catch(news.complain);
  };
  return (
    <div class="columns">
      <section>
        <h3>Invite friends</h3>
        <LinkField label="Invite link" link={inviteLink(sessionId)} tell={news.tell} />
        {owner && <Access sessionId={sessionId} owner={owner} news={news} />}
        <h3>Players</h3>
        <ul aria-label="Players">
          {game.view.players.map(({ id, name }) => {
            const bot = [...bots.games].find(({ playerId }) => playerId === id);
            return (
              <li key={id} class="entry">
                <Portrait playerId={id} />
                <bdi class="words">{name}</bdi>
                {id === game.playerId && <small>You · {Math.round(game.rttMs)} ms</small>}
                {bot && (
                  <button type="button" aria-label={`Dismiss ${name}`} onClick={() => bot.leave()}>
                    Dismiss
                  </button>
                )}
                {owner && !bot && id !== game.playerId && (
                  <button type="button" aria-label={`Remove ${name}`} onClick={() => remove(id, name)}>
                    Remove
                  </button>
                )}
              </li>
            );
          })}
        </ul>
        {bots.addButton}
      </section>
      <section>
        <h3>You</h3>
        <form
          class="row"
          onSubmit={(event) => {
            event.preventDefault();
            game.leave();
            rejoin();
          }}
        >
          <NameField playerKey={game.playerKey} />
          <button type="submit" disabled={playerName(game.playerKey) === game.me.name}>
            Rename
          </button>
        </form>
        <label class="switch">
          <input
            type="checkbox"
            checked={!recall("muted")}
            onChange={({ currentTarget }) => remember("muted", !currentTarget.checked)}
          />
          Sound
        </label>
        <details>
          <summary>Continue on another device</summary>
          <p class="aside">
            Whoever opens this link plays as you{owner && " and owns this world"}, so keep it to yourself.
          </p>
          <LinkField
            label="Your own link"
            link={writeLink({ ...world, key: game.playerKey, name: game.me.name })}
            tell={news.tell}
          />
        </details>
        {owner && <Keepsakes sessionId={sessionId} owner={owner} news={news} />}
        {device !== "touch" && <h3>Controls</h3>}
        <Legend device={device} />
        <a class="button" href="/">
          Leave
        </a>
      </section>
    </div>
  );
}

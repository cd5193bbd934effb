import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import type { Game } from "../../src/client/index.ts";
import type { Command, Device, PanelName } from "../input/intent.ts";
import { orderPet } from "../input/pet-orders.ts";
import { worldName } from "../memory/worlds.ts";
import { type Loop, startLoop } from "../play/loop.ts";
import { playSounds } from "../play/sound.ts";
import { Bag, Belt } from "./bag.tsx";
import { BossBanner } from "./boss.tsx";
import { useBots } from "./bots.tsx";
import { Crafting } from "./crafting.tsx";
import { Hint, Legend } from "./hint.tsx";
import { Icon } from "./icons.tsx";
import { InviteButton } from "./links.tsx";
import { BigMap, SmallMap } from "./maps.tsx";
import { Menu } from "./menu.tsx";
import { News, useNews } from "./news.tsx";
import { Panel } from "./panel.tsx";
import { Party } from "./party.tsx";
import { Kennel, PetOrders } from "./pet.tsx";
import { useRequests } from "./requests.ts";
import { TideClocks } from "./tide-clock.tsx";
import { TouchControls } from "./touch.tsx";

/** The panels read the game afresh this often. The canvas has a loop of its own. */
const REFRESH_MS = 100;

export function GameScreen({ game }: { game: Game }) {
  const { sessionId } = game;
  const screen = useRef<HTMLElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [loop, setLoop] = useState<Loop>();
  const [panel, setPanel] = useState<PanelName>();
  const [device, setDevice] = useState<Device>(
    matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard",
  );
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  const news = useNews(game);
  const bots = useBots(game, news.complain);
  const requests = useRequests(game, news.complain);
  const close = (): void => setPanel(undefined);

  const command = (name: Command): void => {
    if (name === "attack" || name === "follow" || name === "stay")
      requests.send(() => news.tell(orderPet(game, name)));
    else setPanel((open) => (open && (open === name || name === "menu") ? undefined : name));
  };

  useLayoutEffect(() => {
    if (!screen.current || !canvas.current) return;
    const started = startLoop(game, screen.current, canvas.current, {
      used: setDevice,
      command,
      pressed: requests.checkConnected,
    });
    const timer = setInterval(refresh, REFRESH_MS);
    const stopSounds = playSounds(game);
    document.title = `${worldName(sessionId)} · Tidehost`;
    setLoop(started);
    return () => {
      clearInterval(timer);
      stopSounds();
      started.stop();
    };
  }, [game]);

  const { hp, state } = game.me;
  return (
    <main
      ref={screen}
      class="play"
      data-device={device}
      onPointerDown={({ pointerType }) => pointerType === "touch" && setDevice("touch")}
    >
      <canvas class="stage" ref={canvas} aria-label="The game" />
      <div class="vignette" data-peril={state === "downed" || hp <= game.content.combat.maxHp / 4} />
      {device === "touch" && loop && <TouchControls game={game} press={loop.touch} />}
      <div class="hud">
        <Party game={game}>
          <PetOrders game={game} command={command} />
          {game.view.players.length === 1 && bots.addButton}
        </Party>
        <TideClocks game={game} />
        <nav>
          <InviteButton sessionId={sessionId} tell={news.tell} />
          <button type="button" aria-label="Menu" onClick={() => command("menu")}>
            <Icon name="menu" />
          </button>
        </nav>
        <SmallMap game={game} open={() => command("map")} />
        <div class="announcements">
          <BossBanner game={game} />
          {!panel && <News game={game} items={news.items} />}
        </div>
        <Hint game={game} device={device} />
        <Legend device={device} />
        <Belt game={game} open={() => command("bag")} />
      </div>
      {panel && (
        <Panel
          key={panel}
          title={{ bag: "Bag and crafting", map: "Map", pet: "Pet", menu: worldName(sessionId) }[panel]}
          close={close}
          footer={<News game={game} items={news.items.slice(-1)} />}
        >
          {panel === "bag" && (
            <div class="columns">
              <Bag game={game} requests={requests} />
              <Crafting game={game} requests={requests} />
            </div>
          )}
          {panel === "map" && <BigMap game={game} />}
          {panel === "pet" && <Kennel game={game} requests={requests} />}
          {panel === "menu" && <Menu game={game} device={device} bots={bots} news={news} />}
        </Panel>
      )}
    </main>
  );
}

import { useErrorBoundary } from "preact/hooks";
import { isError } from "../../src/faults/fault.ts";
import { counted } from "../../src/faults/wording.ts";
import type { GameRules } from "../../src/sim/script/definition.ts";
import { Icon } from "../ui/icons.tsx";
import { LivePage } from "./live/page.tsx";
import { MAP_PAGE_NAMES, mapPageOf } from "./maps/catalogue.ts";
import { MapsPage } from "./maps/page.tsx";
import { Complaint, Tool, Welcome } from "./parts.tsx";
import { linkTo, usePlace } from "./place.ts";
import { type PageProps, useProject } from "./project.ts";
import { TreesPage } from "./trees/page.tsx";
import { ViewerPage } from "./viewer/page.tsx";

const PAGES = [
  { page: "live", title: "Live", icon: "target", Page: LivePage },
  { page: "viewer", title: "Viewer", icon: "play", Page: ViewerPage },
  { page: "trees", title: "Trees", icon: "tree", Page: TreesPage },
] as const;

export function Studio({ game }: { game: GameRules | undefined }) {
  const place = usePlace();
  const { project, failure } = useProject(game);
  const maps = { ...mapPageOf(project?.rules), icon: "map", Page: MapsPage } as const;
  const named = PAGES.find(({ page }) => page === place.page) ?? PAGES[0];
  const open = MAP_PAGE_NAMES.includes(place.page) ? maps : named;
  const errors = project?.faults.filter(isError).length ?? 0;
  const warnings = (project?.faults.length ?? 0) - errors;
  const verdict =
    errors > 0 ? counted(errors, "error") : warnings > 0 ? counted(warnings, "warning") : "Content is sound";
  return (
    <>
      <header>
        <h1>
          Tidehost <span>studio</span>
        </h1>
        <nav>
          {[...PAGES, maps].map(({ page, title, icon }) => (
            <a key={page} href={linkTo({ page })} aria-current={page === open.page ? "page" : undefined}>
              <Icon name={icon} />
              {title}
            </a>
          ))}
        </nav>
        {project && !failure ? (
          <a class="verdict" data-sound={errors === 0} href={linkTo({ page: maps.page })}>
            <Icon name={errors > 0 ? "close" : "tick"} />
            {verdict}
          </a>
        ) : (
          <span
            class="verdict waiting"
            role="status"
            title={failure && `${failure.message} Is tidehost dev running?`}
          >
            Connecting
          </span>
        )}
      </header>
      {project && project.gameHash !== game?.hash && (
        <Complaint>
          The game's own rules have changed, and this page still plays by the old.
          <Tool label="Reload" use={() => location.reload()} />
        </Complaint>
      )}
      {project && <Guarded key={open.page} Page={open.Page} project={project} place={place} />}
    </>
  );
}

/** The pages run the sim on files that are half written, and a throw must not blank the whole studio. */
function Guarded({ Page, ...props }: PageProps & Pick<(typeof PAGES)[number], "Page">) {
  const [error, retry] = useErrorBoundary();
  if (!error) return <Page {...props} />;
  return (
    <main>
      <Welcome icon="close" title="This page hit a fault">
        <p>{String(error)}</p>
        <Tool label="Try again" primary use={retry} />
      </Welcome>
    </main>
  );
}

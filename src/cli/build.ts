import type { Command } from "commander";
import { GAME_OPTION } from "./files/game-file.ts";
import { readProject } from "./files/project-files.ts";
import { formatFaults } from "./files/report.ts";

export function addBuildCommand(program: Command): void {
  program
    .command("build")
    .description("Check the content, and write it and the web client to dist/, where wrangler expects them")
    .option("--data <dir>", "the content folder", "data")
    .option(...GAME_OPTION)
    .action(async ({ data, game }: { data: string; game?: string }) => {
      const { content, own, faults } = readProject(data, game);
      if (faults.length > 0) console.error(formatFaults(faults));
      if (!content) {
        process.exitCode = 1;
        return;
      }
      const { bundleContent, bundleWeb } = await import("./host/bundle.ts");
      bundleContent(content, "dist", own);
      await bundleWeb("dist");
      console.log("Wrote dist/content.json and dist/web.");
    });
}

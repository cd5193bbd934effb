import type { Command } from "commander";
import { readContentFolder } from "./files/content-folder.ts";
import { formatFaults } from "./files/report.ts";

export function addBuildCommand(program: Command): void {
  program
    .command("build")
    .description("Check the content, and write it and the web client to dist/, where wrangler expects them")
    .option("--data <dir>", "the content folder", "data")
    .action(async ({ data }: { data: string }) => {
      const { content, faults } = readContentFolder(data);
      if (faults.length > 0) console.error(formatFaults(faults));
      if (!content) {
        process.exitCode = 1;
        return;
      }
      const { bundleContent, bundleWeb } = await import("./host/bundle.ts");
      bundleContent(content, "dist");
      await bundleWeb("dist");
      console.log("Wrote dist/content.json and dist/web.");
    });
}

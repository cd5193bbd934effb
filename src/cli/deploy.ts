import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { ADMIN_TOKEN_FILE, missingSecrets } from "./deploy/secrets.ts";
import { runWrangler } from "./deploy/wrangler.ts";
import { Failure, reportingFailure } from "./failure.ts";
import { readProject } from "./files/project-files.ts";
import { formatFaults } from "./files/report.ts";

interface DeployOptions {
  dryRun?: boolean;
  env?: string;
}

const CONFIGS = ["wrangler.toml", "wrangler.jsonc", "wrangler.json"];

export function addDeployCommand(program: Command): void {
  program
    .command("deploy")
    .description("Check the content, set any secret that is missing, and deploy to Cloudflare")
    .option("--dry-run", "build all that would be uploaded, and ask nothing of Cloudflare")
    .option("--env <name>", "an environment of wrangler.toml")
    .action((options: DeployOptions) => reportingFailure(() => deploy(options)));
}

function deploy({ dryRun, env }: DeployOptions): void {
  if (!CONFIGS.some(existsSync))
    throw new Failure("There is no wrangler.toml here. Run this in a project that `tidehost init` made.");
  // Wrangler's build checks again, and prints the warnings. This spares a login, and a token, on bad content.
  const { content, faults } = readProject("data");
  if (!content) throw new Failure(`${formatFaults(faults)}\nNothing was deployed.`);
  const target = env === undefined ? [] : [`--env=${env}`];
  if (dryRun) {
    runWrangler(["deploy", "--dry-run", ...target]);
    console.log("The dry run passed. Nothing was deployed, and no secret was set.");
    return;
  }
  const secrets = missingSecrets(target);
  deployWith(secrets, target);
  const names = Object.keys(secrets);
  console.log(names.length > 0 ? `Deployed, and set ${names.join(" and ")}.` : "Deployed.");
  if (secrets.ADMIN_TOKEN && !process.env.ADMIN_TOKEN)
    console.log(`The operator's token is in ${ADMIN_TOKEN_FILE}. Keep it safe: Cloudflare never shows it.`);
}

/** The secrets go up with the code, so the worker is never live without them. */
function deployWith(secrets: Record<string, string>, target: string[]): void {
  const dir = mkdtempSync(join(tmpdir(), "tidehost-"));
  const file = join(dir, "secrets.json");
  // Ctrl-C stops wrangler, and leaves this process to remove the file.
  process.once("SIGINT", () => {});
  try {
    writeFileSync(file, JSON.stringify(secrets), { mode: 0o600 });
    runWrangler(["deploy", ...target, ...(Object.keys(secrets).length > 0 ? ["--secrets-file", file] : [])]);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

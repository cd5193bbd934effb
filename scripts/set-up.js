// Runs before `npm start`, `npm test` and `npm run bench`, so that each works on a fresh clone.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";
import { buildLibraries } from "./build.js";

const modifiedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isInstalled = (dir) =>
  modifiedAt(`${dir}/node_modules/.package-lock.json`) >= modifiedAt(`${dir}/package-lock.json`);
// npm's own output goes to standard error, which keeps standard output clean for `--json`.
const install = (cwd) => execSync("npm ci --include=dev", { cwd, stdio: ["ignore", 2, 2] });

if (isInstalled(".")) await buildLibraries();
else install(".");
if (process.argv[2] === "bench" && !isInstalled("bench")) install("bench");

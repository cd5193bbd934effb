// Runs before `npm start`, `npm test` and `npm run bench`, so that each works on a fresh clone.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";
import { buildLibraries } from "./build.js";

const modifiedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const installed = modifiedAt("node_modules/.package-lock.json") >= modifiedAt("package-lock.json");

// npm's own output goes to standard error, which keeps standard output clean for `--json`.
if (installed) await buildLibraries();
else execSync("npm ci --include=dev", { stdio: ["ignore", 2, 2] });

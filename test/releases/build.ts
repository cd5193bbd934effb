// Builds each release from the history, once, before the tests that hold today's code to it.

import { execSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Add each release, and never take one out. */
const RELEASES = { "0.1.0": "43661f8086fdd333d6fea43bdb36f6af54422fdd" };

export default function buildReleases({ provide }) {
  const root = mkdtempSync(join(tmpdir(), "tidehost-releases-"));
  const tidy = () => rmSync(root, { recursive: true, force: true });
  try {
    provide(
      "releases",
      Object.entries(RELEASES).map(([version, commit]) => build(version, commit, join(root, version))),
    );
  } catch (error) {
    tidy();
    throw error;
  }
  return tidy;
}

function build(version, commit, dir) {
  mkdirSync(dir);
  execSync("tar -x", { cwd: dir, input: archiveOf(commit) });
  // With its own libraries, at the versions that it locked. Its `prepare` script then builds it.
  execSync("npm ci --include=dev --prefer-offline", { cwd: dir });
  return { version, dir, bin: join(dir, "bin/tidehost.js") };
}

function archiveOf(commit) {
  try {
    return execSync(`git archive ${commit}`, { maxBuffer: 2 ** 28 });
  } catch (cause) {
    const fix = "If the clone is shallow, run `git fetch --unshallow`.";
    throw new Error(`Release ${commit} could not be read from the history. ${fix}`, { cause });
  }
}

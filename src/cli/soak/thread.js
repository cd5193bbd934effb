// A thread does not inherit its parent's TypeScript loader, so its first file is JavaScript.

import { parentPort, workerData } from "node:worker_threads";
import { register } from "tsx/esm/api";

register();
const { playRun } = await import("../../scenario/soak/run.ts");
const { readArms } = await import("./arms.ts");

const { arms } = readArms(workerData);
parentPort.on("message", ({ arm, seed }) => parentPort.postMessage(playRun(arms[arm], seed)));

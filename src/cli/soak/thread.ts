// A thread of a soak. The build makes it a file of its own, beside the command's.

import { parentPort, workerData } from "node:worker_threads";
import type { Arm } from "../../scenario/soak/arm.ts";
import { playRun } from "../../scenario/soak/run.ts";
import { readArms } from "./arms.ts";

const { arms } = readArms(workerData);
parentPort?.on("message", ({ arm, seed }) => parentPort?.postMessage(playRun(arms[arm] as Arm, seed)));

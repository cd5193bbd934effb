// npm runs this after an install in the checkout, and before it packs or installs from git.
import { buildCommand, buildLibraries, buildTypes } from "./build.js";

await buildCommand();
await buildLibraries();
await buildTypes();

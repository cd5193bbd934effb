import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLOSES, ERROR_STATUS } from "../src/protocol/codes.ts";
import { LIMITS } from "../src/protocol/limits.ts";

const read = (path) => readFileSync(path, "utf8");
const pages = readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));

test("every link leads to a file, and to a heading in it", () => {
  const anchorsOf = (path) =>
    Array.from(read(path).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = ["README.md", ...pages].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const path = file ? join(dirname(page), file) : page;
      return existsSync(path) && (!anchor || anchorsOf(path).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the README leads to every page", () => {
  expect(pages.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("the table of limits is the code's", () => {
  const units = { KiB: 1024, MiB: 1024 * 1024 };
  const rows = [...read("docs/limits.md").matchAll(/^\| `(\w+)` \| ([\d,.]+) (\w*)/gm)];
  expect(
    Object.fromEntries(
      rows.map(([, name, value, unit]) => [name, value.replace(",", "") * (units[unit] ?? 1)]),
    ),
  ).toEqual(LIMITS);
});

test("the protocol's page has every error and close code", () => {
  const codes = [...Object.keys(ERROR_STATUS), ...Object.values(CLOSES).map(({ code }) => code)];
  expect(codes.filter((code) => !read("docs/protocol.md").includes(code))).toEqual([]);
});

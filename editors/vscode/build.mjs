// Fills dist/ with the bundled extension, the licences of what it bundles, and the server's wheel.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import process from "node:process";

import { build } from "esbuild";

fs.rmSync("dist", { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});

const packages = Object.keys(metafile.inputs).flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
const notices = [...new Set(packages)].sort().map((folder) => {
  const licence = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.split("node_modules/").at(-1)}\n\n${fs.readFileSync(path.join(folder, licence), "utf8")}`;
});
fs.writeFileSync("dist/THIRD_PARTY_NOTICES.txt", notices.join(`\n${"-".repeat(79)}\n`));

// Pure Python, so that the one .vsix installs on every platform.
const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
const wheel = ["wheel", "--quiet", "--disable-pip-version-check", "--no-deps", "--wheel-dir=dist", "../.."];
execFileSync(python, ["-m", "pip", ...wheel], { stdio: "inherit", env: { ...process.env, IRLS_PURE: "1" } });

// Installs the wheel that the extension carries. pip gets it by path, so only its dependencies come from an index.
import * as fs from "node:fs/promises";
import * as path from "node:path";

import * as vscode from "vscode";

import { executable, programIn, programOfSetting, pythonEnvironments } from "./locate";
import { Problem, SHOW_LOG, openSetting } from "./messages";
import { run, withProgress } from "./programs";

const OLDEST_MINOR = 11;
const PYTHON_SETTING = "irls.server.python";
const PYTHON_NAMES = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];

/** One for each version of the extension, so that an update does not go on with an old server. */
export function privateEnvironment(context: vscode.ExtensionContext): string {
  const { version } = context.extension.packageJSON as { version: string };
  return path.join(context.globalStorageUri.fsPath, "servers", version);
}

async function findPython(): Promise<string> {
  const chosen = await programOfSetting(PYTHON_SETTING);
  const names = chosen
    ? [chosen]
    : [...(await pythonEnvironments()).map((x) => programIn(x, "python")), ...PYTHON_NAMES];
  let tooOld: string | undefined;
  for (const name of names) {
    const python = await executable(name);
    if (!python) continue;
    const [, version, major, minor] = /^Python ((\d+)\.(\d+))/.exec((await run(python, ["--version"])).output) ?? [];
    if (major === "3" && Number(minor) >= OLDEST_MINOR) return python;
    if (version) tooOld ??= `${python} is Python ${version}`;
  }
  throw new Problem(
    `the server needs Python 3.${OLDEST_MINOR} or later, but ${tooOld ?? "no Python was found"}; ` +
      `install one, or name it in the setting ${PYTHON_SETTING}, and try again`,
    { "Try Again": ["irls.installServer"], ...openSetting(PYTHON_SETTING) },
  );
}

export async function installServer(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): Promise<void> {
  const python = await findPython();
  const environment = privateEnvironment(context);
  const cwd = path.dirname(environment);
  const wheels = context.asAbsolutePath("dist");
  const wheel = (await fs.readdir(wheels)).find((name) => name.endsWith(".whl"));
  if (!wheel) throw new Error("this build of the extension carries no server");

  await withProgress("installing the server", async (token) => {
    await fs.rm(cwd, { recursive: true, force: true });
    await fs.mkdir(cwd, { recursive: true });
    const made = await run(python, ["-m", "venv", environment], { cwd, log, token });
    if (!made.ok) {
      throw new Problem(`${python} cannot make an environment; on Debian or Ubuntu, install python3-venv`, SHOW_LOG);
    }
    const pip = ["-m", "pip", "install", "--disable-pip-version-check", "--no-input", path.join(wheels, wheel)];
    const installed = await run(programIn(environment, "python"), pip, { cwd, log, token });
    if (!installed.ok) throw new Problem(`pip could not install the server: ${installed.reason}`, SHOW_LOG);
  });
}

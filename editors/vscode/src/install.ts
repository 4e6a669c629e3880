// Installs the wheel that the extension carries. pip gets it by path, so only its dependencies come from an index.
import * as fs from "node:fs/promises";
import * as path from "node:path";

import * as vscode from "vscode";

import { executable, programIn, programOfSetting, pythonEnvironments } from "./locate";
import { type Actions, Problem, SHOW_LOG, openSetting, reasonOf } from "./messages";
import { run, withProgress } from "./programs";

const OLDEST_MINOR = 11;
const PYTHON_SETTING = "irls.server.python";
const PYTHON_NAMES = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];

const TRY_AGAIN: Actions = { "Try Again": ["irls.installServer"] };

/**
 * An environment cannot be moved, so each install has a folder of its own, and a record names the one that works.
 * There is a record for each version of the extension, so that an update does not go on with an old server.
 */
function storage(context: vscode.ExtensionContext): { servers: string; version: string; record: string } {
  const { version } = context.extension.packageJSON as { version: string };
  const servers = path.join(context.globalStorageUri.fsPath, "servers");
  return { servers, version, record: path.join(servers, `${version}.txt`) };
}

export async function privateEnvironment(context: vscode.ExtensionContext): Promise<string> {
  const { servers, version, record } = storage(context);
  return path.join(servers, (await fs.readFile(record, "utf8").catch(() => "")) || version);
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
    { ...TRY_AGAIN, ...openSetting(PYTHON_SETTING) },
  );
}

/** Gives the new `irls` program. If it fails or is cancelled, the earlier install is as it was. */
export async function installServer(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): Promise<string> {
  const python = await findPython();
  const wheels = context.asAbsolutePath("dist");
  const wheel = (await fs.readdir(wheels)).find((name) => name.endsWith(".whl"));
  if (!wheel) throw new Error("this build of the extension carries no server");

  const { servers, version, record } = storage(context);
  const earlier = await privateEnvironment(context);
  await fs.mkdir(servers, { recursive: true });
  const environment = await fs.mkdtemp(path.join(servers, `${version}-`));
  const program = programIn(environment, "irls");
  const remove = (folder: string) =>
    fs.rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch((error: unknown) => log.warn(reasonOf(error)));
  try {
    await withProgress("installing the server", async (token) => {
      const step = async (failure: string, command: string, ...parameters: string[]) => {
        const { ok, reason } = await run(command, parameters, { cwd: servers, log, token });
        if (!ok) throw new Problem(`${failure}: ${reason}`, { ...TRY_AGAIN, ...SHOW_LOG });
      };
      const noVenv = `${python} cannot make an environment (on Debian or Ubuntu, install python3-venv)`;
      await step(noVenv, python, "-m", "venv", environment);
      const pip = ["-m", "pip", "install", "--disable-pip-version-check", "--no-input", path.join(wheels, wheel)];
      await step("pip could not install the server", programIn(environment, "python"), ...pip);
      await step("the new server does not run", program, "--version");
    });
    const draft = path.join(environment, path.basename(record));
    await fs.writeFile(draft, path.basename(environment));
    await fs.rename(draft, record);
  } catch (error) {
    await remove(environment);
    throw error;
  }
  // The one before stays, since another window may be running it.
  const found = (await fs.readdir(servers)).map((name) => path.join(servers, name));
  await Promise.all(found.filter((entry) => ![environment, earlier, record].includes(entry)).map(remove));
  return (await executable(program)) ?? program;
}

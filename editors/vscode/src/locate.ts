// Where the server and Python are. Call this only in a trusted workspace, whose settings and `.venv` it follows.
import { homedir } from "node:os";
import * as path from "node:path";

import { PVSC_EXTENSION_ID, PythonExtension } from "@vscode/python-extension";
import * as vscode from "vscode";
import which from "which";

import { Problem, openSetting } from "./messages";

export function programIn(environment: string, name: string): string {
  return path.join(environment, process.platform === "win32" ? "Scripts" : "bin", name);
}

export async function executable(name: string): Promise<string | undefined> {
  return (await which(name, { nothrow: true })) ?? undefined;
}

function firstFolder(): string | undefined {
  return vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
}

/** What a user wrote for a program, as a bare name or an absolute path. */
export function programName(value: string): string {
  const base = firstFolder() ?? homedir();
  const name = value.replace(/^~(?=[/\\])/, () => homedir()).replaceAll("${workspaceFolder}", () => base);
  return /[/\\]/.test(name) ? path.resolve(base, name) : name;
}

/** The program that a setting names, if it is set. A wrong setting is an error, not a reason to run another program. */
export async function programOfSetting(key: string): Promise<string | undefined> {
  const value = vscode.workspace.getConfiguration().get<string>(key)?.trim();
  if (!value) return undefined;
  const found = await executable(programName(value));
  if (!found) throw new Problem(`the setting ${key} names ${value}, which is not a program`, openSetting(key));
  return found;
}

/** The API of Microsoft's Python extension, if that is installed and starts. */
export async function pythonExtension(): Promise<PythonExtension | undefined> {
  if (!vscode.extensions.getExtension(PVSC_EXTENSION_ID)) return undefined;
  return PythonExtension.api().catch(() => undefined);
}

/** The folders of the Python environments in use, the most deliberate choice first. */
export async function pythonEnvironments(): Promise<string[]> {
  const known = (await pythonExtension())?.environments;
  const selected = await known?.resolveEnvironment(known.getActiveEnvironmentPath());
  const local = (vscode.workspace.workspaceFolders ?? []).map((folder) => path.join(folder.uri.fsPath, ".venv"));
  const folders = [selected?.executable.sysPrefix, process.env.VIRTUAL_ENV, process.env.CONDA_PREFIX, ...local];
  return folders.filter((folder): folder is string => !!folder);
}

export async function findServer(privateEnvironment: string): Promise<string | undefined> {
  const chosen = await programOfSetting("irls.server.path");
  if (chosen) return chosen;
  const environments = await pythonEnvironments();
  const names = [
    ...environments.map((folder) => programIn(folder, "irls")),
    "irls",
    programIn(privateEnvironment, "irls"),
  ];
  return (await Promise.all(names.map(executable))).find(Boolean);
}

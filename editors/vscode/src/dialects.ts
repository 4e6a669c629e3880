// `irls dialect import`, which finds the roots and includes of a folder by itself, and names the packs in irls.toml.
import * as path from "node:path";

import * as vscode from "vscode";

import { type Actions, Problem, SHOW_LOG, answered, notify, withoutIcons } from "./messages";
import { run, withProgress } from "./programs";
import type { Server } from "./server";

const TITLE = "Import Dialects";
const MOST_FILES = 2000;
const NAMED = 5;
const WITH_INCLUDES: Actions = { "Add Include Folders...": ["irls.importDialect", { again: true }] };

/** What `--json` prints. */
interface Imported {
  dialects: string[];
  failures: { message: string }[];
  warnings: string[];
  problems: string[];
  config: string | null;
}

interface Request {
  cwd: string;
  roots: string[];
  includes: string[];
}

async function browse(defaultUri: vscode.Uri, folders: boolean): Promise<vscode.Uri[]> {
  // On Windows and Linux one dialog cannot offer both.
  const kind = folders ? { canSelectFiles: false, canSelectFolders: true } : { filters: { TableGen: ["td", "json"] } };
  return answered(await vscode.window.showOpenDialog({ title: TITLE, defaultUri, canSelectMany: true, ...kind }));
}

async function pickFiles(folder: vscode.WorkspaceFolder): Promise<vscode.Uri[]> {
  const found = await vscode.workspace.findFiles(new vscode.RelativePattern(folder, "**/*.td"), undefined, MOST_FILES);
  const choices = found.map((uri) => ({ uri, label: withoutIcons(vscode.workspace.asRelativePath(uri, false)) }));
  choices.sort((a, b) => a.label.localeCompare(b.label));
  const placeHolder = "The files that define the ops. Pick none to browse.";
  const options = { title: `${TITLE}: TableGen Files`, placeHolder, canPickMany: true } as const;
  const picked = choices.length ? answered(await vscode.window.showQuickPick(choices, options)) : [];
  return picked.length ? picked.map(({ uri }) => uri) : browse(folder.uri, false);
}

async function askForRoots(folder: vscode.WorkspaceFolder): Promise<string[]> {
  const choices = [
    { label: "$(root-folder) All in This Project", description: folder.uri.fsPath, roots: () => [folder.uri] },
    { label: "$(folder-opened) Source or Build Folders...", roots: () => browse(folder.uri, true) },
    { label: "$(files) TableGen Files...", roots: () => pickFiles(folder) },
  ];
  const placeHolder = "Where the dialects are defined. Their packs are named in irls.toml.";
  const choice = answered(await vscode.window.showQuickPick(choices, { title: TITLE, placeHolder }));
  return (await choice.roots()).map(({ fsPath }) => fsPath);
}

async function askForIncludes({ includes }: Request): Promise<string[]> {
  const typed = await vscode.window.showInputBox({
    title: `${TITLE}: Include Folders`,
    prompt: `Where the included .td files are, separated by "${path.delimiter}".`,
    value: includes.join(path.delimiter),
    ignoreFocusOut: true,
  });
  const names = answered(typed).split(path.delimiter);
  return names.map((name) => name.trim()).filter(Boolean);
}

function projectFolder(): vscode.WorkspaceFolder {
  const file = vscode.window.activeTextEditor?.document.uri;
  const folder = (file && vscode.workspace.getWorkspaceFolder(file)) ?? vscode.workspace.workspaceFolders?.[0];
  if (!folder) throw new Error("open the folder of your project first, so that the dialects have a place to go");
  return folder;
}

function report({ dialects, failures, warnings, problems, config }: Imported): void {
  const faults = [...problems, ...failures.map(({ message }) => message), ...warnings];
  const why = faults[0] + (faults.length > 1 ? ` (and ${faults.length - 1} more in the log)` : "");
  const actions = failures.length ? { ...WITH_INCLUDES, ...SHOW_LOG } : SHOW_LOG;
  if (!dialects.length) throw new Problem(`the import failed: ${why}`, actions);
  const names = dialects.length > NAMED ? `${dialects.length} dialects` : dialects.join(", ");
  const done = `imported ${names}${config ? `; ${vscode.workspace.asRelativePath(config)} names the packs` : ""}`;
  if (failures.length) notify("Warning", `the import is partial: ${done}, but ${why}`, actions);
  else if (faults.length) notify("Warning", `${done}, but ${why}`, actions);
  else notify("Information", done, actions);
}

let last: Request | undefined;

/** `again` repeats the last import, with include folders from the user. */
export async function importDialect(server: Server, log: vscode.LogOutputChannel, how?: unknown): Promise<void> {
  const program = await server.program();
  if (last && (how as { again?: boolean } | undefined)?.again) {
    last = { ...last, includes: await askForIncludes(last) };
  } else {
    const folder = projectFolder();
    last = { cwd: folder.uri.fsPath, roots: await askForRoots(folder), includes: [] };
  }
  const { cwd, roots, includes } = last;
  const parameters = [
    ...["dialect", "import", "--write-config", "--json", ...roots],
    ...includes.flatMap((include) => ["-I", path.resolve(cwd, include)]),
  ];
  const done = await withProgress("importing dialects", (token) => run(program, parameters, { cwd, log, token }));
  if (!done.output) throw new Problem(`the import failed: ${done.reason}`, SHOW_LOG);
  report(JSON.parse(done.output) as Imported);
}

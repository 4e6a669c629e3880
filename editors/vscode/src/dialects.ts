// `irls dialect import`, with its arguments asked for one by one.
import * as path from "node:path";

import * as vscode from "vscode";

import { Problem, SHOW_LOG, answered, notify } from "./messages";
import { run, withProgress } from "./programs";
import type { Server } from "./server";

const ROOTS = "**/{*.td,tablegen_compile_commands.yml}";

async function askForRoots(): Promise<vscode.Uri[]> {
  const found = await vscode.workspace.findFiles(ROOTS);
  const choices = found.map((uri) => ({ uri, label: vscode.workspace.asRelativePath(uri) }));
  const title = "Import a Dialect: TableGen Files";
  if (choices.length) {
    const placeHolder =
      "The files that define the ops, or a build's tablegen_compile_commands.yml. Pick none to browse.";
    choices.sort((a, b) => a.label.localeCompare(b.label));
    const picked = answered(await vscode.window.showQuickPick(choices, { title, placeHolder, canPickMany: true }));
    if (picked.length) return picked.map(({ uri }) => uri);
  }
  const filters = { TableGen: ["td", "json", "yml"] };
  return answered(await vscode.window.showOpenDialog({ title, filters, canSelectMany: true }));
}

/** Projects include their own `.td` files by their path below a folder named `include`. */
function likelyIncludes(roots: vscode.Uri[], base: string): string {
  const folders = roots.map(({ fsPath }) => /^.*[/\\]include(?=[/\\])/.exec(fsPath)?.[0] ?? path.dirname(fsPath));
  return [...new Set(folders.map((folder) => path.relative(base, folder) || "."))].join(path.delimiter);
}

export async function importDialect(
  server: Server,
  memory: vscode.Memento,
  log: vscode.LogOutputChannel,
): Promise<void> {
  const program = await server.program();
  const cwd = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  if (!cwd) throw new Error("open the folder of your project first, so that the dialect has a place to go");

  const ask = async (key: string, title: string, prompt: string, fallback: string) => {
    const options = {
      title: `Import a Dialect: ${title}`,
      prompt,
      value: memory.get(key, fallback),
      ignoreFocusOut: true,
    };
    const answer = answered(await vscode.window.showInputBox(options)).trim() || fallback;
    await memory.update(key, answer);
    return answer;
  };
  const roots = await askForRoots();
  const includes = await ask(
    `includes of ${roots.join()}`,
    "Include Folders",
    `Separate them with "${path.delimiter}". Those installed beside llvm-tblgen need no mention.`,
    likelyIncludes(roots, cwd),
  );
  const folder = await ask("pack folder", "Pack Folder", "Where the packs go, relative to the workspace.", "packs");

  const parameters = [
    ...["dialect", "import", ...roots.map(({ fsPath }) => fsPath), "-o", path.resolve(cwd, folder)],
    ...includes.split(path.delimiter).flatMap((include) => ["-I", path.resolve(cwd, include.trim())]),
  ];
  const done = await withProgress("importing the dialect", (token) => run(program, parameters, { cwd, log, token }));
  if (!done.ok) throw new Problem(`the import failed: ${done.reason}`, SHOW_LOG);

  const settings = vscode.workspace.getConfiguration("irls");
  const folders = settings.get<string[]>("dialects", []);
  if (!folders.includes(folder)) {
    await settings.update("dialects", [...folders, folder], vscode.ConfigurationTarget.Workspace);
  }
  notify("Information", `imported into ${folder}, which the setting irls.dialects names`, SHOW_LOG);
}

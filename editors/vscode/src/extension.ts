import * as vscode from "vscode";

import { registerBytecodeEditor } from "./bytecode";
import { Views, saveAsBytecode } from "./commands";
import { importDialect } from "./dialects";
import { showFailure } from "./messages";
import { watchForRivals } from "./rivals";
import { Server } from "./server";
import { SizeStatus } from "./status";
import { ToolStatus, chooseTool } from "./tool";
import { showTreemap } from "./treemap";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("irls", { log: true });
  const server = (running = new Server(context, log));
  const views = new Views(server);

  const command = (name: string, action: (...parameters: unknown[]) => unknown) =>
    vscode.commands.registerCommand(`irls.${name}`, async (...parameters: unknown[]) => {
      try {
        await action(...parameters);
      } catch (error) {
        showFailure(error);
      }
    });

  context.subscriptions.push(
    log,
    views,
    new SizeStatus(server),
    new ToolStatus(server),
    registerBytecodeEditor(server),
    watchForRivals(),
    command("saveAsBytecode", () => saveAsBytecode(server, activeEditor())),
    command("showGenericForm", () => views.showGenericForm(activeEditor())),
    command("showOpBytes", () => views.showOpBytes(activeEditor())),
    command("showTreemap", (place) => showTreemap(server, activeEditor(), place)),
    command("chooseTool", () => chooseTool(server, activeEditor())),
    command("importDialect", (how) => importDialect(server, log, how)),
    command("installServer", () => server.install()),
    command("restartServer", () => server.restart()),
    command("showLog", () => log.show()),
  );
  void server.restart();
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}

function activeEditor(): vscode.TextEditor {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== "mlir") throw new Error("this command needs an MLIR file in the active editor");
  return editor;
}

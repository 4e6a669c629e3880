import * as vscode from "vscode";

import { registerBytecodeEditor } from "./bytecode";
import { Views, saveAsBytecode } from "./commands";
import { importDialect } from "./dialects";
import { LitTests, testPlace } from "./lit";
import { showFailure } from "./messages";
import { Passes, watchForLogs } from "./passes";
import { watchForRivals } from "./rivals";
import { Server } from "./server";
import { watchForBytecode } from "./sniff";
import { SizeStatus } from "./status";
import { ToolStatus, chooseTool } from "./tool";
import { showTreemap } from "./treemap";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("irls", { log: true });
  const server = (running = new Server(context, log));
  const views = new Views(server);
  const passes = new Passes(server);
  // Made late, or every window would have a Testing view.
  let litTests: LitTests | undefined;
  const tests = () => (litTests ??= new LitTests(server));

  const command = (name: string, action: (...parameters: unknown[]) => unknown) =>
    vscode.commands.registerCommand(`irls.${name}`, async (...parameters: unknown[]) => {
      try {
        await action(...parameters);
      } catch (error) {
        showFailure(error);
      }
    });

  const wakeFor = (document: vscode.TextDocument) => document.languageId === "mlir" && server.wake();
  const firstStart = server.onDidChangeState(() => {
    firstStart.dispose();
    context.subscriptions.push(watchForRivals(), tests());
  });

  context.subscriptions.push(
    log,
    views,
    passes,
    new SizeStatus(server),
    new ToolStatus(server),
    registerBytecodeEditor(server),
    watchForBytecode(),
    watchForLogs(),
    vscode.workspace.onDidOpenTextDocument(wakeFor),
    command("saveAsBytecode", () => saveAsBytecode(server, activeEditor())),
    command("showGenericForm", () => views.showGenericForm(activeEditor())),
    command("showOpBytes", () => views.showOpBytes(activeEditor())),
    command("showTreemap", (place) => showTreemap(server, activeEditor(), "symbol", place)),
    command("showSourceTreemap", () => showTreemap(server, activeEditor(), "source")),
    command("runTest", (place) => tests().runAt(testPlace(place, activeEditor, false))),
    command("runTestPart", () => tests().runAt(testPlace(undefined, activeEditor, true))),
    command("updateChecks", () => tests().execute("updateChecks", testPlace(undefined, activeEditor, false))),
    command("showTestOutput", (place) => tests().showBeside("showOutput", testPlace(place, activeEditor, false))),
    command("traceTest", (place) => tests().showBeside("trace", testPlace(place, activeEditor, true))),
    command("choosePass", () => passes.choose()),
    command("showPassDiff", (lens) => passes.showDiff(lens)),
    command("nextChangingPass", (lens) => passes.step(false, lens)),
    command("previousChangingPass", () => passes.step(true)),
    command("extractModule", () => passes.extract()),
    command("compareWithFile", () => passes.compare(activeEditor())),
    command("chooseTool", () => chooseTool(server, activeEditor())),
    command("importDialect", (how) => importDialect(server, log, how)),
    command("installServer", () => server.install()),
    command("restartServer", () => server.restart()),
    command("showLog", () => log.show()),
  );
  vscode.workspace.textDocuments.forEach(wakeFor);
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}

function activeEditor(): vscode.TextEditor {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== "mlir") throw new Error("this command needs an MLIR file in the active editor");
  return editor;
}

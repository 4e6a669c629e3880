import * as path from "node:path";

import * as vscode from "vscode";

import { showFailure } from "./messages";
import { type Output, type Server, placeIn } from "./server";

/** What the page posts for a click on a tile. Both count from 1, and columns count characters. */
interface Reveal {
  line: number;
  column: number;
}

const panels = new Map<string, vscode.WebviewPanel>();

export async function showTreemap(server: Server, editor: vscode.TextEditor): Promise<void> {
  const { document } = editor;
  const title = `Size of ${path.posix.basename(document.uri.path)}`;
  const draw = async () => {
    const progress = { location: vscode.ProgressLocation.Window, title: "irls: drawing the treemap" };
    const place = placeIn(document, editor.selection.active);
    return (await vscode.window.withProgress(progress, () => server.request<Output>("irls/treemap", place))).output;
  };
  const html = await draw();

  const key = document.uri.toString();
  panels.get(key)?.dispose();
  const panel = vscode.window.createWebviewPanel("irls.treemap", title, vscode.ViewColumn.Beside, {
    enableScripts: true,
    localResourceRoots: [],
  });
  panels.set(key, panel);
  panel.webview.html = html;

  const redraw = async () => {
    const page = await draw().catch(() => undefined);
    if (page === undefined || panels.get(key) !== panel) return;
    panel.webview.html = page;
    panel.title = title;
  };
  const listeners = vscode.Disposable.from(
    panel.webview.onDidReceiveMessage((place: Reveal) =>
      reveal(document.uri, editor.viewColumn, place).catch(showFailure),
    ),
    vscode.workspace.onDidChangeTextDocument((event) => {
      if (event.document !== document || !event.contentChanges.length) return;
      panel.title = `${title} (outdated)`;
    }),
    vscode.workspace.onDidSaveTextDocument((saved) => saved === document && redraw()),
  );
  panel.onDidDispose(() => {
    panels.delete(key);
    listeners.dispose();
  });
}

async function reveal(uri: vscode.Uri, viewColumn: vscode.ViewColumn | undefined, place: Reveal): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  const line = document.lineAt(Math.min(place.line, document.lineCount) - 1);
  // A character takes at most two UTF-16 units, so there is no need to split all of a line of weights.
  const before = Array.from(line.text.slice(0, 2 * place.column)).slice(0, place.column - 1);
  const position = new vscode.Position(line.lineNumber, before.join("").length);
  await vscode.window.showTextDocument(document, { viewColumn, selection: new vscode.Range(position, position) });
}

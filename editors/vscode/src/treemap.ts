// The treemap beside a file. It follows the file's URI, since closing and opening a tab makes a new document.
import * as path from "node:path";

import * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";

import { reasonOf, showFailure } from "./messages";
import { type Output, type Server, placeIn } from "./server";

const PAUSE_MS = 700;

/** What the page posts for a click on a tile. Both count from 1, and columns count characters. */
interface Reveal {
  line: number;
  column: number;
}

type View = "symbol" | "source";

const treemaps = new Map<string, Treemap>();

/** A lens passes its `place`, which may be in another part than the cursor. */
export async function showTreemap(server: Server, editor: vscode.TextEditor, by: View, place?: unknown): Promise<void> {
  const lens = (place as Partial<TextDocumentPositionParams> | undefined)?.position;
  if (lens) editor.selection = new vscode.Selection(lens.line, lens.character, lens.line, lens.character);
  const page = await draw(server, editor.document, editor.selection.active, by);
  const key = editor.document.uri.toString();
  treemaps.get(key)?.panel.dispose();
  treemaps.set(key, new Treemap(server, editor, by, page));
}

async function draw(
  server: Server,
  document: vscode.TextDocument,
  cursor: vscode.Position,
  by: View,
  token?: vscode.CancellationToken,
): Promise<string> {
  const progress = { location: vscode.ProgressLocation.Window, title: "irls: drawing the treemap" };
  const request = () => server.request<Output>("irls/treemap", { ...placeIn(document, cursor), by }, token);
  return (await vscode.window.withProgress(progress, request)).output;
}

class Treemap {
  readonly panel: vscode.WebviewPanel;
  private readonly uri: vscode.Uri;
  private readonly title: string;
  /** It picks the `// -----` part. */
  private cursor: vscode.Position;
  private timer: NodeJS.Timeout | undefined;
  private request: vscode.CancellationTokenSource | undefined;

  constructor(
    private readonly server: Server,
    { document, selection, viewColumn }: vscode.TextEditor,
    private readonly by: View,
    page: string,
  ) {
    const uri = (this.uri = document.uri);
    this.cursor = selection.active;
    this.title = `Size of ${path.posix.basename(uri.path)}`;
    this.panel = vscode.window.createWebviewPanel("irls.treemap", this.title, vscode.ViewColumn.Beside, {
      enableScripts: true,
      localResourceRoots: [],
    });
    this.panel.webview.html = page;

    let visible = true;
    const listeners = vscode.Disposable.from(
      this.panel.webview.onDidReceiveMessage((place: Reveal) => reveal(uri, viewColumn, place).catch(showFailure)),
      this.panel.onDidChangeViewState(() => visible !== (visible = this.panel.visible) && this.redrawSoon()),
      server.onDidCheck((checked) => this.shows(checked) && this.redrawSoon()),
      server.onDidChangeState(() => this.redrawSoon()),
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (!this.shows(event.document.uri) || !event.contentChanges.length) return;
        this.mark("the text has changed");
        this.redrawSoon();
      }),
      vscode.workspace.onDidCloseTextDocument((closed) => {
        if (closed.isUntitled && this.shows(closed.uri)) this.panel.dispose();
      }),
    );
    this.panel.onDidDispose(() => {
      treemaps.delete(uri.toString());
      this.cancel();
      listeners.dispose();
    });
  }

  private shows(uri: vscode.Uri): boolean {
    return uri.toString() === this.uri.toString();
  }

  private mark(outdated: string | null): void {
    this.panel.title = outdated ? `${this.title} (outdated)` : this.title;
    void this.panel.webview.postMessage({ command: "outdated", reason: outdated });
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.request?.cancel();
  }

  /** A hidden treemap waits until it is shown. */
  private redrawSoon(): void {
    this.cancel();
    if (this.panel.visible) this.timer = setTimeout(() => void this.redraw(), PAUSE_MS);
  }

  private async redraw(): Promise<void> {
    const { token } = (this.request = new vscode.CancellationTokenSource());
    const editor = vscode.window.visibleTextEditors.find(({ document }) => this.shows(document.uri));
    this.cursor = editor?.selection.active ?? this.cursor;
    try {
      const page = await draw(
        this.server,
        await vscode.workspace.openTextDocument(this.uri),
        this.cursor,
        this.by,
        token,
      );
      if (token.isCancellationRequested) return;
      // VS Code leaves an equal page alone, and so keeps its zoom.
      this.panel.webview.html = page;
      this.mark(null);
    } catch (error) {
      if (!token.isCancellationRequested) this.mark(reasonOf(error));
    }
  }
}

async function reveal(uri: vscode.Uri, viewColumn: vscode.ViewColumn | undefined, place: Reveal): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  const line = document.lineAt(Math.min(place.line, document.lineCount) - 1);
  // A character takes at most two UTF-16 units, so there is no need to split all of a line of weights.
  const before = Array.from(line.text.slice(0, 2 * place.column)).slice(0, place.column - 1);
  const position = new vscode.Position(line.lineNumber, before.join("").length);
  await vscode.window.showTextDocument(document, { viewColumn, selection: new vscode.Range(position, position) });
}

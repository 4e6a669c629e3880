// A custom editor can only be a web page, which has no hovers. So this one hands over to a read-only text document,
// and stays only to say why a file cannot be shown.
import * as vscode from "vscode";

import { reasonOf } from "./messages";
import { BYTECODE_SCHEME, type Output, type Server } from "./server";

const VIEW_TYPE = "irls.bytecode";

class BytecodeText implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly watchers = new Map<string, vscode.Disposable>();

  constructor(private readonly server: Server) {}

  async provideTextDocumentContent(uri: vscode.Uri, token: vscode.CancellationToken): Promise<string> {
    const file = uri.with({ scheme: "file" });
    const { output } = await this.server.request<Output>("mlir/convertFromBytecode", { uri: file.toString() }, token);
    if (!this.watchers.has(uri.toString())) this.watchers.set(uri.toString(), this.watch(file, uri));
    return output;
  }

  private watch(file: vscode.Uri, shown: vscode.Uri): vscode.Disposable {
    // The file's own name may hold characters that mean something in a pattern.
    const pattern = new vscode.RelativePattern(vscode.Uri.joinPath(file, ".."), "*.mlirbc");
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    const reload = (changed: vscode.Uri) => changed.fsPath === file.fsPath && this.changed.fire(shown);
    watcher.onDidChange(reload);
    watcher.onDidCreate(reload);
    return watcher;
  }

  forget(uri: vscode.Uri): void {
    this.watchers.get(uri.toString())?.dispose();
    this.watchers.delete(uri.toString());
  }

  dispose(): void {
    vscode.Disposable.from(this.changed, ...this.watchers.values()).dispose();
  }
}

function page(text: string): string {
  const escaped = text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<!DOCTYPE html><meta http-equiv="Content-Security-Policy" content="default-src 'none'"><p>${escaped}</p>`;
}

/** The aliases come first, and there may be one for the location of every op. */
function firstOp(document: vscode.TextDocument): vscode.Range {
  const start = document.positionAt(Math.max(0, document.getText().search(/^[^#!\n]/m)));
  return new vscode.Range(start, start);
}

function handOver(server: Server, file: vscode.Uri, panel: vscode.WebviewPanel): void {
  let open = true;
  const attempt = async () => {
    panel.webview.html = page("Reading bytecode...");
    const uri = file.with({ scheme: BYTECODE_SCHEME });
    try {
      const document = await vscode.workspace.openTextDocument(uri);
      if (!open) return;
      const selection = firstOp(document);
      await vscode.window.showTextDocument(document, { viewColumn: panel.viewColumn, preview: false, selection });
      panel.dispose();
    } catch (error) {
      // VS Code puts the URI in front of the provider's own message.
      const reason = reasonOf(error).replace(/^cannot open \S+ Detail: /, "");
      if (open) panel.webview.html = page(`irls cannot show this file: ${reason}`);
    }
  };
  let waitsForServer = server.problem !== undefined;
  const retry = server.onDidChangeState(() => {
    if (server.problem) waitsForServer = true;
    else if (waitsForServer && server.running) {
      waitsForServer = false;
      void attempt();
    }
  });
  panel.onDidDispose(() => {
    open = false;
    retry.dispose();
  });
  void attempt();
}

export function registerBytecodeEditor(server: Server): vscode.Disposable {
  const text = new BytecodeText(server);
  return vscode.Disposable.from(
    text,
    vscode.workspace.registerTextDocumentContentProvider(BYTECODE_SCHEME, text),
    vscode.workspace.onDidCloseTextDocument((document) => text.forget(document.uri)),
    vscode.window.registerCustomEditorProvider(VIEW_TYPE, {
      openCustomDocument: (uri: vscode.Uri) => ({ uri, dispose: () => undefined }),
      resolveCustomEditor: (document, panel) => handOver(server, document.uri, panel),
    } satisfies vscode.CustomReadonlyEditorProvider),
  );
}

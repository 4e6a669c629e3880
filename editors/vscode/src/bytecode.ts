// A bytecode file as read-only IR. A custom editor can only be a web page, which has no hovers, so this one hands over
// to a text document. That comes from a file system, because VS Code restores no other kind after a reload.
import * as vscode from "vscode";

import { reasonOf, showFailure } from "./messages";
import { BYTECODE_EDITOR, BYTECODE_SCHEME, type Output, type Server, about } from "./server";
import type { FileSize } from "./status";

function readOnly(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

class BytecodeText implements vscode.FileSystemProvider {
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  /** VS Code reads a file again only if its time has moved on. */
  private readonly times = new Map<string, number>();

  readonly writeFile = readOnly;
  readonly createDirectory = readOnly;
  readonly delete = readOnly;
  readonly rename = readOnly;

  constructor(private readonly server: Server) {}

  stat(uri: vscode.Uri): vscode.FileStat {
    const mtime = this.times.get(uri.toString()) ?? Date.now();
    this.times.set(uri.toString(), mtime);
    return { type: vscode.FileType.File, ctime: 0, mtime, size: 0 };
  }

  readDirectory(): [] {
    return [];
  }

  /** The server watches the file: see `follow`. */
  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  /** A failure is text too. If this threw, the tab would keep the IR of a file that is no more. */
  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    const file = { uri: uri.with({ scheme: "file" }).toString() };
    try {
      return Buffer.from((await this.server.request<Output>("mlir/convertFromBytecode", file)).output);
    } catch (error) {
      const lines = `irls cannot show this file: ${reasonOf(error)}\nIt tries again when the file or a setting changes.`;
      return Buffer.from(`${lines.replace(/^/gm, "// ")}\n`);
    }
  }

  /** The server checks a text again when its file, settings, dialects or tool change, and has no size for a stale one. */
  async follow(uri: vscode.Uri): Promise<void> {
    if (uri.scheme !== BYTECODE_SCHEME) return;
    const answer = await this.server.request<FileSize>("irls/fileSize", about({ uri })).catch(() => undefined);
    if (answer?.size !== null) return;
    this.times.set(uri.toString(), Math.max(Date.now(), this.stat(uri).mtime + 1));
    this.changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
  }

  dispose(): void {
    this.changed.dispose();
  }
}

/** The aliases come first, and there may be one for the location of every op. */
function firstOp(document: vscode.TextDocument): vscode.Range {
  const start = document.positionAt(Math.max(0, document.getText().search(/^[^#!\n]/m)));
  return new vscode.Range(start, start);
}

export async function showBytecode(
  file: vscode.Uri,
  viewColumn?: vscode.ViewColumn,
  wanted = () => true,
): Promise<void> {
  const document = await vscode.workspace.openTextDocument(file.with({ scheme: BYTECODE_SCHEME }));
  if (!wanted()) return;
  await vscode.window.showTextDocument(document, { viewColumn, preview: false, selection: firstOp(document) });
}

/** VS Code goes by the file's name, which may be anything. */
function markAsMlir(document: vscode.TextDocument): void {
  if (document.uri.scheme !== BYTECODE_SCHEME || document.languageId === "mlir") return;
  void vscode.languages.setTextDocumentLanguage(document, "mlir");
}

async function handOver(file: vscode.Uri, panel: vscode.WebviewPanel): Promise<void> {
  let open = true;
  panel.onDidDispose(() => (open = false));
  panel.webview.html = `<!DOCTYPE html><meta http-equiv="Content-Security-Policy" content="default-src 'none'"><p>Reading bytecode...</p>`;
  try {
    await showBytecode(file, panel.viewColumn, () => open);
  } catch (error) {
    showFailure(error);
  }
  panel.dispose();
}

export function registerBytecodeEditor(server: Server): vscode.Disposable {
  const text = new BytecodeText(server);
  return vscode.Disposable.from(
    text,
    vscode.workspace.registerFileSystemProvider(BYTECODE_SCHEME, text, { isCaseSensitive: true, isReadonly: true }),
    vscode.workspace.onDidOpenTextDocument(markAsMlir),
    server.onDidCheck((uri) => text.follow(uri)),
    vscode.window.registerCustomEditorProvider(BYTECODE_EDITOR, {
      openCustomDocument: (uri: vscode.Uri) => ({ uri, dispose: () => undefined }),
      resolveCustomEditor: (document, panel) => void handOver(document.uri, panel),
    } satisfies vscode.CustomReadonlyEditorProvider),
  );
}

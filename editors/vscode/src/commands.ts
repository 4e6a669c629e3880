// The commands that turn the active document into something else.
import * as path from "node:path";

import * as vscode from "vscode";

import { bytes, notify } from "./messages";
import { type Output, type Server, placeIn } from "./server";

const VIEW_SCHEME = "irls-view";

function stemOf(uri: vscode.Uri): string {
  return path.posix.parse(uri.path).name;
}

async function outputOf(server: Server, method: string, parameters: object): Promise<string> {
  const progress = { location: vscode.ProgressLocation.Window, title: "irls" };
  return (await vscode.window.withProgress(progress, () => server.request<Output>(method, parameters))).output;
}

export async function saveAsBytecode(server: Server, { document }: vscode.TextEditor): Promise<void> {
  // Before the dialog, so that nobody picks a name for a text that cannot be encoded.
  const data = Buffer.from(
    await outputOf(server, "mlir/convertToBytecode", { uri: document.uri.toString() }),
    "base64",
  );
  const folder = document.isUntitled
    ? vscode.workspace.workspaceFolders?.[0]?.uri
    : vscode.Uri.joinPath(document.uri.with({ scheme: "file" }), "..");
  const target = await vscode.window.showSaveDialog({
    title: "Save as Bytecode",
    defaultUri: folder && vscode.Uri.joinPath(folder, `${stemOf(document.uri)}.mlirbc`),
    filters: { "MLIR bytecode": ["mlirbc"] },
  });
  if (!target) return;
  await vscode.workspace.fs.writeFile(target, data);
  notify("Information", `wrote ${bytes(data.length)} to ${vscode.workspace.asRelativePath(target)}`);
}

/** Read-only documents beside the source, which close without asking to be saved. */
export class Views implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly texts = new Map<string, string>();
  private readonly subscriptions = vscode.Disposable.from(
    this.changed,
    vscode.workspace.registerTextDocumentContentProvider(VIEW_SCHEME, this),
    vscode.workspace.onDidCloseTextDocument((document) => this.texts.delete(document.uri.toString())),
  );

  constructor(private readonly server: Server) {}

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.texts.get(uri.toString());
  }

  showGenericForm(editor: vscode.TextEditor): Promise<void> {
    return this.show(editor, "irls/genericForm", "generic.mlir");
  }

  showOpBytes(editor: vscode.TextEditor): Promise<void> {
    return this.show(editor, "irls/opBytes", "bytes.txt");
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async show({ document, selection }: vscode.TextEditor, method: string, suffix: string): Promise<void> {
    const text = await outputOf(this.server, method, placeIn(document, selection.active));
    const uri = vscode.Uri.joinPath(
      document.uri.with({ scheme: VIEW_SCHEME }),
      "..",
      `${stemOf(document.uri)}.${suffix}`,
    );
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }
}

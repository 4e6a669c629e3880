// Pass logs: knowing one by its text, moving between the passes that changed something, and VS Code's own diff view.
import * as path from "node:path";

import * as vscode from "vscode";
import type { Location, TextDocumentPositionParams } from "vscode-languageclient";

import { answered, notify, withoutIcons } from "./messages";
import { type Output, type Server, about, placeIn } from "./server";

const DIFF_SCHEME = "irls-diff";
const HEADER = /(?:\/\/ -----\/\/|\/\/ \*\*\*) IR Dump (?:Before|After) |^\*\*\* IR Dump (?:Before|After) \S+ \*\*\*/m;

interface Row {
  index: number;
  title: string;
  detail: string;
  changed: boolean | null;
  location: Location;
}

interface Sides {
  before: string;
  after: string;
  changed: boolean;
}

/** A place in a log. */
interface Spot {
  document: vscode.TextDocument;
  position: vscode.Position;
}

/** A `.log` or `.txt` file becomes MLIR if it has dumps. Only once, so that the user can change it back. */
export function watchForLogs(): vscode.Disposable {
  const switched = new Set<string>();
  const look = (document: vscode.TextDocument) => {
    const { uri, languageId } = document;
    if (!["log", "plaintext"].includes(languageId) || !/\.(log|txt)$/i.test(uri.path)) return;
    if (uri.scheme !== "file" || switched.has(uri.toString()) || !HEADER.test(document.getText())) return;
    switched.add(uri.toString());
    void vscode.languages.setTextDocumentLanguage(document, "mlir");
  };
  vscode.workspace.textDocuments.forEach(look);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(look),
    vscode.workspace.onDidCloseTextDocument(({ isClosed, uri }) => isClosed && switched.delete(uri.toString())),
  );
}

async function spotAt(uri: string, { line, character }: { line: number; character: number }): Promise<Spot> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  return { document, position: new vscode.Position(line, character) };
}

function headerOf({ location }: Row): Promise<Spot> {
  return spotAt(location.uri, location.range.start);
}

async function reveal({ document, position }: Spot): Promise<void> {
  const selection = new vscode.Range(position, position);
  (await vscode.window.showTextDocument(document, { selection })).revealRange(
    selection,
    vscode.TextEditorRevealType.AtTop,
  );
}

export class Passes implements vscode.TextDocumentContentProvider {
  // Each side of a diff that is shown, with the dump that it is about.
  private readonly sides = new Map<string, { text: string; row: Row | undefined }>();
  private shown = 0;
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(DIFF_SCHEME, this),
    vscode.workspace.onDidCloseTextDocument((document) => this.sides.delete(document.uri.toString())),
  );

  constructor(private readonly server: Server) {}

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.sides.get(uri.toString())?.text;
  }

  async showDiff(lens?: unknown): Promise<void> {
    await this.diffAt(await this.spot(lens));
  }

  /** In the log this moves the cursor, and in a diff it shows the other pass's. */
  async step(backward: boolean, lens?: unknown): Promise<void> {
    const left = this.activeDiff();
    const row = await this.ask<Row | null>("irls/changingPass", await this.spot(lens), { backward });
    if (!row) return notify("Information", `no ${backward ? "earlier" : "later"} pass changed anything`);
    if (!left) return reveal(await headerOf(row));
    await this.diffAt(await headerOf(row));
    // A preview tab has been replaced already.
    const { tabGroups } = vscode.window;
    const old = tabGroups.activeTabGroup.tabs.filter((tab) => this.rowOf(tab) === left);
    await tabGroups.close(old, true);
  }

  async choose(): Promise<void> {
    const rows = await this.ask<Row[]>("irls/passes", await this.spot());
    const items = rows
      .filter((row) => row.changed !== false)
      .map((row) => ({ label: withoutIcons(`${row.index}: ${row.title}`), description: row.detail, row }));
    const title = `Passes that changed something, or may have (${items.length} of ${rows.length} dumps)`;
    await reveal(await headerOf(answered(await vscode.window.showQuickPick(items, { title })).row));
  }

  async extract(): Promise<void> {
    const { output } = await this.ask<Output>("irls/passModule", await this.spot());
    await vscode.window.showTextDocument(
      await vscode.workspace.openTextDocument({ language: "mlir", content: output }),
    );
  }

  async compare({ document }: vscode.TextEditor): Promise<void> {
    const [other] = answered(await vscode.window.showOpenDialog({ title: "Compare IR With", openLabel: "Compare" }));
    if (!other) return;
    const sides = await this.server.request<Sides>("irls/compare", { ...about(document), other: other.toString() });
    const names = [other, document.uri].map((uri) => path.posix.basename(uri.path));
    if (sides.changed) await this.open(sides, names.join(" ↔ "));
    else notify("Information", `${names.join(" and ")} have the same IR`);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private activeDiff(): Row | undefined {
    return this.rowOf(vscode.window.tabGroups.activeTabGroup.activeTab);
  }

  private rowOf(tab: vscode.Tab | undefined): Row | undefined {
    const input = tab?.input;
    return input instanceof vscode.TabInputTextDiff ? this.sides.get(input.modified.toString())?.row : undefined;
  }

  /** That of a lens, of the diff that is shown, or of the cursor. A button in the title passes a URI. */
  private async spot(lens?: unknown): Promise<Spot> {
    if (lens instanceof Object && "textDocument" in lens) {
      const { textDocument, position } = lens as TextDocumentPositionParams;
      return spotAt(textDocument.uri, position);
    }
    const row = this.activeDiff();
    if (row) return headerOf(row);
    const editor = vscode.window.activeTextEditor;
    if (editor?.document.languageId !== "mlir") throw new Error("this command needs a pass log in the active editor");
    return { document: editor.document, position: editor.selection.active };
  }

  private async ask<T>(method: string, { document, position }: Spot, more: object = {}): Promise<T> {
    const progress = { location: vscode.ProgressLocation.Window, title: "irls" };
    return vscode.window.withProgress(progress, () =>
      this.server.request<T>(method, { ...placeIn(document, position), ...more }),
    );
  }

  private async diffAt(spot: Spot): Promise<void> {
    const diff = await this.ask<Sides & { dump: Row }>("irls/passDiff", spot);
    const title = `${diff.dump.index}: ${diff.dump.title}`;
    if (diff.changed) await this.open(diff, title, diff.dump);
    else notify("Information", `the pass of dump ${diff.dump.index} changed nothing`);
  }

  private async open(sides: Sides, title: string, row?: Row): Promise<void> {
    const folder = `/${row ? "pass" : "files"}/${++this.shown}`;
    const uris = (["before", "after"] as const).map((side) => {
      const uri = vscode.Uri.from({ scheme: DIFF_SCHEME, path: `${folder}/${side}.mlir` });
      this.sides.set(uri.toString(), { text: sides[side], row });
      return uri;
    });
    await vscode.commands.executeCommand("vscode.diff", ...uris, title);
  }
}

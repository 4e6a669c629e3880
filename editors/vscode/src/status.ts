// The status bar's bytecode size. It is shown only for the text and the part that it was measured for.
import * as vscode from "vscode";

import { bytes, reasonOf, withoutIcons } from "./messages";
import { SERVED, type Server, placeIn } from "./server";

const PAUSE_MS = 300;
const SETTING = "irls.client.sizeInStatusBar";
const PART_MARKER = "// -----";

export interface FileSize {
  size: number | null;
  reason: string | null;
  measured_for?: string | null;
}

export class SizeStatus {
  private readonly item = vscode.window.createStatusBarItem("irls.size", vscode.StatusBarAlignment.Right, 101);
  private readonly subscriptions: vscode.Disposable[];
  private timer: NodeJS.Timeout | undefined;
  private request: vscode.CancellationTokenSource | undefined;
  /** The offsets between which the cursor stays in the part that was asked about. */
  private part: [number, number] | undefined;

  constructor(private readonly server: Server) {
    this.item.name = "MLIR Bytecode Size";
    const ifActive = (uri: vscode.Uri) => {
      if (uri.toString() === vscode.window.activeTextEditor?.document.uri.toString()) this.refresh();
    };
    this.subscriptions = [
      this.item,
      server.onDidChangeState(() => this.refresh()),
      server.onDidCheck(ifActive),
      vscode.window.onDidChangeActiveTextEditor(() => this.refresh()),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.leftPart(textEditor) && this.refresh()),
      vscode.workspace.onDidOpenTextDocument((document) => ifActive(document.uri)),
      vscode.workspace.onDidChangeTextDocument((event) => event.contentChanges.length && ifActive(event.document.uri)),
      vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(SETTING) && this.refresh()),
    ];
  }

  dispose(): void {
    this.cancel();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private leftPart(editor: vscode.TextEditor): boolean {
    if (!this.part || editor !== vscode.window.activeTextEditor) return false;
    const offset = editor.document.offsetAt(editor.selection.active);
    return offset < this.part[0] || offset > this.part[1];
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.request?.cancel();
    this.request = this.part = undefined;
  }

  private refresh(): void {
    this.cancel();
    const editor = vscode.window.activeTextEditor;
    const problem = this.server.problem;
    if (!editor || !vscode.languages.match(SERVED, editor.document)) {
      this.item.hide();
    } else if (problem) {
      const command = vscode.workspace.isTrusted ? "irls.restartServer" : "workbench.trust.manage";
      this.show("$(warning) irls is off", problem.message, command);
    } else if (!vscode.workspace.getConfiguration().get(SETTING)) {
      this.item.hide();
    } else {
      this.show("$(file-binary) …", this.server.running ? "Measuring the bytecode" : "Waiting for the server");
      this.timer = setTimeout(() => void this.measure(editor), PAUSE_MS);
    }
  }

  private async measure({ document, selection }: vscode.TextEditor): Promise<void> {
    const { token } = (this.request = new vscode.CancellationTokenSource());
    const text = document.getText();
    this.part = partAround(text, document.offsetAt(selection.active));
    const subject = text.includes(PART_MARKER) ? "this part" : "this file";
    const { size, reason, measured_for } = await this.server
      .request<FileSize>("irls/fileSize", placeIn(document, selection.active), token)
      .catch((error: unknown): FileSize => ({ size: null, reason: reasonOf(error) }));
    if (token.isCancellationRequested) return;
    if (size === null) return this.show("$(file-binary) no size", `No bytecode size: ${reason}`);
    const target = measured_for ? ` for ${measured_for}` : "";
    const tooltip = `The size of ${subject} as bytecode${target}. Click for a treemap.`;
    this.show(`$(file-binary) ${bytes(size)}${withoutIcons(target)}`, tooltip);
  }

  private show(text: string, tooltip: string, command = "irls.showTreemap"): void {
    Object.assign(this.item, { text, tooltip, command });
    this.item.show();
  }
}

/** The stretch around `offset` that has no marker. Within a marker it is just `offset`, so that the server decides. */
function partAround(text: string, offset: number): [number, number] {
  const before = text.lastIndexOf(PART_MARKER, offset);
  const start = before < 0 ? 0 : before + PART_MARKER.length + 1;
  const after = text.indexOf(PART_MARKER, offset);
  return offset < start ? [offset, offset] : [start, after < 0 ? text.length : after - 1];
}

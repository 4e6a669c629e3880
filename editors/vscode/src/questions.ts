// The server's questions. VS Code hides a notification after some seconds, so the status bar has to know which still wait.
import * as vscode from "vscode";
import type { MessageActionItem, ShowMessageRequestParams } from "vscode-languageclient/node";

import { levelOf, plain } from "./messages";

export class Questions {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly waiting = new Set<ShowMessageRequestParams>();

  get first(): string | undefined {
    return [...this.waiting][0]?.message;
  }

  async ask(question: ShowMessageRequestParams): Promise<MessageActionItem | null> {
    const text = plain(`irls: ${question.message.replace(/^irls: /, "")}`);
    this.waiting.add(question);
    this.changed.fire();
    try {
      return (await vscode.window[`show${levelOf(question.type)}Message`](text, ...(question.actions ?? []))) ?? null;
    } finally {
      this.waiting.delete(question);
      this.changed.fire();
    }
  }

  /** The server that asked is gone, or choosing a tool has settled the matter. */
  forget(): void {
    this.waiting.clear();
    this.changed.fire();
  }

  dispose(): void {
    this.changed.dispose();
  }
}

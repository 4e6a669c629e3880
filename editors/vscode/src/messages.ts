// Notifications turn `[label](command:...)` into a link, so all that may quote a file goes through here.
import * as vscode from "vscode";
import { MessageType } from "vscode-languageclient/node";

export function plain(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}

/** The status bar and quick picks turn `$(name)` into an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$\u200b(");
}

/** A dialog that is dismissed ends its command in silence. */
export function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function bytes(count: number): string {
  return `${count.toLocaleString("en")} B`;
}

/** Buttons by their label, each with the command that it runs and that command's arguments. */
export type Actions = Record<string, [command: string, ...parameters: unknown[]]>;

export const SHOW_LOG: Actions = { "Show Log": ["irls.showLog"] };

export function openSetting(name: string): Actions {
  return { "Open Settings": ["workbench.action.openSettings", name] };
}

/** A failure with something that the user can do about it. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly actions: Actions,
  ) {
    super(message);
  }
}

type Level = "Error" | "Warning" | "Information";

export function levelOf(type: MessageType): Level {
  return type === MessageType.Error ? "Error" : type === MessageType.Warning ? "Warning" : "Information";
}

export function notify(level: Level, message: string, actions: Actions = {}): void {
  void vscode.window[`show${level}Message`](plain(`irls: ${message}`), ...Object.keys(actions)).then((label) => {
    const action = label && actions[label];
    return action && vscode.commands.executeCommand(...action);
  });
}

export function showFailure(error: unknown): void {
  if (error instanceof vscode.CancellationError) return;
  notify("Error", reasonOf(error), error instanceof Problem ? error.actions : {});
}

// The project's own `*-opt`: showing which one is in use, and choosing another. The server keeps the choice.
import * as path from "node:path";

import * as vscode from "vscode";

import { programName } from "./locate";
import { answered, notify, openSetting, withoutIcons } from "./messages";
import { SERVED, type Server, about } from "./server";

const PAUSE_MS = 300;
// PATH may hold dozens, which would push the other choices out of sight.
const FIRST_PROGRAMS = 5;
const TITLE = "Choose the Project's Tool";

interface Tool {
  name: string | null;
  path: string | null;
  origin: string | null;
  state: "none" | "untrusted" | "failed" | "ready";
  message: string;
  candidates: string[];
}

interface Choice extends vscode.QuickPickItem {
  /** Gives the program, or null for none. */
  program: () => string | null | Promise<string>;
}

async function browse(): Promise<string> {
  const picked = await vscode.window.showOpenDialog({ title: TITLE, openLabel: "Use" });
  return answered(picked?.[0]).fsPath;
}

async function askForName(): Promise<string> {
  const prompt = "A name such as iree-opt, or a path, which may be relative to the workspace folder.";
  const typed = await vscode.window.showInputBox({ title: TITLE, prompt, ignoreFocusOut: true });
  return programName(answered(typed?.trim() || undefined));
}

export async function chooseTool(server: Server, { document }: vscode.TextEditor): Promise<void> {
  const now = await server.request<Tool>("irls/tool", about(document));
  const programs = [...new Set([...(now.path ? [now.path] : []), ...now.candidates])].map((found) => ({
    label: `$(tools) ${withoutIcons(path.basename(found))}`,
    description: withoutIcons(found) + (found === now.path && now.state === "ready" ? " (in use)" : ""),
    program: () => found,
  }));
  const choices: Choice[] = [
    ...programs.slice(0, FIRST_PROGRAMS),
    { label: "$(folder-opened) Browse...", program: browse },
    { label: "$(edit) Type a Name or Path...", program: askForName },
    { label: "$(circle-slash) None", description: "irls works by itself", program: () => null },
    ...programs.slice(FIRST_PROGRAMS),
  ];
  const options = { title: TITLE, placeHolder: now.message, matchOnDescription: true };
  const tool = await answered(await vscode.window.showQuickPick(choices, options)).program();
  const { state, message } = await server.request<Tool>("irls/chooseTool", { ...about(document), tool });
  server.questions.forget();
  const overridden = vscode.workspace.getConfiguration().get("irls.tool");
  const level = overridden || state === "failed" || state === "untrusted" ? "Warning" : "Information";
  notify(level, message, overridden ? openSetting("irls.tool") : {});
}

export class ToolStatus {
  private readonly item = vscode.window.createStatusBarItem("irls.tool", vscode.StatusBarAlignment.Right, 100.9);
  private readonly subscriptions: vscode.Disposable[];
  private timer: NodeJS.Timeout | undefined;
  private request: vscode.CancellationTokenSource | undefined;

  constructor(private readonly server: Server) {
    this.item.name = "MLIR Tool";
    const reset = () => {
      this.item.hide();
      this.refresh();
    };
    this.subscriptions = [
      this.item,
      server.onDidChangeState(reset),
      server.questions.onDidChange(reset),
      server.onDidCheck((uri) => {
        if (uri.toString() === vscode.window.activeTextEditor?.document.uri.toString()) this.refresh();
      }),
      vscode.window.onDidChangeActiveTextEditor(reset),
    ];
  }

  dispose(): void {
    this.cancel();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.request?.cancel();
  }

  private refresh(): void {
    this.cancel();
    const document = vscode.window.activeTextEditor?.document;
    const question = this.server.questions.first;
    if (!this.server.running) return;
    if (question !== undefined) {
      this.show("$(question) irls has a question", question, "notifications.showList");
    } else if (document && vscode.languages.match(SERVED, document)) {
      this.timer = setTimeout(() => void this.ask(document), PAUSE_MS);
    }
  }

  private async ask(document: vscode.TextDocument): Promise<void> {
    const { token } = (this.request = new vscode.CancellationTokenSource());
    const tool = await this.server.request<Tool>("irls/tool", about(document), token).catch(() => undefined);
    if (token.isCancellationRequested) return;
    if (!tool) return this.item.hide();
    const name = withoutIcons(tool.name ?? "the tool");
    const texts = {
      none: "$(tools) no tool",
      untrusted: `$(shield) ${name} is not trusted`,
      failed: `$(warning) ${name} failed`,
      ready: `$(tools) ${name}`,
    };
    const place = tool.path && !tool.message.includes(tool.path) ? [tool.path] : [];
    this.show(texts[tool.state], [tool.message, ...place, "Click to choose a tool."].join("\n"), "irls.chooseTool");
  }

  private show(text: string, tooltip: string, command: string): void {
    Object.assign(this.item, { text, tooltip, command });
    this.item.show();
  }
}

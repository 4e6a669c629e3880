// One run of the server: its process, and the language client that talks to it. It is never started a second time.
import { existsSync } from "node:fs";

import * as vscode from "vscode";
import {
  CloseAction,
  ErrorAction,
  LanguageClient,
  type LanguageClientOptions,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";

import { reasonOf } from "./messages";
import { kill, launch, whyEnded } from "./programs";

export const PATIENCE_S = 15;
const SLOW_REQUEST_MS = 3000;
const LAST_WORDS_MS = 1000;
const KEPT_ERRORS = 4000;

/** The library's own notifications name no cause and no remedy, so they only go to the log. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export interface Listener {
  /** It has not answered for `PATIENCE_S`, or now has after all. */
  onSilence(silent: boolean): void;
  /** It has ended unasked. */
  onEnd(reason: string, hadStarted: boolean): void;
}

export class Connection {
  readonly client: LanguageClient;
  private readonly process;
  private readonly ended: Promise<string>;
  private hasStarted = false;
  private over = false;
  private probing = false;

  constructor(
    readonly command: string,
    options: LanguageClientOptions,
    private readonly listener: Listener,
  ) {
    const child = (this.process = launch(command, ["--stdio"], workingFolder()));
    let errors = "";
    child.stderr.on("data", (text: Buffer) => (errors = (errors + text.toString()).slice(-KEPT_ERRORS)));
    this.ended = new Promise((resolve) => {
      child.on("error", ({ message }) => resolve(message));
      // What a server logged while it ran is not why it stopped.
      child.on("close", () => resolve(whyEnded(child, this.hasStarted ? "" : errors)));
    });
    this.client = new QuietClient("irls", () => Promise.resolve(child), {
      ...options,
      // Otherwise each stack trace that the client logs also pops up.
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          void this.end("it closed its output");
          return { action: CloseAction.DoNotRestart, handled: true };
        },
      },
    });
  }

  get running(): boolean {
    return this.client.state === State.Running;
  }

  /** Settles once the server runs or has ended, which may be never. */
  async start(): Promise<void> {
    void this.ended.then((reason) => this.end(reason));
    try {
      await this.patiently(this.client.start());
      this.hasStarted = true;
    } catch (error) {
      await this.end(reasonOf(error));
    }
  }

  async request<T>(method: string, parameters: object, token?: vscode.CancellationToken): Promise<T> {
    const slow = setTimeout(() => void this.probe(), SLOW_REQUEST_MS);
    try {
      return await (token
        ? this.client.sendRequest<T>(method, parameters, token)
        : this.client.sendRequest<T>(method, parameters));
    } finally {
      clearTimeout(slow);
    }
  }

  async stop(): Promise<void> {
    this.over = true;
    // This gives up on a server that does not answer, and refuses one that has not started.
    await this.client.dispose().catch(() => undefined);
    await this.endedOr("");
    kill(this.process);
  }

  /** Long work is no fault. But between its slices a sound server refuses a `$/` request, as the protocol demands. */
  private async probe(): Promise<void> {
    if (this.probing || this.over) return;
    this.probing = true;
    await this.patiently(this.client.sendRequest("$/ping").catch(() => undefined));
    this.probing = false;
  }

  private async patiently(answer: Promise<unknown>): Promise<void> {
    let silent = false;
    const timer = setTimeout(() => this.over || this.listener.onSilence((silent = true)), PATIENCE_S * 1000);
    try {
      await answer;
    } finally {
      clearTimeout(timer);
    }
    if (silent && !this.over) this.listener.onSilence(false);
  }

  private endedOr(otherwise: string): Promise<string> {
    return Promise.race([this.ended, new Promise<string>((resolve) => setTimeout(resolve, LAST_WORDS_MS, otherwise))]);
  }

  private async end(otherwise: string): Promise<void> {
    const reason = await this.endedOr(otherwise);
    if (this.over) return;
    this.over = true;
    kill(this.process);
    this.listener.onEnd(reason, this.hasStarted);
  }
}

/** The first workspace folder, which may have been deleted. */
function workingFolder(): string | undefined {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  return folder && existsSync(folder) ? folder : undefined;
}

// The life of the one server of a window.
import * as vscode from "vscode";
import {
  CloseAction,
  ErrorAction,
  type ErrorHandler,
  LanguageClient,
  RevealOutputChannelOn,
  ShowMessageNotification,
  ShowMessageRequest,
  State,
} from "vscode-languageclient/node";

import { installServer, privateEnvironment } from "./install";
import { findServer, pythonExtension } from "./locate";
import { Problem, SHOW_LOG, levelOf, notify, reasonOf, showFailure } from "./messages";
import { Questions } from "./questions";

export const BYTECODE_SCHEME = "irls-bytecode";
export const SERVED = ["file", "untitled", BYTECODE_SCHEME].map((scheme) => ({ scheme, language: "mlir" }));

const UNTRUSTED = new Problem("the server does not run until you trust this workspace", {
  "Manage Trust": ["workbench.trust.manage"],
});
const NOT_INSTALLED = new Problem(
  "the language server is not installed; this extension carries it, and can install it in a private Python environment",
  { Install: ["irls.installServer"], "Open Settings": ["workbench.action.openSettings", "irls.server.path"] },
);
const STOPPED = new Problem("the server has stopped", { Restart: ["irls.restartServer"], ...SHOW_LOG });

export class Server {
  private readonly stateChanged = new vscode.EventEmitter<void>();
  private readonly checked = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChangeState = this.stateChanged.event;
  /** Diagnostics have come, as they do after any change to a document's text, settings, dialects or tool. */
  readonly onDidCheck = this.checked.event;
  readonly questions = new Questions();

  private client: LanguageClient | undefined;
  private command: string | undefined;
  private failure: Error | undefined;
  // Starts, stops and installs take turns.
  private turn: Promise<void> = Promise.resolve();
  private waiting = 0;
  private followsPython = false;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    context.subscriptions.push(
      this.stateChanged,
      this.checked,
      this.questions,
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration("irls.server.path") && this.restart(),
      ),
    );
  }

  get running(): boolean {
    return this.client?.state === State.Running;
  }

  /** Why there is no server, unless it runs or is about to. */
  get problem(): Error | undefined {
    if (this.waiting > 0 || this.running || this.client?.state === State.Starting) return undefined;
    return this.failure ?? STOPPED;
  }

  restart(): Promise<void> {
    return this.inTurn(() => this.start());
  }

  install(): Promise<void> {
    return this.inTurn(async () => {
      if (!vscode.workspace.isTrusted) throw UNTRUSTED;
      await this.stop();
      await installServer(this.context, this.log).catch(showFailure);
      await this.start(false);
    });
  }

  /** The `irls` program that is serving. */
  async program(): Promise<string> {
    await this.ready();
    return this.command as string;
  }

  async request<T>(method: string, parameters: object, token?: vscode.CancellationToken): Promise<T> {
    const client = await this.ready();
    try {
      return await (token
        ? client.sendRequest<T>(method, parameters, token)
        : client.sendRequest<T>(method, parameters));
    } catch (error) {
      throw token?.isCancellationRequested ? new vscode.CancellationError() : error;
    }
  }

  private async ready(): Promise<LanguageClient> {
    await this.turn;
    if (!this.client || this.problem) throw this.problem ?? STOPPED;
    return this.client;
  }

  private inTurn(action: () => Promise<void>): Promise<void> {
    this.waiting++;
    this.stateChanged.fire();
    return (this.turn = this.turn
      .then(action)
      .catch((error: unknown) => {
        this.failure = error instanceof Error ? error : new Error(String(error));
        this.log.error(this.failure.message);
        if (error === NOT_INSTALLED) notify("Information", NOT_INSTALLED.message, NOT_INSTALLED.actions);
        // VS Code itself says that a workspace is not trusted.
        else if (error !== UNTRUSTED) showFailure(error);
      })
      .finally(() => {
        this.waiting--;
        this.stateChanged.fire();
      }));
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => this.log.warn(reasonOf(error)));
  }

  private async start(offerInstall = true): Promise<void> {
    await this.stop();
    this.failure = undefined;
    if (!vscode.workspace.isTrusted) throw UNTRUSTED;
    await this.followPython();
    const command = (this.command = await findServer(privateEnvironment(this.context)));
    if (!command) {
      this.failure = NOT_INSTALLED;
      if (offerInstall) throw NOT_INSTALLED;
      return;
    }
    this.log.info(`starting ${command}`);
    this.client = this.clientOf(command);
    try {
      await this.client.start();
    } catch {
      throw new Problem(`${command} did not start; the log says why`, SHOW_LOG);
    }
  }

  private async followPython(): Promise<void> {
    const python = this.followsPython ? undefined : await pythonExtension();
    if (!python) return;
    this.followsPython = true;
    this.context.subscriptions.push(
      python.environments.onDidChangeActiveEnvironmentPath(async () => {
        const found = await findServer(privateEnvironment(this.context)).catch(() => this.command);
        if (found !== this.command) await this.restart();
      }),
    );
  }

  private clientOf(command: string): LanguageClient {
    let hasRun = false;
    const client: LanguageClient = new LanguageClient(
      "irls",
      { command, args: ["--stdio"] },
      {
        documentSelector: SERVED,
        outputChannel: this.log,
        // Otherwise each stack trace that the client logs also pops up.
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: () => vscode.workspace.getConfiguration("irls"),
        synchronize: { configurationSection: "irls" },
        // A program that cannot even start would only fail again, with the same messages each time.
        initializationFailedHandler: () => false,
        errorHandler: {
          error: (...details) => (hasRun ? usual.error(...details) : { action: ErrorAction.Continue, handled: true }),
          closed: () => (hasRun ? usual.closed() : { action: CloseAction.DoNotRestart, handled: true }),
        },
        middleware: {
          handleDiagnostics: (uri, diagnostics, next) => {
            next(uri, diagnostics);
            this.checked.fire(uri);
          },
        },
      },
    );
    const usual: ErrorHandler = client.createDefaultErrorHandler();
    client.onDidChangeState(({ newState }) => {
      hasRun ||= newState === State.Running;
      if (newState === State.Stopped) this.questions.forget();
      this.stateChanged.fire();
    });
    client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
      notify(levelOf(type), message.replace(/^irls: /, ""));
    });
    client.onRequest(ShowMessageRequest.type, (question) => this.questions.ask(question));
    return client;
  }
}

/** The parameters of a request about a place in a document. */
export function placeIn(document: vscode.TextDocument, { line, character }: vscode.Position): object {
  return { textDocument: { uri: document.uri.toString() }, position: { line, character } };
}

export interface Output {
  output: string;
}

// The life of the one server of a window.
import * as vscode from "vscode";
import { type LanguageClientOptions, ShowMessageNotification, ShowMessageRequest } from "vscode-languageclient/node";

import { Connection, PATIENCE_S } from "./connection";
import { installServer, privateEnvironment } from "./install";
import { findServer, programIn, pythonExtension } from "./locate";
import { type Actions, Problem, SHOW_LOG, levelOf, notify, openSetting, showFailure } from "./messages";
import { Questions } from "./questions";

export const BYTECODE_EDITOR = "irls.bytecode";
export const BYTECODE_SCHEME = "irls-bytecode";
export const SERVED = ["file", "untitled", BYTECODE_SCHEME].map((scheme) => ({ scheme, language: "mlir" }));

// A server that stops is started again, until it has stopped this often within this time.
const MOST_CRASHES = 3;
const CRASH_MEMORY_MS = 180_000;

const PATH_SETTING = "irls.server.path";
const RESTART: Actions = { Restart: ["irls.restartServer"], ...SHOW_LOG };
// The server's own answer to these is a message, or a file in the same column, for editors that can do no better.
const OWN_COMMANDS: Record<string, string> = {
  "irls.showSizes": "irls.showTreemap",
  "irls.test.run": "irls.runTest",
  "irls.test.showOutput": "irls.showTestOutput",
  "irls.test.trace": "irls.traceTest",
};

const UNTRUSTED = new Problem("the server does not run until you trust this workspace", {
  "Manage Trust": ["workbench.trust.manage"],
});
const NOT_INSTALLED = new Problem(
  "the language server is not installed; this extension carries it, and can install it in a private Python environment",
  { Install: ["irls.installServer"], ...openSetting(PATH_SETTING) },
);

class Silence extends Problem {}

export class Server {
  private readonly stateChanged = new vscode.EventEmitter<void>();
  private readonly checked = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChangeState = this.stateChanged.event;
  /** Diagnostics have come, as they do after any change to a document's text, settings, dialects or tool. */
  readonly onDidCheck = this.checked.event;
  readonly questions = new Questions();

  private connection: Connection | undefined;
  private failure: Error | undefined;
  /** Counts the starts. Each takes the place of the one before, however far that has come. */
  private starts = 0;
  private stopped: Promise<unknown> | undefined;
  private crashes: number[] = [];
  private installing: Promise<void> | undefined;
  private followsPython = false;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    context.subscriptions.push(
      this.stateChanged,
      this.checked,
      this.questions,
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.starts && this.restart()),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration(PATH_SETTING) && this.starts && this.restart(),
      ),
    );
  }

  get running(): boolean {
    return !this.failure && !!this.connection?.running;
  }

  /** Why there is no server, unless it runs or is about to. */
  get problem(): Error | undefined {
    return this.failure;
  }

  /** The extension is active in every window, to know bytecode by its content, but the server waits until it is needed. */
  wake(): void {
    if (!this.starts) void this.restart();
  }

  restart(): Promise<void> {
    this.crashes = [];
    return this.start();
  }

  /** The server that runs goes on until the new one is known to work. */
  install(): Promise<void> {
    return (this.installing ??= this.installAndStart().finally(() => (this.installing = undefined)));
  }

  /** The `irls` program that is serving. */
  async program(): Promise<string> {
    return (await this.ready()).command;
  }

  async request<T>(method: string, parameters: object, token?: vscode.CancellationToken): Promise<T> {
    const connection = await this.ready();
    try {
      return await connection.request<T>(method, parameters, token);
    } catch (error) {
      throw token?.isCancellationRequested ? new vscode.CancellationError() : error;
    }
  }

  async stop(): Promise<void> {
    const connection = this.connection;
    this.starts++;
    this.connection = undefined;
    this.questions.forget();
    await connection?.stop();
  }

  private async ready(): Promise<Connection> {
    this.wake();
    // Whoever began to wait before the server was called silent goes on, since a slow start may yet succeed.
    const wasSound = !this.failure;
    while (!this.failure || (wasSound && this.failure instanceof Silence)) {
      if (this.connection?.running) return this.connection;
      await new Promise<void>((resolve) => {
        const listener = this.onDidChangeState(() => {
          listener.dispose();
          resolve();
        });
      });
    }
    throw this.failure;
  }

  private setFailure(failure: Error | undefined): void {
    this.failure = failure;
    this.stateChanged.fire();
    if (!failure) return;
    this.log.error(failure.message);
    if (failure === NOT_INSTALLED) notify("Information", NOT_INSTALLED.message, NOT_INSTALLED.actions);
    // VS Code itself says that a workspace is not trusted.
    else if (failure !== UNTRUSTED) showFailure(failure);
  }

  private async installAndStart(): Promise<void> {
    if (!vscode.workspace.isTrusted) throw UNTRUSTED;
    const installed = await installServer(this.context, this.log);
    await this.restart();
    const command = this.connection?.command;
    if (command && command !== installed) {
      notify("Warning", `installed ${installed}, but ${command} is found first`, openSetting(PATH_SETTING));
    }
  }

  private async start(): Promise<void> {
    // The old client must let go of the commands that it registered before a new one asks for them.
    const stopped = (this.stopped = Promise.all([this.stopped, this.stop()]));
    const start = this.starts;
    this.setFailure(undefined);
    try {
      if (!vscode.workspace.isTrusted) throw UNTRUSTED;
      await this.followPython();
      const environment = await privateEnvironment(this.context);
      const command = await findServer(environment);
      await stopped;
      if (start !== this.starts) return;
      if (!command) throw NOT_INSTALLED;
      this.log.info(`starting ${command}`);
      this.connection = this.connect(command, command.startsWith(programIn(environment, "irls")));
      await this.connection.start();
      this.stateChanged.fire();
    } catch (error) {
      if (start === this.starts) this.setFailure(error instanceof Error ? error : new Error(String(error)));
    }
  }

  private async followPython(): Promise<void> {
    const python = await pythonExtension();
    if (!python || this.followsPython) return;
    this.followsPython = true;
    this.context.subscriptions.push(
      python.environments.onDidChangeActiveEnvironmentPath(async () => {
        const command = this.connection?.command;
        const found = await findServer(await privateEnvironment(this.context)).catch(() => command);
        if (found !== command) await this.restart();
      }),
    );
  }

  private connect(command: string, isPrivate: boolean): Connection {
    const options: LanguageClientOptions = {
      documentSelector: SERVED,
      outputChannel: this.log,
      initializationOptions: () => vscode.workspace.getConfiguration("irls"),
      synchronize: { configurationSection: "irls" },
      middleware: {
        executeCommand: (name, parameters, next): unknown => {
          const own = OWN_COMMANDS[name];
          return own ? vscode.commands.executeCommand(own, ...(parameters as unknown[])) : next(name, parameters);
        },
        window: {
          // The client would open bytecode, such as a Pallas kernel, in a text editor.
          showDocument: async (params, token, next) => {
            if (!params.uri.endsWith(".mlirbc")) return next(params, token);
            await vscode.commands.executeCommand("vscode.openWith", vscode.Uri.parse(params.uri), BYTECODE_EDITOR);
            return { success: true };
          },
        },
        handleDiagnostics: (uri, diagnostics, next) => {
          next(uri, diagnostics);
          this.checked.fire(uri);
        },
      },
    };
    const remedy: Actions = isPrivate ? { "Install Again": ["irls.installServer"] } : openSetting(PATH_SETTING);
    const silence = new Silence(`${command} has not answered for ${PATIENCE_S} seconds`, { ...RESTART, ...remedy });
    const connection = new Connection(command, options, {
      onSilence: (silent) => this.setFailure(silent ? silence : undefined),
      onEnd: (reason, hadStarted) => {
        if (hadStarted) this.crashed(reason);
        else this.setFailure(new Problem(`${command} did not start: ${reason}`, { ...remedy, ...RESTART }));
      },
    });
    connection.client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
      notify(levelOf(type), message.replace(/^irls: /, ""));
    });
    connection.client.onRequest(ShowMessageRequest.type, (question) => this.questions.ask(question));
    return connection;
  }

  private crashed(reason: string): void {
    const now = Date.now();
    this.crashes = [...this.crashes.filter((time) => now - time < CRASH_MEMORY_MS), now];
    this.questions.forget();
    if (this.crashes.length >= MOST_CRASHES) {
      return this.setFailure(new Problem(`the server keeps stopping: ${reason}`, RESTART));
    }
    this.log.warn(`the server stopped: ${reason}`);
    void this.start();
  }
}

/** The parameters of a request about a document. */
export function about({ uri }: { uri: vscode.Uri }): object {
  return { textDocument: { uri: uri.toString() } };
}

/** The parameters of a request about a place in a document. */
export function placeIn(document: vscode.TextDocument, { line, character }: vscode.Position): object {
  return { ...about(document), position: { line, character } };
}

export interface Output {
  output: string;
}

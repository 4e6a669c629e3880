// Running other programs. None goes through a shell, so names need no quoting.
import { execFile } from "node:child_process";

import * as vscode from "vscode";

export interface Outcome {
  ok: boolean;
  output: string;
  /** The line of its errors that best says why it failed. */
  reason: string;
}

export interface RunOptions {
  cwd?: string;
  log?: vscode.LogOutputChannel;
  token?: vscode.CancellationToken;
}

export function run(program: string, parameters: string[], { cwd, log, token }: RunOptions = {}): Promise<Outcome> {
  log?.info([program, ...parameters].join(" "));
  return new Promise((resolve, reject) => {
    const child = execFile(program, parameters, { cwd, maxBuffer: Infinity }, (error, output, errors) => {
      cancelling?.dispose();
      if (output || errors) log?.info(`\n${output}${errors}`);
      if (token?.isCancellationRequested) return reject(new vscode.CancellationError());
      const lines = errors.trim().split(/\r?\n/);
      const reason = lines.find((line) => /\berror\b/i.test(line)) ?? lines.at(-1);
      resolve({ ok: !error, output, reason: reason || (error?.message ?? "") });
    });
    const cancelling = token?.onCancellationRequested(() => child.kill());
  });
}

export function withProgress<T>(title: string, task: (token: vscode.CancellationToken) => Promise<T>): Thenable<T> {
  const options = { title: `irls: ${title}`, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (_, token) => task(token));
}

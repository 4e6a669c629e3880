// Running other programs. Names need no quoting: only a `.bat` or `.cmd` goes through a shell, and cross-spawn escapes for it.
import type { ChildProcess, ChildProcessWithoutNullStreams } from "node:child_process";

import spawn from "cross-spawn";
import * as vscode from "vscode";

export interface Outcome {
  ok: boolean;
  output: string;
  errors: string;
  /** The line of its errors that best says why it failed. */
  reason: string;
}

export interface RunOptions {
  cwd?: string;
  log?: vscode.LogOutputChannel;
  token?: vscode.CancellationToken;
}

export function launch(program: string, parameters: string[], cwd?: string): ChildProcessWithoutNullStreams {
  return spawn(program, parameters, { cwd, windowsHide: true }) as ChildProcessWithoutNullStreams;
}

export function kill(child: ChildProcess): void {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  // On Windows a shim or a launcher stays as the parent of the real program.
  if (process.platform === "win32")
    launch("taskkill", ["/T", "/F", "/PID", `${child.pid}`]).on("error", () => child.kill());
  else child.kill("SIGKILL");
}

/** Why a program ended, in its own words if it left any. */
export function whyEnded({ exitCode, signalCode }: ChildProcess, errors: string): string {
  if (signalCode) return `it was ended by ${signalCode}`;
  const lines = errors.trim().split(/\r?\n/);
  // Python names an exception last, and a compiler its first error.
  const telling = errors.includes("Traceback") ? undefined : lines.find((line) => /\berror\b/i.test(line));
  return telling || lines.at(-1) || `it ended with status ${exitCode}`;
}

export function run(program: string, parameters: string[], { cwd, log, token }: RunOptions = {}): Promise<Outcome> {
  log?.info([program, ...parameters].join(" "));
  return new Promise((resolve, reject) => {
    if (token?.isCancellationRequested) return reject(new vscode.CancellationError());
    const child = launch(program, parameters, cwd);
    const cancelling = token?.onCancellationRequested(() => {
      kill(child);
      reject(new vscode.CancellationError());
    });
    let output = "";
    let errors = "";
    child.stdin.end();
    child.stdout.setEncoding("utf8").on("data", (text: string) => (output += text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => (errors += text));
    child.on("error", ({ message }) => {
      cancelling?.dispose();
      resolve({ ok: false, output, errors, reason: message });
    });
    child.on("close", (status) => {
      cancelling?.dispose();
      if (output || errors) log?.info(`\n${output}${errors}`);
      resolve({ ok: status === 0, output, errors, reason: whyEnded(child, errors) });
    });
  });
}

export function withProgress<T>(title: string, task: (token: vscode.CancellationToken) => Promise<T>): Thenable<T> {
  const options = { title: `irls: ${title}`, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (_, token) => task(token));
}

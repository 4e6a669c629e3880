// lit tests in the Testing view, and what their lenses do. The server finds the parts and runs them.
import * as os from "node:os";
import * as path from "node:path";

import * as vscode from "vscode";
import type { Diagnostic, Location, Range } from "vscode-languageclient/node";

import { reasonOf } from "./messages";
import type { Server } from "./server";

const PATTERN = "**/*.mlir";
// lit leaves out the first two. Builds hold copies of tests, and what tests wrote.
const NOT_TESTS = /(^|\/)(Inputs|Output|node_modules|build[^/]*|bazel-[^/]*|\.[^/]+)\//;
const LISTED_AT_ONCE = 100;
const TYPING_PAUSE_MS = 500;

interface Listed {
  uri: string;
  line: number;
  parts: { name: string; range: Range }[];
}

interface Ran {
  status: string;
  failed: boolean;
  summary: string;
  failures: Diagnostic[];
}

/** The argument of the server's `irls.test.*` commands. */
export interface TestPlace {
  textDocument: { uri: string };
  line?: number;
}

function rangeOf({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

function childrenOf(items: vscode.TestItemCollection): vscode.TestItem[] {
  return [...items].map(([, item]) => item);
}

export class LitTests {
  private readonly controller = vscode.tests.createTestController("irls.lit", "lit");
  private readonly profile = this.controller.createRunProfile(
    "Run",
    vscode.TestRunProfileKind.Run,
    (request, token) => this.run(request, token),
    true,
  );
  private readonly files = new Map<string, vscode.TestItem>();
  private readonly changed = new Map<string, vscode.Uri>();
  private readonly subscriptions: vscode.Disposable[] = [this.controller];
  private timer: NodeJS.Timeout | undefined;
  private isWatching = false;

  constructor(private readonly server: Server) {
    this.controller.resolveHandler = this.controller.refreshHandler = () => this.discover();
    this.subscriptions.push(server.onDidCheck((uri) => this.listSoon(uri)));
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  /** A run from a lens or the palette goes through the Testing view too. */
  async runAt({ textDocument, line }: TestPlace): Promise<void> {
    const uri = vscode.Uri.parse(textDocument.uri);
    await this.list([uri]);
    const file = this.files.get(uri.toString());
    if (!file) throw new Error("this file has no RUN line");
    const part = childrenOf(file.children).find(({ range }) => line !== undefined && range && line <= range.end.line);
    await this.run(new vscode.TestRunRequest([part ?? file], undefined, this.profile, false, true));
  }

  /** Opens the output or the pass log beside the test. */
  async showBeside(command: string, place: TestPlace): Promise<void> {
    const { uri, range } = await this.execute<Location>(command, place);
    const options = { viewColumn: vscode.ViewColumn.Beside, selection: rangeOf(range), preserveFocus: true };
    await vscode.window.showTextDocument(vscode.Uri.parse(uri), options);
  }

  execute<T>(command: string, place: TestPlace, token?: vscode.CancellationToken): Promise<T> {
    const parameters = { command: `irls.test.${command}`, arguments: [{ ...place, quiet: true }] };
    return this.server.request<T>("workspace/executeCommand", parameters, token);
  }

  private async discover(): Promise<void> {
    if (!this.isWatching) {
      this.isWatching = true;
      const watcher = vscode.workspace.createFileSystemWatcher(PATTERN);
      const notice = (uri: vscode.Uri) => mayBeTest(uri) && this.listSoon(uri);
      this.subscriptions.push(
        watcher,
        watcher.onDidCreate(notice),
        watcher.onDidChange(notice),
        watcher.onDidDelete(notice),
      );
    }
    const known = [...this.files.keys()].map((uri) => vscode.Uri.parse(uri));
    await this.list([...known, ...(await vscode.workspace.findFiles(PATTERN)).filter(mayBeTest)]);
  }

  private listSoon(uri: vscode.Uri): void {
    this.changed.set(uri.toString(), uri);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const uris = [...this.changed.values()];
      this.changed.clear();
      // A server that is not there is reported elsewhere.
      this.list(uris).catch(() => undefined);
    }, TYPING_PAUSE_MS);
  }

  private async list(uris: vscode.Uri[]): Promise<void> {
    const names = [...new Set(uris.map((uri) => uri.toString()))];
    for (let start = 0; start < names.length; start += LISTED_AT_ONCE) {
      const asked = names.slice(start, start + LISTED_AT_ONCE);
      const tests = await this.server.request<Listed[]>("irls/tests", { uris: asked });
      for (const uri of asked) {
        const test = tests.find((found) => found.uri === uri);
        if (test) this.add(test);
        else this.remove(uri);
      }
    }
  }

  private add({ uri, line, parts }: Listed): void {
    const location = vscode.Uri.parse(uri);
    const file =
      this.files.get(uri) ?? this.controller.createTestItem(uri, path.posix.basename(location.path), location);
    if (!this.files.has(uri)) this.folderOf(location).add(file);
    this.files.set(uri, file);
    file.range = new vscode.Range(line, 0, line, 0);
    file.children.replace(
      parts.map(({ name, range }, index) => {
        const id = `${uri}#${index}`;
        const part = file.children.get(id) ?? this.controller.createTestItem(id, name, location);
        part.label = name;
        part.range = rangeOf(range);
        return part;
      }),
    );
  }

  private folderOf(uri: vscode.Uri): vscode.TestItemCollection {
    let items = this.controller.items;
    const names = vscode.workspace.getWorkspaceFolder(uri) ? vscode.workspace.asRelativePath(uri).split("/") : [];
    for (const name of names.slice(0, -1)) {
      const folder = items.get(name) ?? this.controller.createTestItem(name, name);
      items.add(folder);
      items = folder.children;
    }
    return items;
  }

  private remove(uri: string): void {
    let item = this.files.get(uri);
    this.files.delete(uri);
    while (item) {
      const parent: vscode.TestItem | undefined = item.parent;
      (parent?.children ?? this.controller.items).delete(item.id);
      item = parent?.children.size === 0 ? parent : undefined;
    }
  }

  private async run(request: vscode.TestRunRequest, token?: vscode.CancellationToken): Promise<void> {
    const excluded = new Set(request.exclude);
    // A file runs whole, as lit would run it, unless one of its parts is left out.
    const runnable = (item: vscode.TestItem): vscode.TestItem[] => {
      const children = childrenOf(item.children);
      if (excluded.has(item)) return [];
      return item.uri && !children.some((part) => excluded.has(part)) ? [item] : children.flatMap(runnable);
    };
    const queue = (request.include ?? childrenOf(this.controller.items)).flatMap(runnable);
    const run = this.controller.createTestRun(request);
    const cancelling = token ?? run.token;
    queue.forEach((item) => run.enqueued(item));
    const work = async () => {
      for (let item; !cancelling.isCancellationRequested && (item = queue.shift());) {
        await this.runOne(run, item, cancelling);
      }
    };
    await Promise.all(Array.from({ length: Math.min(os.availableParallelism(), 4) }, work));
    run.end();
  }

  private async runOne(run: vscode.TestRun, item: vscode.TestItem, token: vscode.CancellationToken): Promise<void> {
    const uri = item.uri as vscode.Uri;
    const line = item.parent?.uri ? item.range?.start.line : undefined;
    const started = Date.now();
    run.started(item);
    let ran: Ran;
    try {
      ran = await this.execute<Ran>("run", { textDocument: { uri: uri.toString() }, line }, token);
    } catch (error) {
      if (error instanceof vscode.CancellationError) run.skipped(item);
      else run.errored(item, new vscode.TestMessage(reasonOf(error)));
      return;
    }
    // The output is a terminal, which would obey control characters.
    run.appendOutput(`${ran.summary.replace(/\p{Cc}/gu, " ")}\r\n`, undefined, item);
    const messages = ran.failures.map(({ message, range }) => {
      const shown = new vscode.TestMessage(typeof message === "string" ? message : message.value);
      shown.location = new vscode.Location(uri, rangeOf(range));
      return shown;
    });
    const parts = childrenOf(item.children);
    const inside = (part: vscode.TestItem, { location }: vscode.TestMessage) =>
      !!location &&
      location.range.start.line !== item.range?.start.line &&
      !!part.range?.contains(location.range.start);
    const ofFile = messages.filter((message) => !parts.some((part) => inside(part, message)));
    // FileCheck may stop at a failure, so nothing is known of the parts that have none.
    for (const part of parts) {
      const own = messages.filter((message) => inside(part, message));
      if (own.length > 0) run.failed(part, own);
      else if (ran.status === "PASS") run.passed(part);
      else run.skipped(part);
    }
    if (ran.failed) run.failed(item, ofFile, Date.now() - started);
    else if (ran.status === "UNSUPPORTED") run.skipped(item);
    else run.passed(item, Date.now() - started);
  }
}

function mayBeTest(uri: vscode.Uri): boolean {
  return !NOT_TESTS.test(vscode.workspace.asRelativePath(uri, false));
}

/** What a lens has given, or else the active file, with the cursor's line if `atCursor`. */
export function testPlace(given: unknown, editor: () => vscode.TextEditor, atCursor: boolean): TestPlace {
  if (given instanceof Object && "textDocument" in given) return given as TestPlace;
  const { document, selection } = editor();
  return { textDocument: { uri: document.uri.toString() }, line: atCursor ? selection.active.line : undefined };
}

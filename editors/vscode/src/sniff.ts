// Bytecode and JAX exports under any name. VS Code picks an editor by name alone, so their tabs are taken over.
import { open } from "node:fs/promises";

import * as vscode from "vscode";

import { showBytecode } from "./bytecode";
import { showFailure } from "./messages";

const MAGIC = Buffer.from([0x4d, 0x4c, 0xef, 0x52]);
/** An export has its bytecode after a table that grows with the number of arguments. */
const EXPORT_REACH = 1 << 20;

/** A guess, which the server checks. An export starts with a small offset. */
async function holdsBytecode(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    const head = async (length: number) => (await file.read(Buffer.alloc(length), 0, length, 0)).buffer;
    const start = await head(MAGIC.length);
    return start.equals(MAGIC) || (start.readUInt32LE() < 256 && (await head(EXPORT_REACH)).includes(MAGIC));
  } finally {
    await file.close();
  }
}

async function takeOver(tab: vscode.Tab): Promise<void> {
  if (!(tab.input instanceof vscode.TabInputText) || tab.isDirty) return;
  const { uri } = tab.input;
  // Such a name gets a text editor only if the user has asked for one.
  if (uri.scheme !== "file" || /\.(mlirbc|jaxexport)$/.test(uri.path)) return;
  if (!(await holdsBytecode(uri.fsPath).catch(() => false))) return;
  await showBytecode(uri, tab.group.viewColumn);
  const binary = tabs().filter(
    ({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString(),
  );
  await vscode.window.tabGroups.close(binary);
}

function tabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

export function watchForBytecode(): vscode.Disposable {
  const look = (opened: readonly vscode.Tab[]) => opened.forEach((tab) => void takeOver(tab).catch(showFailure));
  look(tabs());
  return vscode.window.tabGroups.onDidChangeTabs(({ opened }) => look(opened));
}

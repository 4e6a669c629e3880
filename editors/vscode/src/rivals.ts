// Other extensions that open `.mlirbc` files, as LLVM's own does. Left alone, VS Code picks one of us by chance.
import * as vscode from "vscode";

import { plain, showFailure } from "./messages";
import { BYTECODE_EDITOR } from "./server";

const PATTERN = "*.mlirbc";
const ASSOCIATIONS = "workbench.editorAssociations";

interface Manifest {
  displayName?: string;
  contributes?: { customEditors?: { viewType: string; selector?: { filenamePattern?: string }[] }[] };
}

interface Rival {
  id: string;
  name: string;
  editor: string;
}

function findRival(): Rival | undefined {
  for (const { id, packageJSON } of vscode.extensions.all) {
    const { displayName, contributes } = packageJSON as Manifest;
    for (const { viewType, selector } of [contributes?.customEditors ?? []].flat()) {
      if (viewType !== BYTECODE_EDITOR && selector?.some(({ filenamePattern }) => filenamePattern?.endsWith(PATTERN))) {
        return { id, name: displayName ?? id, editor: viewType };
      }
    }
  }
  return undefined;
}

async function offerChoice({ id, name, editor }: Rival): Promise<void> {
  const choice = await vscode.window.showWarningMessage(
    plain(
      `irls: the extension ${name} also opens .mlirbc files. Which should? ` +
        "While both are enabled, a .mlir file may get its errors and hovers twice.",
    ),
    { title: "Use irls", editor: BYTECODE_EDITOR },
    { title: `Use ${name}`, editor },
    { title: "Show Extension", editor: undefined },
  );
  if (choice?.editor) {
    const settings = vscode.workspace.getConfiguration();
    const chosen = { ...settings.inspect<object>(ASSOCIATIONS)?.globalValue, [PATTERN]: choice.editor };
    await settings.update(ASSOCIATIONS, chosen, vscode.ConfigurationTarget.Global);
  } else if (choice) {
    await vscode.commands.executeCommand("extension.open", id);
  }
}

/** Asks once in a window, unless the user's settings already hold a choice. */
export function watchForRivals(): vscode.Disposable {
  let asked = false;
  const look = () => {
    const rival = findRival();
    if (asked || !rival || PATTERN in vscode.workspace.getConfiguration().get<object>(ASSOCIATIONS, {})) return;
    asked = true;
    offerChoice(rival).catch(showFailure);
  };
  look();
  return vscode.extensions.onDidChange(look);
}

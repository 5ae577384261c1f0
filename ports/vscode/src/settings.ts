import * as vscode from "vscode";

export function zeddy(): string {
  return vscode.workspace.getConfiguration("zeddy").get<string>("path") || "zeddy";
}

export function complain(error: Error | null): void {
  void vscode.window.showErrorMessage(`Cannot run zeddy; check the setting zeddy.path. ${error?.message ?? ""}`);
}

export function dialect(document: vscode.TextDocument | undefined): string | undefined {
  const chosen = vscode.workspace.getConfiguration("zeddy", document).get<string>("dialect");
  return chosen === "auto" ? undefined : chosen;
}

// Starts `patamat lsp` for rules files. All that the editor knows of the language comes from there.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function activate(context) {
  const command = vscode.workspace.getConfiguration("patamat").get("command");
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.rules");
  context.subscriptions.push(watcher);
  const options = {
    documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "patamat" })),
    synchronize: { fileEvents: watcher },
  };
  client = new LanguageClient("patamat", "Patamat", { command, args: ["lsp"] }, options);
  try {
    await client.start();
  } catch {
    client = undefined;
    vscode.window.showErrorMessage(
      `Cannot run "${command} lsp". Install Patamat with its extra "lsp", and give its path in the setting patamat.command.`,
    );
  }
}

function deactivate() {
  return client?.stop();
}

module.exports = { activate, deactivate };

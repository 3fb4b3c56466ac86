// Starts `folkways lsp`, and adds what a language server cannot: a file picker and a status item.

const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { checkProgram, findProgram } = require("./program");

// The server passes over those that belong to no setting.
const SETTING_FILES = "*.toml,*.csv,*.tsv";

let client;
let output;
let watcher;
let restarting = Promise.resolve();

const settings = () => vscode.workspace.getConfiguration("folkways");
const folders = () => (vscode.workspace.workspaceFolders ?? []).map((each) => each.uri.fsPath);

function activate(context) {
  output = vscode.window.createOutputChannel("Folkways");
  watcher = vscode.workspace.createFileSystemWatcher(`**/{*.dl,${SETTING_FILES}}`);
  const status = vscode.languages.createLanguageStatusItem("folkways.save", "folkways");
  status.command = { command: "folkways.chooseSave", title: "Choose a save" };
  const showSave = () => (status.text = path.basename(settings().get("save")) || "No save");
  showSave();
  context.subscriptions.push(
    output,
    watcher,
    status,
    vscode.commands.registerCommand("folkways.chooseSave", chooseSave),
    vscode.commands.registerCommand("folkways.forgetSave", () => setSave("")),
    vscode.commands.registerCommand("folkways.restart", restart),
    vscode.commands.registerTextEditorCommand("folkways.runFile", ({ document }) =>
      client ? vscode.commands.executeCommand("folkways.runTests", document.uri.toString()) : restart(),
    ),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (["program", "primitives"].some((each) => change.affectsConfiguration(`folkways.${each}`))) {
        restart();
      } else if (change.affectsConfiguration("folkways.save")) {
        showSave();
      }
    }),
  );
  return restart();
}

/** Each restart waits for the one before, so there is never more than one server. */
function restart() {
  return (restarting = restarting.then(deactivate).then(start).catch(complain));
}

async function start() {
  // A folder's settings and its `.venv` both name a program to run.
  if (!vscode.workspace.isTrusted) return;
  const [cwd] = folders();
  const command = findProgram(settings().get("program"), folders());
  await checkProgram(command, cwd);
  client = new LanguageClient(
    "folkways",
    "Folkways",
    { command, args: ["lsp"], options: { cwd } },
    {
      documentSelector: [
        { scheme: "file", language: "folkways" },
        { scheme: "file", pattern: `**/{${SETTING_FILES}}` },
      ],
      initializationOptions: () => ({ ...settings() }),
      synchronize: { configurationSection: "folkways", fileEvents: watcher },
      outputChannel: output,
      middleware: {
        executeCommand: (name, args, next) => (name === "folkways.explain" ? explain(...args) : next(name, args)),
      },
    },
  );
  await client.start();
}

function complain(error) {
  output.appendLine(error.message);
  vscode.window.showErrorMessage(error.message, "Open Settings", "Try Again").then((choice) => {
    if (choice === "Try Again") restart();
    else if (choice) vscode.commands.executeCommand("workbench.action.openSettings", "folkways.program");
  });
}

/** A click on a rule's count opens its hover. One on the line that names the save has no place. */
async function explain(uri, place) {
  if (!place) return chooseSave();
  const { line, character } = place;
  const selection = new vscode.Range(line, character, line, character);
  await vscode.window.showTextDocument(vscode.Uri.parse(uri), { selection });
  await vscode.commands.executeCommand("editor.action.showHover");
}

async function chooseSave() {
  const [chosen] =
    (await vscode.window.showOpenDialog({
      title: "Choose a save in which to count each rule's answers",
      defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
      filters: { Saves: ["folk", "save"], "All files": ["*"] },
    })) ?? [];
  if (!chosen) return;
  // A path within the folder stays relative, so that a team can share the setting.
  const [folder] = folders();
  const isInside = folder && chosen.fsPath.startsWith(folder + path.sep);
  await setSave(isInside ? path.relative(folder, chosen.fsPath).replaceAll(path.sep, "/") : chosen.fsPath);
}

function setSave(save) {
  const { Global, Workspace } = vscode.ConfigurationTarget;
  return settings().update("save", save, folders().length ? Workspace : Global);
}

async function deactivate() {
  const running = client;
  client = undefined;
  // A server that has died cannot be stopped, and that is no reason not to start another.
  await running?.dispose().catch(() => {});
}

module.exports = { activate, deactivate };

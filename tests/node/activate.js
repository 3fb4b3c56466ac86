// Activates an unpacked extension against a mock of VS Code, and prints what it did as JSON.
// The language client is loaded from the extension's own files, but is not started.

const Module = require("node:module");
const path = require("node:path");

const [extension, scenario] = process.argv.slice(2);
const { folder, isTrusted = true, settings: chosen = {}, picked } = JSON.parse(scenario);
const settings = { program: "", save: "", primitives: "", ...chosen };
const did = { started: [], errors: [], commands: [], settings };
const commands = {};
const register = (name, run) => (commands[name] = run);

const mock = {
  ConfigurationTarget: {},
  commands: { registerCommand: register, registerTextEditorCommand: register },
  languages: { createLanguageStatusItem: () => ({}) },
  window: {
    createOutputChannel: () => ({ appendLine() {} }),
    showErrorMessage: async (message) => void did.errors.push(message),
    showOpenDialog: async () => picked && [{ fsPath: picked }],
  },
  workspace: {
    isTrusted,
    workspaceFolders: [{ uri: { fsPath: folder } }],
    getConfiguration: () => ({ get: (name) => settings[name], update: (name, value) => (settings[name] = value) }),
    createFileSystemWatcher() {},
    onDidChangeConfiguration() {},
    onDidGrantWorkspaceTrust() {},
  },
};
// The language client extends many of VS Code's classes as it loads.
const vscode = new Proxy(mock, { get: (target, name) => target[name] ?? class {} });

class LanguageClient {
  constructor(_id, _name, server) {
    this.start = async () => did.started.push([server.command, ...server.args]);
  }
}

const load = Module._load;
Module._load = (name, ...rest) => {
  if (name === "vscode") return vscode;
  const loaded = load(name, ...rest);
  return name === "vscode-languageclient/node" ? { ...loaded, LanguageClient } : loaded;
};

async function main() {
  const { main } = require(path.join(extension, "package.json"));
  await require(path.join(extension, main)).activate({ subscriptions: [] });
  await commands["folkways.chooseSave"]();
  console.log(JSON.stringify({ ...did, commands: Object.keys(commands) }));
}

main();

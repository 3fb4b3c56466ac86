// Finds the `folkways` program, and checks that it can serve. Nothing here needs VS Code.

const { execFile } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const INSTALL = 'Install it with `pip install "folkways[lsp]"`, or set `folkways.program` to its path.';
const [SCRIPTS, NAME] = process.platform === "win32" ? ["Scripts", "folkways.exe"] : ["bin", "folkways"];
const PATIENCE_MS = 60_000;

/** The path that a setting stands for. It may start with `~`, or from `folder`. */
function expand(typed, folder = os.homedir()) {
  const text = typed.trim().replace(/^"(.*)"$/, "$1");
  return path.resolve(folder, text.replace(/^~(?=$|[\\/])/, os.homedir).replace("${workspaceFolder}", () => folder));
}

function isFile(file) {
  try {
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The program that `typed` names, or else the first in a folder's environment or on PATH. */
function findProgram(typed, folders) {
  const onPath = (process.env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);
  const named = typed.trim();
  const places = named
    ? [expand(named, folders[0]), ...onPath.map((each) => path.join(each, named))]
    : folders
        .flatMap((folder) => [".venv", "venv"].map((each) => path.join(folder, each, SCRIPTS)))
        .concat(onPath)
        .map((each) => path.join(each, NAME));
  const found = places.find(isFile);
  if (found) return found;
  throw new Error(
    named ? `\`folkways.program\` is ${named}, but there is no such file.` : `The \`folkways\` program was not found. ${INSTALL}`,
  );
}

/** Runs the server with no input, so that one which cannot start says why in its own words. */
function checkProgram(program, folder) {
  return new Promise((resolve, reject) => {
    const child = execFile(program, ["lsp"], { cwd: folder, timeout: PATIENCE_MS }, (error, _, said) => {
      if (!error) return resolve();
      const lines = (said.trim() || error.message).split("\n");
      reject(new Error(`${program} could not start its language server: ${lines.slice(-4).join(" ")}`));
    });
    child.stdin?.end();
  });
}

module.exports = { checkProgram, findProgram };

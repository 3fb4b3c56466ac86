// Runs a Python script in Pyodide: node pyodide.mjs WHEELS SCRIPT [ARGUMENT...]
// It installs each wheel in the folder WHEELS, and sees the working folder as its own.
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

const [wheels, script, ...rest] = process.argv.slice(2);
const pyodide = await loadPyodide({ args: [script, ...rest] });
const files = readdirSync(wheels).map((name) => resolve(wheels, name));
await pyodide.loadPackage(files, { messageCallback: () => {} });
pyodide.mountNodeFS("/game", process.cwd());
pyodide.FS.chdir("/game");
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

// Runs in_pyodide.py under Node. The folder of this file is its working folder.
import { readFileSync } from "node:fs";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

// Each build gives the same bytes, and leaves out the columns that a traceback would mark.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/build", fileURLToPath(new URL(".", import.meta.url)));
pyodide.FS.chdir("/build");
const { game } = JSON.parse(readFileSync(new URL("site.json", import.meta.url), "utf8"));
try {
  pyodide.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
  const mistake = pyodide.globals.get("main")(game ?? "");
  process.stderr.write(mistake);
  process.exitCode = mistake ? 1 : 0;
} catch (error) {
  process.stderr.write(error instanceof Error ? error.message : String(error));
  process.exitCode = 1;
}

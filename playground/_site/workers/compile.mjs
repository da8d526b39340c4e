// node compile.mjs LOADER RUNTIME BUNDLES runs compiling.py under the Python that the browser will run.
const [loaderAddress, runtime, bundles] = process.argv.slice(2);
/** @type {PyodideLoader} */
const { loadPyodide } = await import(loaderAddress);
// Without `indexURL` Pyodide reads its folder from a stack trace, and misreads a path with brackets.
const pyodide = await loadPyodide({ indexURL: runtime, env: { PYTHONHASHSEED: "0", PYTHONOPTIMIZE: "2" } });
pyodide.mountNodeFS("/bundles", bundles);
try {
  pyodide.runPython(`
from pathlib import Path
exec(Path("/bundles/engine/playground/_site/compiling.py").read_text())
compile_bundles(Path("/bundles"))
`);
} catch (error) {
  // Left to itself, Node would print the whole of Pyodide's one line of source.
  console.error(String(error));
  process.exitCode = 1;
}

export {};

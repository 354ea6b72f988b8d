// Starts Python with the arcade's code on its path. Both workers begin with this.

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response;
}

/**
 * Pyodide needs a file host to know the type of .wasm, and waits for ever if that file fails to
 * load. This supplies the type, and gives a promise that is rejected on such a failure.
 * @returns {Promise<never>}
 */
function guardWasm() {
  const type = "application/wasm";
  const instantiate = WebAssembly.instantiateStreaming;
  /** @param {Response} response Kept if it can be, since the browser then caches its code. */
  function typed(response) {
    if (response.headers.get("Content-Type") === type) return response;
    const headers = { "Content-Type": type };
    return new Response(response.body, { status: response.status, headers });
  }
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const started = instantiate(Promise.resolve(source).then(typed), imports);
      started.catch(reject);
      return started;
    };
  });
}

/** The build names Pyodide's modules .js, since many file hosts do not know .mjs. */
async function loadPyodide() {
  const indexURL = new URL("pyodide/", import.meta.url).href;
  const [loader, interpreter] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
  ]);
  const failure = guardWasm();
  const loading = loader.loadPyodide({ indexURL, createPyodideModule: interpreter.default });
  return Promise.race([loading, failure]);
}

// Python imports from the zip file itself, which is quicker than unpacking it.
const UNPACK = `
import functools, gc, sys, zipfile, zipimport

gc.disable()  # What is imported lasts for good.
with zipfile.ZipFile(archive_path) as archive:
    real_files = ("msgspec/", "game/", "arcade_ecs-")  # Compiled code, a game, and entry points.
    archive.extractall(folder, [name for name in archive.namelist() if name.startswith(real_files)])

# Under a name that is no file's, the archive is not searched for entry points, which is slow.
sys.path_importer_cache["/arcade"] = zipimport.zipimporter(archive_path)
sys.path[:0] = [folder, "/arcade"]
# zipimport reads each module twice: once to find it, and once to run it.
zipimport._get_module_code = functools.lru_cache(1)(zipimport._get_module_code)
`;

/** @returns {Promise<{ pyodide: any, gameFile: string }>} `gameFile` is empty for the arcade. */
export async function startPython() {
  const [pyodide, archive, site] = await Promise.all([
    loadPyodide(),
    fetched("arcade.zip").then((response) => response.arrayBuffer()),
    fetched("site.json").then((response) => response.json()),
  ]);
  // Named after this build, so that no snapshot of a game is read by other code than made it.
  const folder = `/code/${new URL(".", import.meta.url).pathname.split("/").at(-2)}`;
  const archivePath = `${folder}/arcade.zip`;
  pyodide.FS.mkdirTree(folder);
  pyodide.FS.writeFile(archivePath, new Uint8Array(archive), { canOwn: true });
  pyodide.runPython(UNPACK, { globals: pyodide.toPy({ folder, archive_path: archivePath }) });
  if (site.game) pyodide.FS.chdir(`${folder}/game`); // A game may open files by their names.
  return { pyodide, gameFile: site.game ? `${folder}/${site.game}` : "" };
}

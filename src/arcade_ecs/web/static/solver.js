// The second worker, which does solvers' jobs while the first answers keys.

import { startPython } from "./python.js";

const starting = startPython().then(({ pyodide, gameFile }) => {
  pyodide.pyimport("arcade_ecs.web.games").catalogue_of_site(gameFile);
  pyodide.pyimport("gc").enable();
  return pyodide;
});

/** @param {MessageEvent<{ number: number, bytes: Uint8Array }>} event */
self.onmessage = async ({ data: job }) => {
  let bytes;
  try {
    const pyodide = await starting;
    const value = pyodide.pyimport("arcade_ecs.web.solvers").answer(job.bytes);
    bytes = value?.toJs();
    value?.destroy();
  } catch (error) {
    console.error(error); // With no bytes in the answer, the first worker does the job itself.
  }
  self.postMessage({ type: "answer", number: job.number, bytes });
};

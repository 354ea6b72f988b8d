// Runs the arcade's Python off the page's thread, and passes messages between the two.

import { startPython } from "./python.js";
import { claimStorage, openStorage } from "./storage.js";

/** @typedef {{ type: string, [field: string]: unknown }} Message */

const OTHER_TAB = "The arcade is open in another tab. Play there, or close it and this one starts.";

/** @type {Message[]} */
const early = [];
/** @type {(message: Message) => void} */
let receive = (message) => early.push(message);
/** @type {Worker | undefined} */
let solver;
/** The numbers of the jobs that the solver has yet to answer. */
const openJobs = new Set();

/** @param {Message} message */
function post(message) {
  if (message.type === "job") {
    solver ??= startSolver();
    openJobs.add(message.number);
    solver.postMessage(message);
  } else {
    self.postMessage(message);
  }
}

function startSolver() {
  const worker = new Worker(new URL("solver.js", import.meta.url), { type: "module" });
  /** @param {Message} answer With no bytes in it, the job is done here. */
  const take = (answer) => openJobs.delete(answer.number) && receive(answer);
  worker.onmessage = ({ data }) => take(data);
  worker.onerror = (event) => {
    event.preventDefault();
    worker.terminate();
    solver = undefined;
    [...openJobs].forEach((number) => take({ type: "answer", number }));
  };
  return worker;
}

async function run() {
  post({ type: "progress", fraction: 0.2, text: "Starting Python" });
  const claim = claimStorage(() => post({ type: "progress", fraction: 0.2, text: OTHER_TAB }));
  await claim.catch(() => {}); // A second tab takes no memory while it waits.
  const { pyodide, gameFile } = await startPython();
  post({ type: "progress", fraction: 0.8, text: "Opening the arcade" });
  const folder = await openStorage(pyodide.FS, claim, (text) => post({ type: "notice", text }));

  const send = (/** @type {any} */ message) =>
    post(message.toJs({ dict_converter: Object.fromEntries }));
  receive = pyodide.pyimport("arcade_ecs.web.pyodide_entry").start(send, folder, gameFile);
  early.forEach((message) => receive(message));
}

self.onmessage = ({ data }) => receive(data);

run().catch((error) => {
  console.error(error);
  const cause = String(error.message).trim().split("\n").at(-1);
  post({ type: "ended", text: `The arcade could not start (${cause}). Try reloading the page.` });
});

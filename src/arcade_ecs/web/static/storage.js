// Keeps Python's files in the browser's storage, for one tab at a time.

// Each site on an origin has its own folder, and so its own database and lock.
const SITE = new URL("..", import.meta.url).pathname;
const MOUNT = `/storage/${encodeURIComponent(SITE)}`;
const WRITE_FLAGS = 3; // O_WRONLY and O_RDWR.
const ADVICE = "Download your data before you leave, or this visit's play is lost.";

/**
 * Resolves once no other tab has the data. This one then has it for as long as it lives.
 * @param {() => void} whileWaiting
 * @returns {Promise<void>}
 */
export function claimStorage(whileWaiting) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(whileWaiting, 1000); // After a reload, the old page is soon gone.
    const hold = () => {
      clearTimeout(timer);
      resolve();
      return new Promise(() => {});
    };
    Promise.resolve()
      .then(() => navigator.locks.request(MOUNT, hold))
      .catch((error) => {
        clearTimeout(timer);
        reject(error);
      });
  });
}

/**
 * Loads the stored files, and from then on stores each change at once.
 * @param {any} FS Pyodide's file system.
 * @param {Promise<void>} claim
 * @param {(text: string) => void} warn Is called once at most.
 * @returns {Promise<string>} The data folder.
 */
export async function openStorage(FS, claim, warn) {
  /** @type {(populate: boolean) => Promise<void>} */
  const sync = (populate) =>
    new Promise((resolve, reject) => {
      FS.syncfs(populate, (/** @type {unknown} */ error) => (error ? reject(error) : resolve()));
    });

  FS.mkdirTree(MOUNT);
  try {
    await claim;
    FS.mount(FS.filesystems.IDBFS, {}, MOUNT);
    await sync(true);
    storeChanges(FS, () => sync(false), warn);
  } catch {
    // Nothing is stored, since that would erase what could not be read, or another tab's play.
    const reason = isSecureContext ? "refuses to keep data" : "keeps data only for https pages";
    warn(`This browser ${reason}. ${ADVICE}`);
  }
  return `${MOUNT}/data`;
}

/**
 * @param {any} FS
 * @param {() => Promise<void>} store
 * @param {(text: string) => void} warn
 */
function storeChanges(FS, store, warn) {
  let hasChanges = false;
  let isStoring = false;
  let hasWarned = false;

  async function storeUntilClean() {
    while (hasChanges) {
      hasChanges = false;
      try {
        await store();
      } catch (error) {
        const fileWasRemoved = error instanceof FS.ErrnoError; // The next round stores that.
        if (!fileWasRemoved && !hasWarned) {
          hasWarned = true;
          warn(`The browser's storage is full or closed, so your play is not kept. ${ADVICE}`);
        }
      }
    }
    isStoring = false;
  }

  /** @param {string} path */
  function changed(path) {
    if (!path.startsWith(MOUNT)) return;
    hasChanges = true;
    if (!isStoring) {
      isStoring = true;
      queueMicrotask(storeUntilClean); // Python first ends its step, so no half of one is stored.
    }
  }

  Object.assign(FS.trackingDelegate, {
    onWriteToFile: changed,
    onMovePath: changed,
    willDeletePath: changed,
    onOpenFile: (/** @type {string} */ path, /** @type {number} */ flags) => {
      if (flags & WRITE_FLAGS) changed(path);
    },
  });
}

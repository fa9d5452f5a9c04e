/* global addEventListener, crypto, importScripts, navigator, postMessage, reportError, wasm_bindgen */
// A rejected promise does not reach the worker's owner by itself, who would wait for ever.
addEventListener("unhandledrejection", (event) => reportError(event.reason));

// Nor does a worker's death. It frees the worker's locks, so the owner is given one to wait for.
// Only HTTPS and localhost have locks, and a browser may refuse them along with storage.
navigator.locks
  ?.request(crypto.randomUUID(), ({ name }) => new Promise(() => postMessage(name)))
  .catch(() => {});

importScripts("./worker.js");
wasm_bindgen({ module_or_path: "./worker_bg.wasm" });

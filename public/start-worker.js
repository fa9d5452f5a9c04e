/* global addEventListener, importScripts, reportError, wasm_bindgen */
// A rejected promise does not reach the worker's owner by itself, who would wait for ever.
addEventListener("unhandledrejection", (event) => reportError(event.reason));
importScripts("./worker.js");
wasm_bindgen({ module_or_path: "./worker_bg.wasm" });

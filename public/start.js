/* global document */
// The page's policy allows no inline script, so Trunk names the app's files in this one's tag.
const { js, wasm } = document.querySelector("script[data-wasm]").dataset;
const { default: start } = await import(js);
await start({ module_or_path: wasm });

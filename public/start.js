/* global addEventListener, document, history, location, WebAssembly */
const byId = (id) => document.getElementById(id);

// This is not in Rust because it must work when the app cannot.
function stop(reason, error) {
  if (byId("stopped").open) return;
  byId(reason).hidden = false;
  byId("cause").textContent = error;
  byId("stopped").showModal();
}

byId("reload").onclick = () => location.reload();
// A reload alone would open the same project at the same view, which may be what fails.
byId("leave").onclick = () => {
  history.pushState(null, "", "#source=example&view=data");
  location.reload();
};

// A panic and a lack of memory both end in a trap, after which the app's state cannot be trusted.
const stopIfTrap = (error) => error instanceof WebAssembly.RuntimeError && stop("crashed", error);
addEventListener("error", (event) => stopIfTrap(event.error));
addEventListener("unhandledrejection", (event) => stopIfTrap(event.reason));

// The page's policy allows no inline script, so Trunk names the app's files in this one's tag.
const { js, wasm } = document.querySelector("script[data-wasm]").dataset;
try {
  const { default: start } = await import(js);
  await start({ module_or_path: wasm });
} catch (error) {
  stop("unloaded", error);
}

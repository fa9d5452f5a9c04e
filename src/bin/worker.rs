//! A web worker, which holds the engine.

fn main() {
    console_error_panic_hook::set_once();
    wasm_bindgen_futures::spawn_local(commensal_web::workers::serve());
}

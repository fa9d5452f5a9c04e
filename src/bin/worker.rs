//! A web worker, which holds the engine.

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        // The trap that would follow looks to the worker's owner like a lack of memory.
        wasm_bindgen::throw_str(&panic.to_string());
    }));
    wasm_bindgen_futures::spawn_local(commensal_web::workers::serve());
}

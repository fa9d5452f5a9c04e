//! The project files that this browser keeps, in IndexedDB.
//!
//! Each change is one transaction, so a reload or a full disk leaves the last whole version.

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DomException, Event, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction,
    IdbTransactionMode,
};

const DATABASE: &str = "commensal";
/// By id, the bytes of a project file.
const FILES: &str = "files";
/// By id, a [`Record`]. They are apart so that listing them reads no file.
const RECORDS: &str = "records";

/// Why the store refused, in words for the user.
pub struct Refusal(pub String);

type Result<T> = std::result::Result<T, Refusal>;

impl From<JsValue> for Refusal {
    fn from(error: JsValue) -> Self {
        let name = error.dyn_ref::<DomException>().map(DomException::name);
        Self(match name.as_deref() {
            Some("QuotaExceededError") => "this browser's storage is full".into(),
            None | Some("SecurityError") => "this browser does not allow storage here".into(),
            Some(other) => format!("this browser's storage failed ({other})"),
        })
    }
}

#[derive(Clone, PartialEq)]
pub struct Record {
    pub id: String,
    pub title: String,
    /// The fragment that it was last seen under.
    pub view: String,
    /// When it was saved, in milliseconds since 1970. Each save has a later one, so a tab can tell
    /// that another has saved since.
    pub saved: f64,
    pub bytes: f64,
}

impl Record {
    fn read(value: JsValue) -> Option<Self> {
        let fields: Array = value.dyn_into().ok()?;
        let (text, number) = (|at| fields.get(at).as_string(), |at| fields.get(at).as_f64());
        let (id, title, view) = (text(0)?, text(1)?, text(2)?);
        Some(Self { id, title, view, saved: number(3)?, bytes: number(4)? })
    }

    fn write(&self, to: &IdbObjectStore) -> Result<()> {
        let Self { id, title, view, saved, bytes } = self;
        let fields =
            Array::of5(&id.into(), &title.into(), &view.into(), &(*saved).into(), &(*bytes).into());
        Ok(to.put_with_key(&fields, &id.into()).map(drop)?)
    }
}

/// The latest first.
pub async fn list() -> Result<Vec<Record>> {
    let all = Transaction::start().await?.records.get_all()?;
    let mut sorted: Vec<Record> = Vec::new();
    for record in Array::from(&reply(&all).await?).iter().filter_map(Record::read) {
        sorted.insert(sorted.partition_point(|other| other.saved > record.saved), record);
    }
    Ok(sorted)
}

pub async fn read(id: &str) -> Result<Option<(Record, Vec<u8>)>> {
    let transaction = Transaction::start().await?;
    let Some(record) = transaction.record(id).await? else { return Ok(None) };
    let file = reply(&transaction.files.get(&id.into())?).await?;
    Ok(Some((record, Uint8Array::new(&file).to_vec())))
}

/// Writes nothing, and returns false, if what is stored is not the version that was `seen`.
pub async fn write(record: &Record, file: &[u8], seen: Option<f64>) -> Result<bool> {
    let transaction = Transaction::start().await?;
    if transaction.record(&record.id).await?.is_some_and(|stored| Some(stored.saved) != seen) {
        return Ok(false);
    }
    transaction.files.put_with_key(&Uint8Array::from(file), &(&record.id).into())?;
    record.write(&transaction.records)?;
    transaction.finish().await.map(|()| true)
}

pub async fn set_view(id: &str, view: String) -> Result<()> {
    let transaction = Transaction::start().await?;
    if let Some(record) = transaction.record(id).await? {
        Record { view, ..record }.write(&transaction.records)?;
    }
    transaction.finish().await
}

pub async fn delete(id: &str) -> Result<()> {
    let transaction = Transaction::start().await?;
    transaction.files.delete(&id.into())?;
    transaction.records.delete(&id.into())?;
    transaction.finish().await
}

struct Transaction {
    raw: IdbTransaction,
    files: IdbObjectStore,
    records: IdbObjectStore,
}

impl Transaction {
    async fn start() -> Result<Self> {
        let request = window().indexed_db()?.ok_or(JsValue::NULL)?.open(DATABASE)?;
        // Holding the request would make a cycle through Rust, which is never collected.
        let create = Closure::<dyn Fn(Event)>::new(|event: Event| {
            let opened =
                event.target().map(|opening| opening.unchecked_into::<IdbRequest>().result());
            // If this fails, so does the transaction below.
            if let Some(Ok(database)) = opened {
                let database: IdbDatabase = database.unchecked_into();
                _ = [FILES, RECORDS].map(|name| database.create_object_store(name));
            }
        });
        request.set_onupgradeneeded(Some(create.into_js_value().unchecked_ref()));
        let database: IdbDatabase = reply(&request).await?.unchecked_into();
        let names = Array::of2(&FILES.into(), &RECORDS.into());
        let raw =
            database.transaction_with_str_sequence_and_mode(&names, IdbTransactionMode::Readwrite);
        // It closes once the transaction ends, and so never blocks another release's upgrade.
        database.close();
        let raw = raw?;
        Ok(Self { files: raw.object_store(FILES)?, records: raw.object_store(RECORDS)?, raw })
    }

    async fn record(&self, id: &str) -> Result<Option<Record>> {
        reply(&self.records.get(&id.into())?).await.map(Record::read)
    }

    async fn finish(self) -> Result<()> {
        let ended = Promise::new(&mut |done, failed| {
            self.raw.set_oncomplete(Some(&done));
            self.raw.set_onabort(Some(&failed));
        });
        JsFuture::from(ended).await.map_err(|_| JsValue::from(self.raw.error()))?;
        Ok(())
    }
}

async fn reply(request: &IdbRequest) -> Result<JsValue> {
    let ended = Promise::new(&mut |done, failed| {
        request.set_onsuccess(Some(&done));
        request.set_onerror(Some(&failed));
    });
    JsFuture::from(ended).await.map_err(|_| JsValue::from(request.error().ok().flatten()))?;
    Ok(request.result()?)
}

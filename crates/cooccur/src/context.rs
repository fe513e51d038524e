//! What a run says beside its results, and how it is stopped.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use cooccur_message::Message;
use cooccur_patterns::Control;

/// Something that the user should know, as a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// What was done, such as how a file was read.
    Info(Message),
    /// Why a result may mislead, or why it is empty.
    Warning(Message),
}

impl Note {
    /// What it says, with the settings that it names as data.
    pub fn message(&self) -> &Message {
        let (Self::Info(message) | Self::Warning(message)) = self;
        message
    }

    /// The words. They may quote labels, control characters included.
    pub fn text(&self) -> String {
        self.message().to_string()
    }
}

type Listener = Box<dyn Fn(&Note) + Send + Sync>;

/// Cancels, watches and limits the work that it is given to, and gathers its [`Note`]s.
///
/// ```
/// use cooccur::{Context, Search, Transactions};
///
/// let baskets = Transactions::from_labels([["tea", "milk"], ["tea", "rum"]]);
/// let mut search = Search::eclat();
/// search.selection.min_count = Some(3);
///
/// let context = Context::default();
/// assert!(search.run(&baskets, &context)?.is_empty());
/// assert!(context.notes()[0].text().contains("most frequent item is in 2 baskets"));
/// # Ok::<(), cooccur::Error>(())
/// ```
#[derive(Default)]
pub struct Context {
    control: Control,
    notes: Mutex<Vec<Note>>,
    listener: Option<Listener>,
}

impl Context {
    /// A context whose work obeys `control`.
    pub fn new(control: Control) -> Self {
        Self { control, ..Self::default() }
    }

    /// Also passes each note to `listener`, as soon as it arises.
    #[must_use]
    pub fn on_note(self, listener: impl Fn(&Note) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// The handle that cancels, watches and limits.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// The notes so far, the oldest first.
    pub fn notes(&self) -> Vec<Note> {
        self.lock().clone()
    }

    /// A context under the same control whose notes nobody hears.
    pub(crate) fn silenced(&self) -> Self {
        Self::new(self.control.clone())
    }

    pub(crate) fn inform(&self, message: impl Into<Message>) {
        self.add(Note::Info(message.into()));
    }

    pub(crate) fn warn(&self, message: impl Into<Message>) {
        self.add(Note::Warning(message.into()));
    }

    pub(crate) fn add(&self, note: Note) {
        if let Some(listener) = &self.listener {
            listener(&note);
        }
        self.lock().push(note);
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Note>> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Context");
        fields.field("control", &self.control).field("notes", &self.notes).finish_non_exhaustive()
    }
}

#pragma once

#include "core/edit/draft.h"
#include "ui/document/model_loader.h"
#include "ui/document/task.h"

#include <QUndoStack>

#include <deque>
#include <functional>

namespace pathfront::inline document {

/// An open model at one moment. All that it points to is immutable.
struct ModelSnapshot : LoadedModel {
    MachineRef machine;
    bool isCompiled = true;
};

/// The model that a window has open, with the one undo stack that all its views share. It lasts as long as the window;
/// views listen to it, and change it only through edit(), undo() and redo().
class Document : public QObject {
    Q_OBJECT

public:
    enum Change : unsigned {
        /// It holds another model, to which earlier ids, indices and results do not apply. This one comes alone.
        Replaced = 1U << 0,
        /// The text has changed, by an edit, undo or redo. Elements that are still there have their ids.
        Edited = 1U << 1,
        /// compileResult() is that of the present text. For all but large models this comes together with Edited.
        Compiled = 1U << 2,
        MachineChanged = 1U << 3,
        PathChanged = 1U << 4,
    };

    /// Calls `slot`, a member of `receiver` or a function, once for each changed() that has any of `changes`.
    template <typename Receiver, typename Slot>
    void listen(unsigned changes, Receiver* receiver, Slot slot) const {
        connect(this, &Document::changed, receiver, [=](const ModelSnapshot& /*snapshot*/, unsigned what) {
            if ((what & changes) != 0) {
                if constexpr (std::is_member_function_pointer_v<Slot>) {
                    (receiver->*slot)();
                } else {
                    slot();
                }
            }
        });
    }

    /// Starts afresh, with nothing to undo.
    void replace(LoadedModel model);

    bool isOpen() const { return model_.syntax != nullptr; }

    const QString& path() const { return model_.path; }

    void setPath(const QString& path);
    QString fileName() const;
    /// The machine's own title, or else the file's name.
    QString title() const;

    /// Part of the program rather than a file of the user's.
    bool isBundled() const { return path().startsWith(u':'); }

    const std::shared_ptr<const SyntaxTree>& syntax() const { return model_.syntax; }

    /// False while a large model is being checked in the background; compileResult() is then that of an earlier text.
    bool isCompiled() const { return model_.isCompiled; }

    const CompileResult& compileResult() const { return *model_.compileResult; }

    const std::vector<Diagnostic>& problems() const { return compileResult().problems; }

    /// Null while the model has errors or is being checked. An edit of the layout alone keeps the same machine, so
    /// results are out of date exactly when they come from another.
    const MachineRef& machine() const { return model_.machine; }

    /// Makes one undo step of all that `change` does to the draft. If that throws InputError or bad_alloc, nothing
    /// changes and the message is returned; otherwise the result is empty. Steps in a row with the same `series` above
    /// 0, such as the keystrokes of a word, are undone together.
    QString edit(const QString& description, const std::function<void(Draft&)>& change, int series = 0);

    void undo(int steps = 1) { redo(-steps); }

    void redo(int steps = 1);

    /// A number for edit() that has not been used.
    int newSeries() { return ++series_; }

    /// For its texts and its clean state. Only the document may move it.
    QUndoStack& undoStack() { return undoStack_; }

    bool isModified() const { return !undoStack_.isClean(); }

Q_SIGNALS:
    /// For the model's owner, which must neither edit nor tell anyone. Unlike changed(), it is never put off.
    void invalidated(unsigned what);
    /// Sent once the undo stack is at rest, and before the call that made the change returns. A listener may edit: that
    /// takes effect at once, so the document can be ahead of `snapshot`, but is sent only when all have heard of this.
    void changed(const pathfront::ModelSnapshot& snapshot, unsigned what);

private:
    class Command;

    void update(const std::function<void()>& change);
    void announce(unsigned what);
    void setSyntax(std::shared_ptr<const SyntaxTree> syntax);
    void compileInBackground();
    void adopt(std::shared_ptr<const CompileResult> compileResult);

    ModelSnapshot model_;
    std::deque<std::pair<ModelSnapshot, unsigned>> unannounced_;
    bool updating_ = false;
    bool announcing_ = false;
    int series_ = 0;
    QUndoStack undoStack_;
    Task compiling_;
};

} // namespace pathfront::inline document

#pragma once

#include "core/edit/draft.h"
#include "ui/document/model_loader.h"
#include "ui/document/task.h"

#include <QUndoStack>

#include <functional>

namespace pathfront::inline document {

/// The model that a window has open, with the one undo stack that all its views share. It lasts as long as the window;
/// views listen to it, and change it only through edit().
class Document : public QObject {
    Q_OBJECT

public:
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

    /// False while a large model is being checked in the background; review() is then that of an earlier text.
    bool isCompiled() const { return compiledText_ == model_.syntax; }

    const CompileResult& compileResult() const { return *model_.compileResult; }

    const std::vector<Diagnostic>& problems() const { return compileResult().problems; }

    /// Null while the model has errors or is being checked. An edit of the layout alone keeps the same machine, so
    /// results are out of date exactly when they come from another.
    const MachineRef& machine() const { return machine_; }

    /// Makes one undo step of all that `change` does to the draft. If that throws InputError or bad_alloc, nothing
    /// changes and the message is returned; otherwise the result is empty. Steps in a row with the same `series` above
    /// 0, such as the keystrokes of a word, are undone together.
    QString edit(const QString& description, const std::function<void(Draft&)>& change, int series = 0);

    /// A number for edit() that has not been used.
    int newSeries() { return ++series_; }

    QUndoStack& undoStack() { return undoStack_; }

    bool isModified() const { return !undoStack_.isClean(); }

Q_SIGNALS:
    /// It holds another model, to which earlier ids, indices and results do not apply. None of the below is sent.
    void replaced();
    /// The text has changed, by an edit, undo or redo. Elements that are still there have their ids.
    void edited();
    /// review() is that of the present text. For all but large models this is so already when edited() is sent.
    void compiled();
    void machineChanged();
    void pathChanged();

private:
    class Command;

    void setSyntax(std::shared_ptr<const SyntaxTree> syntax);
    void compileInBackground();
    void adopt(std::shared_ptr<const CompileResult> compileResult);

    LoadedModel model_;
    MachineRef machine_;
    std::shared_ptr<const SyntaxTree> compiledText_;
    int series_ = 0;
    QUndoStack undoStack_;
    Task compiling_;
};

} // namespace pathfront::inline document

#pragma once

#include "core/formats/import_model.h"
#include "ui/document/task.h"
#include "ui/window/preferences.h"
#include "ui/window/window_files.h"

class QAction;

namespace pathfront::inline window {

/// Brings a model into the workspace. What is open stays as it is until the new one has been read.
class ModelOpener : public QObject {
    Q_OBJECT

public:
    ModelOpener(WindowFiles& files, Preferences& preferences, QWidget* window);

    /// A file, or a folder of GraphWalker models. Returns at once; the document is replaced later.
    void open(const QString& path);
    /// Joins GraphWalker models that share states. Of other files it opens the first, and the rest are leftOver().
    void openAll(const QStringList& paths);
    /// The same as open() for a whole model as text, in any format.
    void openText(const std::string& text);

    QAction* pasteAction() const { return paste_; }

    QAction* openAction() const { return open_; }

    QAction* newAction() const { return new_; }

Q_SIGNALS:
    void leftOver(const QString& path);
    /// What is being waited for, or nothing once it is over.
    void waiting(const QString& message);
    /// The document has just been replaced by another tool's model.
    void imported(const pathfront::ImportReport& report);

private:
    void openEmpty();
    void chooseFile();
    void read(const QString& path, const std::function<ReadModel()>& source);
    void afterDialogs(const std::function<void()>& finish);
    void reportFailure(const QString& path, const QString& reason);

    WindowFiles& files_;
    Preferences& preferences_;
    QWidget* window_;
    Task reading_;
    int requests_ = 0; ///< a later one replaces a model that is waiting for a dialog
    QAction* open_;
    QAction* new_;
    QAction* paste_;
};

} // namespace pathfront::inline window

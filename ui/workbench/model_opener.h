#pragma once

#include "ui/workbench/preferences.h"
#include "ui/workbench/window_files.h"

class QAction;

namespace pathfront {

/// Brings a model into the workspace. What is open stays as it is until the new one has been read.
class ModelOpener : public QObject {
    Q_OBJECT

public:
    ModelOpener(WindowFiles& files, Preferences& preferences, QWidget* window);

    /// Returns at once; the document is replaced later.
    void open(const QString& path);

    QAction* openAction() const { return open_; }

    QAction* newAction() const { return new_; }

Q_SIGNALS:
    /// What is being waited for, or nothing once it is over.
    void waiting(const QString& message);

private:
    void chooseFile();
    void adopt(const LoadedModel& model);
    void reportFailure(const QString& path, const QString& reason);

    WindowFiles& files_;
    Preferences& preferences_;
    QWidget* window_;
    ModelLoader loader_;
    QAction* open_;
    QAction* new_;
};

} // namespace pathfront

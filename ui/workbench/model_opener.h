#pragma once

#include "ui/suite/suite_saver.h"
#include "ui/workbench/preferences.h"
#include "ui/workbench/workspace.h"

class QAction;

namespace pathfront {

/// Brings a model into the workspace. What is open stays as it is until the new one has been read.
class ModelOpener : public QObject {
    Q_OBJECT

public:
    ModelOpener(Workspace& workspace, Preferences& preferences, SuiteSaver& saver, QWidget* window);

    /// Returns at once; the document is replaced later.
    void open(const QString& path);

    QAction* openAction() const { return open_; }

    QAction* reloadAction() const { return reload_; }

Q_SIGNALS:
    /// What is being waited for, or nothing once it is over.
    void waiting(const QString& message);

private:
    void chooseFile();
    void adopt(const LoadedModel& model);
    void reportFailure(const QString& path, const QString& reason);

    Workspace& workspace_;
    Preferences& preferences_;
    SuiteSaver& saver_;
    QWidget* window_;
    ModelLoader loader_;
    QAction* open_;
    QAction* reload_;
};

} // namespace pathfront

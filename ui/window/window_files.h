#pragma once

#include "ui/document/files/journal.h"
#include "ui/panels/suite/savable_tests.h"
#include "ui/window/preferences.h"
#include "ui/window/workspace.h"

class QAction;

namespace pathfront::inline window {

/// The model and the tests of one window as files: the actions that save them, and what keeps them from being lost.
class WindowFiles : public QObject {
    Q_OBJECT

public:
    struct Actions {
        QAction* save;
        QAction* saveAs;
        QAction* reload;
        QAction* saveTests;
        QAction* saveTestsAs;
        QAction* openTests;
    };

    WindowFiles(Workspace& workspace, Preferences& preferences, QWidget* window);

    const Actions& actions() const { return actions_; }

    SavableModel& model() { return model_; }

    /// To be stacked above the window's pages.
    QList<QWidget*> notices() const;

    bool isUnsaved() const { return modelFile_.isUnsaved() || testsFile_.isUnsaved(); }

    /// Offers to save first, and does nothing if the user would rather keep what is open; then it is false.
    bool replace(const LoadedModel& model, bool imported = false);
    /// The same for a window that is closing; false if it must stay.
    bool release();
    /// Takes over an abandoned record, or says why not. The window must have no unsaved work.
    void recover(const QString& record);

Q_SIGNALS:
    void changed();
    void saved(const QString& path);

private:
    bool confirmDiscard();
    void saveTestsWithModel();
    void chooseTests();
    void readTests(const QString& path);
    void rememberModel();
    void refreshActions();

    Workspace& workspace_;
    Preferences& preferences_;
    SavableModel model_;
    SavableTests tests_;
    FileController modelFile_;
    FileController testsFile_;
    Journal journal_;
    NoticeBar* journalNotice_;
    Actions actions_{};
    QString companion_; ///< of the model's file when that was last read or saved
    Task reading_;
};

} // namespace pathfront::inline window

#pragma once

#include "ui/window/preferences.h"
#include "ui/window/workspace.h"

#include <QMainWindow>

class QStackedWidget;

namespace pathfront::inline window {

class ModelOpener;
class ModelPage;
class RecoveryOffer;
class WelcomePage;
class WindowClassroom;
class WindowFiles;

/// Puts the pages, menus and status line together. What they do is their own business.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Workspace& workspace, Preferences& preferences);

    /// Shows a window with a workspace of its own. Both last until it is closed.
    static MainWindow& create(Preferences& preferences);

    /// Returns at once; the model appears when it has been read.
    void open(const QString& path);
    /// The first here, and each other in a new window, unless they are parts of one GraphWalker model.
    void openAll(const QStringList& paths);
    /// Offers any work that a crash has left behind.
    void offerRecovery();

Q_SIGNALS:
    void closed();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void buildPages();
    void buildClassroom();
    void buildFileMenu();
    void buildMenus();
    void buildStatusBar();
    void addModelActions(QMenu* menu, const QList<QList<QAction*>>& groups);
    void showPage(QWidget* page);
    void refreshTitle();

    Workspace& workspace_;
    Preferences& preferences_;
    WindowFiles* files_;
    ModelOpener* opener_;
    RecoveryOffer* recovery_;
    QAction* showWelcome_;
    QList<QAction*> history_;
    WelcomePage* welcome_;
    ModelPage* model_;
    WindowClassroom* classroom_;
    QStackedWidget* pages_;
    QList<QAction*> needModel_;
};

} // namespace pathfront::inline window

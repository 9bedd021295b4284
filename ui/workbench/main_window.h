#pragma once

#include "ui/workbench/preferences.h"
#include "ui/workbench/workspace.h"

#include <QMainWindow>

class QStackedWidget;

namespace pathfront {

class ModelOpener;
class ModelPage;
class SuiteSaver;
class WelcomePage;

/// Puts the pages, menus and status line together. What they do is their own business.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Workspace& workspace, Preferences& preferences);

    /// Returns at once; the model appears when it has been read.
    void open(const QString& path);

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void buildMenus();
    void buildStatusBar();
    void showPage(QWidget* page);
    void refreshTitle();

    Workspace& workspace_;
    Preferences& preferences_;
    SuiteSaver* saver_;
    ModelOpener* opener_;
    QAction* showWelcome_;
    WelcomePage* welcome_;
    ModelPage* model_;
    QStackedWidget* pages_;
    QList<QAction*> needModel_;
};

} // namespace pathfront

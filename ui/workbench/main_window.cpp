#include "ui/workbench/main_window.h"

#include "ui/search/search_status.h"
#include "ui/theme/icons.h"
#include "ui/workbench/menus.h"
#include "ui/workbench/model_page.h"
#include "ui/workbench/welcome_page.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolButton>

namespace pathfront {

MainWindow::MainWindow(Workspace& workspace, Preferences& preferences)
    : workspace_(workspace), preferences_(preferences),
      saver_(new SuiteSaver(workspace.document, workspace.suite, this)),
      opener_(new ModelOpener(workspace, preferences, *saver_, this)),
      showWelcome_(new QAction(themedIcon("home"), tr("&Welcome Page"), this)),
      welcome_(new WelcomePage(workspace.document, preferences, *opener_)),
      model_(new ModelPage(workspace, *saver_, {showWelcome_, opener_->openAction(), saver_->saveAction()})),
      pages_(new QStackedWidget) {
    pages_->addWidget(welcome_);
    pages_->addWidget(model_);
    setCentralWidget(pages_);
    setWindowIcon(applicationIcon());
    buildMenus();
    buildStatusBar();
    if (!restoreGeometry(preferences.windowGeometry())) {
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() * 0.94));
    }

    showWelcome_->setShortcut(Qt::ALT | Qt::Key_Home);
    connect(showWelcome_, &QAction::triggered, this, [this] { showPage(welcome_); });
    connect(welcome_, &WelcomePage::dismissed, this, [this] { showPage(model_); });
    connect(&workspace.document, &Document::replaced, this, [this] { showPage(model_); });
    connect(&workspace.search, &SearchSession::started, this, [this] {
        if (!model_->isVisible()) {
            showPage(model_);
        }
    });
    connect(&workspace.suite, &Suite::changed, this, &MainWindow::refreshTitle);
    connect(&workspace.suite, &Suite::saved, this, [this] {
        refreshTitle();
        statusBar()->showMessage(tr("Saved the tests to %1").arg(workspace_.suite.path()), 6000);
    });
    showPage(welcome_);
}

void MainWindow::open(const QString& path) {
    opener_->open(path);
}

void MainWindow::buildMenus() {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addAction(opener_->openAction());
    file->addMenu(recentFilesMenu(preferences_, *opener_, this));
    file->addActions({opener_->reloadAction(), showWelcome_});
    file->addSeparator();
    file->addActions({saver_->saveAction(), saver_->saveAsAction()});
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close)->setMenuRole(QAction::QuitRole);

    QMenu* view = menuBar()->addMenu(tr("&View"));
    for (const QList<QAction*>& group : {model_->panelActions(), model_->diagramActions()}) {
        view->addActions(group);
        view->addSeparator();
        needModel_ << group;
    }
    view->addMenu(themeMenu(preferences_, this));

    menuBar()->addMenu(tr("&Search"))->addActions(model_->searchActions());
    menuBar()->addMenu(helpMenu(this));
}

void MainWindow::buildStatusBar() {
    auto* problems = new QToolButton;
    problems->setDefaultAction(model_->problemsAction());
    problems->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    problems->setIconSize({14, 14});
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(problems);
    statusBar()->addPermanentWidget(new SearchStatus(workspace_.search));
    connect(opener_, &ModelOpener::waiting, this, [this](const QString& message) {
        statusBar()->showMessage(message);
        setCursor(message.isEmpty() ? Qt::ArrowCursor : Qt::BusyCursor);
    });
}

void MainWindow::showPage(QWidget* page) {
    pages_->setCurrentWidget(page);
    page->setFocus();
    statusBar()->setVisible(page == model_);
    showWelcome_->setEnabled(page == model_);
    for (QAction* action : needModel_) {
        action->setVisible(page == model_);
    }
    refreshTitle();
}

void MainWindow::refreshTitle() {
    // Qt reads [*] as the place of the mark for unsaved work, unless it is doubled.
    const QString name = workspace_.document.fileName().replace(QStringLiteral("[*]"), QStringLiteral("[*][*]"));
    setWindowTitle(workspace_.document.isOpen() ? tr("%1[*] — Pathfront").arg(name) : tr("Pathfront"));
    setWindowModified(workspace_.suite.isModified());
}

bool MainWindow::event(QEvent* event) {
    if (event->type() == QEvent::ThemeChange && preferences_.theme() == Theme::System) {
        QTimer::singleShot(0, this, [] { applyTheme(Theme::System); });
    }
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(saver_->confirmDiscard());
    preferences_.setWindowGeometry(saveGeometry());
}

} // namespace pathfront

#include "ui/window/main_window.h"

#include "ui/document/failure.h"
#include "ui/document/files/notice_bar.h"
#include "ui/panels/log/log_panel.h"
#include "ui/panels/search/search_status.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"
#include "ui/window/diagram_pane.h"
#include "ui/window/import_view.h"
#include "ui/window/menus.h"
#include "ui/window/model_exporter.h"
#include "ui/window/model_page.h"
#include "ui/window/recovery_offer.h"
#include "ui/window/tab_order.h"
#include "ui/window/welcome_page.h"
#include "ui/window/window_classroom.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QPointer>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolButton>
#include <QUrl>
#include <QWindow>

namespace pathfront::inline window {
namespace {

struct OwnedWindow : QObject {
    explicit OwnedWindow(Preferences& preferences) : QObject(&preferences), window(workspace, preferences) {}

    Workspace workspace;
    MainWindow window;
};

NoticeBar* failureNotice(const Workspace& workspace, QWidget* window) {
    auto* notice = new NoticeBar(window);
    QObject::connect(&FailureNotices::instance(), &FailureNotices::posted, notice, [notice](const QString& cause) {
        notice->post(
            MainWindow::tr("Some work could not be finished: %1. Your model and tests are still here.").arg(cause));
    });
    // The deep check runs after each edit, so the same failure is told only once in a row.
    const auto tell = [notice, &deep = workspace.deep, told = std::string()]() mutable {
        if (!deep.isBusy() && std::exchange(told, deep.result().failure) != deep.result().failure && !told.empty()) {
            notice->post(MainWindow::tr("The deep check could not finish: %1.").arg(QString::fromStdString(told)));
        }
    };
    QObject::connect(&workspace.deep, &BackgroundChecker::changed, notice, tell);
    return notice;
}

/// The newest first, until one is to stay open. QApplication::closeAllWindows() has no fixed order.
void closeWindows() {
    const QWindowList all = QGuiApplication::topLevelWindows();
    for (const QPointer<QWindow>& window : QList<QPointer<QWindow>>(all.begin(), all.end())) {
        if (window && window->isVisible() && !window->close()) {
            return;
        }
    }
}

QToolButton* captionedButton(QAction* action) {
    QToolButton* button = actionToolButton(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIconSize({14, 14});
    return button;
}

} // namespace

MainWindow::MainWindow(Workspace& workspace, Preferences& preferences)
    : workspace_(workspace), preferences_(preferences), files_(new WindowFiles(workspace, preferences, this)),
      opener_(new ModelOpener(*files_, preferences, this)), recovery_(new RecoveryOffer(this)),
      showWelcome_(new QAction(themedIcon("home"), tr("&Welcome Page"), this)),
      history_(historyActions(workspace, this)), welcome_(new WelcomePage(workspace.document, preferences, *opener_)),
      model_(new ModelPage(workspace, files_->actions().saveTests,
                           QList{showWelcome_, files_->actions().save} + history_)),
      classroom_(new WindowClassroom(workspace, *files_, *model_, *this)), pages_(new QStackedWidget) {
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    buildPages();
    buildClassroom();
    buildFileMenu();
    buildMenus();
    buildStatusBar();
    if (!restoreGeometry(preferences.windowGeometry())) {
        resize(QSize(1560, 940).boundedTo(screen()->availableSize() * 0.96));
    }
    model_->setArrangement(preferences.paneArrangement());

    files_->model().setEditCommitter([this] { return model_->commitTyping(); });
    connect(files_, &WindowFiles::changed, this, &MainWindow::refreshTitle);
    connect(files_, &WindowFiles::saved, this,
            [this](const QString& path) { statusBar()->showMessage(tr("Saved %1").arg(path), 4000); });
    connect(model_->diagramPane()->commands(), &CanvasActions::foreignModelPasted, opener_, &ModelOpener::openText);
    connect(opener_, &ModelOpener::leftOver, this, [this](const QString& path) { create(preferences_).open(path); });
    connect(opener_, &ModelOpener::imported, model_->importView(), &ImportView::present);
    connect(opener_, &ModelOpener::imported, model_->diagramPane(), &DiagramPane::tidyImport);
    connect(recovery_, &RecoveryOffer::accepted, this, [this](const QString& record) {
        const bool isFree = model_->commitTyping() && !files_->isUnsaved();
        (isFree ? *this : create(preferences_)).files_->recover(record);
    });
    showPage(welcome_);
}

MainWindow& MainWindow::create(Preferences& preferences) {
    auto* owner = new OwnedWindow(preferences);
    connect(&owner->window, &MainWindow::closed, owner, &QObject::deleteLater);
    owner->window.show();
    return owner->window;
}

void MainWindow::open(const QString& path) {
    opener_->open(path);
}

void MainWindow::openAll(const QStringList& paths) {
    opener_->openAll(paths);
}

void MainWindow::offerRecovery() {
    recovery_->lookForWork();
}

void MainWindow::buildPages() {
    pages_->addWidget(welcome_);
    pages_->addWidget(model_);
    QBoxLayout* column = vbox({}, 0);
    setCentralWidget(widgetWith(column));
    for (QWidget* notice : files_->notices() + QList<QWidget*>{recovery_, failureNotice(workspace_, this)}) {
        column->addWidget(notice);
    }
    column->addWidget(pages_, 1);

    showWelcome_->setShortcut(Qt::ALT | Qt::Key_Home);
    connect(showWelcome_, &QAction::triggered, this, [this] { showPage(welcome_); });
    connect(welcome_, &WelcomePage::dismissed, this, [this] { showPage(model_); });
    workspace_.document.listen(Document::Replaced, this, [this] { showPage(model_); });
}

void MainWindow::buildClassroom() {
    pages_->addWidget(classroom_->page());
    for (QWidget* bar : classroom_->bars()) {
        centralWidget()->layout()->addWidget(bar);
    }
    welcome_->offerLessons(classroom_->entries());
    connect(classroom_, &WindowClassroom::pageNeeded, this, &MainWindow::showPage);
    connect(classroom_, &WindowClassroom::pageDismissed, this,
            [this] { showPage(workspace_.document.isOpen() ? static_cast<QWidget*>(model_) : welcome_); });
    connect(classroom_, &WindowClassroom::windowNeeded, this,
            [this](int lesson) { create(preferences_).classroom_->beginLesson(lesson); });
}

void MainWindow::buildFileMenu() {
    const WindowFiles::Actions& actions = files_->actions();
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addAction(opener_->newAction());
    file->addAction(opener_->pasteAction());
    file->addAction(tr("New W&indow"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, this, [this] { create(preferences_); });
    file->addAction(opener_->openAction());
    file->addMenu(recentFilesMenu(preferences_, *opener_, this));
    file->addActions({actions.reload, showWelcome_});
    file->addSeparator();
    file->addActions({actions.save, actions.saveAs, actions.openTests, actions.saveTests, actions.saveTestsAs});
    file->addSeparator();
    auto* exporter = new ModelExporter(workspace_.document, files_->model(), this);
    connect(exporter, &ModelExporter::exported, this,
            [this](const QString& path) { statusBar()->showMessage(tr("Exported %1").arg(path), 4000); });
    needModel_ << file->addMenu(exporter);
    addModelActions(file, model_->menus().exports);
    file->addAction(tr("&Close Window"), Qt::CTRL | Qt::Key_W, this, &QWidget::close);
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, closeWindows)->setMenuRole(QAction::QuitRole);
}

void MainWindow::buildMenus() {
    const auto addModelMenu = [this](const QString& title, const ModelPage::Groups& groups) {
        QMenu* menu = menuBar()->addMenu(title);
        addModelActions(menu, groups);
        needModel_ << menu->menuAction();
    };
    addModelMenu(tr("&Edit"), ModelPage::Groups{history_} + model_->menus().edit);
    QMenu* view = menuBar()->addMenu(tr("&View"));
    addModelActions(view, model_->menus().view);
    view->addMenu(themeMenu(preferences_, this));
    addModelMenu(tr("&Model"), model_->menus().model);
    addModelMenu(tr("&Search"), model_->menus().search);
    menuBar()->addMenu(classroom_->menu());
    menuBar()->addMenu(helpMenu(this));

    QWidget* corner = widgetWith(hbox({}), {0, 0, 8, 0});
    for (QAction* action : model_->paneActions()) {
        corner->layout()->addWidget(captionedButton(action));
    }
    menuBar()->setCornerWidget(corner);
}

void MainWindow::addModelActions(QMenu* menu, const QList<QList<QAction*>>& groups) {
    for (const QList<QAction*>& group : groups) {
        menu->addActions(group);
        menu->addSeparator();
        needModel_ << group;
    }
}

void MainWindow::buildStatusBar() {
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(captionedButton(model_->problemsAction()));
    QToolButton* reportButton = captionedButton(model_->importView()->toggleAction());
    statusBar()->addPermanentWidget(reportButton);
    reportButton->hide();
    connect(opener_, &ModelOpener::imported, reportButton, &QWidget::show);
    workspace_.document.listen(Document::Replaced, reportButton, &QWidget::hide);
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
    menuBar()->cornerWidget()->setVisible(page == model_);
    showWelcome_->setEnabled(page != welcome_);
    for (QAction* action : needModel_) {
        action->setVisible(page == model_);
    }
    refreshTitle();
}

void MainWindow::refreshTitle() {
    // Qt reads [*] as the place of the mark for unsaved work, unless it is doubled.
    const QString name = workspace_.document.fileName().replace(QStringLiteral("[*]"), QStringLiteral("[*][*]"));
    setWindowTitle(workspace_.document.isOpen() ? tr("%1[*] — Pathfront").arg(name) : tr("Pathfront"));
    setWindowModified(files_->isUnsaved());
}

bool MainWindow::event(QEvent* event) {
    if (event->type() == QEvent::ThemeChange && preferences_.theme() == Theme::System) {
        QTimer::singleShot(0, this, [] { applyTheme(Theme::System); });
    }
    if (event->type() == QEvent::Show) {
        windowHandle()->installEventFilter(this);
    }
    return QMainWindow::event(event);
}

// Filters the whole window, so that a file dropped on a text field is opened rather than typed there.
bool MainWindow::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove && event->type() != QEvent::Drop) {
        return false;
    }
    auto* drag = static_cast<QDropEvent*>(event);
    QStringList paths;
    for (const QUrl& url : drag->mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    if (paths.isEmpty()) {
        return false;
    }
    // Never a move, after which the source would delete the file.
    drag->setDropAction(Qt::CopyAction);
    drag->accept();
    if (event->type() == QEvent::Drop && paths.size() == 1 && pages_->currentWidget() == model_) {
        model_->logPanel()->openIfLog(paths.first(), [this, paths] { openAll(paths); });
    } else if (event->type() == QEvent::Drop) {
        openAll(paths);
    }
    return true;
}

bool MainWindow::focusNextPrevChild(bool next) {
    return moveFocusIn(*this, next);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(model_->confirmClosingStudy() && files_->release());
    if (event->isAccepted()) {
        classroom_->endPresentation();
        preferences_.setWindowGeometry(saveGeometry());
        preferences_.setPaneArrangement(model_->arrangement());
        Q_EMIT closed();
    }
}

} // namespace pathfront::inline window

#include "tests/ui/monkey/monkey.h"

#include "core/io/files.h"
#include "tests/ui/monkey/repertoire.h"
#include "ui/canvas/drawing/canvas.h"
#include "ui/panels/run/adapter_bar.h"
#include "ui/panels/search/options_form.h"
#include "ui/panels/search/search_panel.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDesktopServices>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QScopedValueRollback>
#include <QSpinBox>
#include <QTest>
#include <QThread>

namespace pathfront::testing {
namespace {

constexpr std::array kUrlSchemes = {"file", "http", "https", "mailto"};

} // namespace

Monkey::Monkey(quint32 seed, bool traces) : random_(seed), schedule_(seed), traces_(traces) {
    for (const char* scheme : kUrlSchemes) {
        QDesktopServices::setUrlHandler(scheme, this, "ignoreUrl");
    }
    for (const char* name : kMonkeyModels) {
        restoreFile(name);
    }
    applyTheme(Theme::Light);
    qApp->installEventFilter(this);
}

Monkey::~Monkey() {
    for (const char* scheme : kUrlSchemes) {
        QDesktopServices::unsetUrlHandler(scheme);
    }
}

void Monkey::play(int actions) {
    left_ = actions;
    QTimer::singleShot(0, this, &Monkey::tick);
    loop_.exec();
}

// A move that opens a dialog does not return until later moves have closed it, so ticks nest, but only in new loops.
void Monkey::tick() {
    QTimer::singleShot(0, this, &Monkey::tick);
    if (const int level = QThread::currentThread()->loopLevel(); level > busyLevel_) {
        const QScopedValueRollback busy(busyLevel_, level);
        watchdog_.noteProgress();
        schedule_.advance();
        move();
    }
}

// Painting after every move would take most of the time, so windows are painted at random moments.
bool Monkey::eventFilter(QObject* watched, QEvent* event) {
    const bool waits = event->type() == QEvent::UpdateRequest && watched->isWidgetType() && !paints_;
    if (waits && !unpainted_.contains(watched)) {
        unpainted_ << watched;
    }
    return waits;
}

void Monkey::paint() {
    const QScopedValueRollback painting(paints_, true);
    for (const QPointer<QObject>& window : std::exchange(unpainted_, {})) {
        if (QEvent request(QEvent::UpdateRequest); window) {
            QCoreApplication::sendEvent(window, &request);
        }
    }
}

void Monkey::move() {
    const QList<MainWindow*> windows = adoptWindows();
    QWidget* front = InputQueue::front();
    const bool isBlocked = QApplication::activeModalWidget() != nullptr || QApplication::activePopupWidget() != nullptr;
    const bool isDone = left_ <= 0 || !log_.faults.isEmpty();
    if (isDone && isBlocked) {
        front->close();
    } else if (isDone) {
        loop_.quit();
    } else if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
        inputQueue_.letGo(); // keys that were meant for something else could name any file
        answer(*dialog);
    } else if (windows.isEmpty()) {
        MainWindow::create(preferences_);
    } else if (front == nullptr) {
        oneOf(windows)->activateWindow();
    } else if (!inputQueue_.isIdle()) {
        inputQueue_.makeNextMove();
        if (below(8) == 0) {
            paint();
        }
    } else if (windows.size() > 2 && !isBlocked) {
        trace("close a window");
        oneOf(windows)->close();
    } else {
        --left_;
        act(*front);
    }
}

QList<MainWindow*> Monkey::adoptWindows() {
    QList<MainWindow*> windows;
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (auto* window = qobject_cast<MainWindow*>(widget); window != nullptr && window->isVisible()) {
            windows << window;
        }
    }
    for (MainWindow* window : windows) {
        if (window->findChild<DataLossOracle*>({}, Qt::FindDirectChildrenOnly) == nullptr) {
            // With no command, Run starts nothing.
            qobject_cast<QLineEdit*>(window->findChild<AdapterBar*>()->focusProxy())->setMaxLength(0);
            // Each search runs to its end before the monkey goes on.
            for (QSpinBox* field : window->findChild<OptionsForm*>()->findChildren<QSpinBox*>()) {
                field->setMaximum(std::min(field->maximum(), field->accessibleName() == "Evaluations" ? 1000 : 12));
            }
            window->resize(1366, 700);
            new DataLossOracle(*window, log_);
        }
    }
    std::ranges::sort(windows, {}, &QWidget::winId);
    return windows;
}

void Monkey::act(QWidget& window) {
    if (const auto* menu = qobject_cast<QMenu*>(&window)) {
        chooseFrom(*menu);
    } else if (const auto* box = qobject_cast<QMessageBox*>(&window); box != nullptr && below(8) > 0) {
        const QAbstractButton* button = oneOf(box->buttons());
        trace(box->windowTitle() + ": " + button->text());
        inputQueue_.click(button->mapToGlobal(button->rect().center()));
    } else if (auto* workbench = qobject_cast<MainWindow*>(&window)) {
        actInWorkbench(*workbench);
    } else if (box != nullptr || below(5) == 0) {
        trace("leave " + window.windowTitle());
        inputQueue_.press(Qt::Key_Escape);
    } else {
        below(3) == 0 ? useKeys() : useControl(window);
    }
}

void Monkey::actInWorkbench(MainWindow& window) {
    for (const QAction* action : window.findChild<SearchPanel*>()->menuActions()) {
        log_.searching += action->shortcut() == QKeySequence("Ctrl+.") && action->isEnabled() ? 1 : 0;
    }
    if (const auto& syntax = window.findChild<Canvas*>()->document().syntax()) {
        digest_.addData(QByteArrayView(syntax->text()));
    }
    const int roll = below(200);
    if (roll < 2 || (roll < 40 && !window.findChild<Canvas*>()->document().isOpen())) {
        wantedFile_ = oneOf(kMonkeyModels);
        trace("open " + wantedFile_);
        restoreFile(wantedFile_);
        inputQueue_.press(QKeySequence::Open);
    } else if (roll < 3) {
        trace("change a file on disk, and break the next layouts");
        restoreFile(oneOf(kMonkeyModels));
        schedule_.breakHelpers();
    } else if (roll < 5) {
        trace("audit");
        window.findChild<DataLossOracle*>()->checkForLoss();
    } else if (roll < 15) {
        const QRect title = window.menuBar()->actionGeometry(oneOf(window.menuBar()->actions()));
        trace("open a menu");
        inputQueue_.click(window.menuBar()->mapToGlobal(title.center()));
    } else if (roll < 60) {
        useCanvas(window);
    } else {
        roll < 125 ? useKeys() : useControl(window);
    }
}

void Monkey::chooseFrom(const QMenu& menu) {
    QList<QAction*> actions = menu.actions();
    actions.removeIf(
        [](const QAction* each) { return !each->isVisible() || !each->isEnabled() || each->isSeparator(); });
    if (actions.isEmpty() || below(8) == 0) {
        trace("leave the menu");
        inputQueue_.press(Qt::Key_Escape);
        return;
    }
    QAction* action = oneOf(actions);
    trace("choose " + action->text());
    inputQueue_.click(menu.mapToGlobal(menu.actionGeometry(action).center()));
}

void Monkey::answer(QFileDialog& dialog) {
    QString name = std::exchange(wantedFile_, {});
    if (dialog.acceptMode() == QFileDialog::AcceptSave) {
        name = QString::fromUtf8("größe %1").arg(below(4));
    } else if (name.isEmpty()) {
        name = oneOf(QDir::home().entryList({"*.efsm", "*.json", "*.dot", "*.scxml"}, QDir::Files));
    }
    // Only once: it may have refused a name, and it must not go on with one of its own.
    const bool cancels = dialog.property("answered").toBool();
    dialog.setProperty("answered", true);
    trace(dialog.windowTitle() + ": " + name);
    auto* field = dialog.findChild<QLineEdit*>("fileNameEdit");
    field->setText(QDir::home().filePath(name));
    QTest::keyClick(field, cancels || below(8) == 0 ? Qt::Key_Escape : Qt::Key_Return);
}

void Monkey::useControl(const QWidget& window) {
    QList<QWidget*> controls = window.findChildren<QWidget*>();
    controls.removeIf([&window](const QWidget* each) {
        return !each->isVisible() || !each->isEnabled() || each->window() != &window ||
               (each->focusPolicy() == Qt::NoFocus && !each->inherits("QHeaderView") &&
                !each->inherits("QSplitterHandle"));
    });
    const QWidget& control = controls.isEmpty() ? window : *oneOf(controls);
    const QPoint place = somewhereIn(control);
    const int roll = control.inherits("QAbstractButton") ? 19 : below(20);
    trace(QString("use %1 '%2' (%3)").arg(control.metaObject()->className(), control.accessibleName()).arg(roll));
    if (roll < 2) {
        inputQueue_.doubleClick(place);
    } else if (roll < 4) {
        inputQueue_.drag(place, place + QPoint(below(200) - 100, below(200) - 100), Qt::LeftButton);
    } else if (roll < 5) {
        inputQueue_.wheel(place, below(7) - 3);
    } else {
        inputQueue_.click(place, roll < 7 ? Qt::RightButton : Qt::LeftButton,
                          roll == 7 ? Qt::ShiftModifier : Qt::NoModifier);
    }
    if (roll > 12 && (control.inherits("QLineEdit") || control.inherits("QPlainTextEdit"))) {
        inputQueue_.type(QString::fromUtf8(oneOf(kMonkeyWords)));
    }
}

void Monkey::useCanvas(const MainWindow& window) {
    auto* canvas = window.findChild<Canvas*>();
    if (!canvas->isVisible()) {
        useControl(window);
        return;
    }
    const auto somewhere = [&] {
        const auto& declarations = canvas->document().syntax()->entries();
        for (int tries = declarations.empty() ? 0 : below(5); tries > 0; --tries) {
            if (const auto place = canvas->clickPoint(declarations[below(std::ssize(declarations))].id)) {
                return canvas->mapToGlobal(*place) +
                       (below(3) == 0 ? QPoint(below(61) - 30, below(31) - 15) : QPoint());
            }
        }
        return somewhereIn(*canvas);
    };
    const QPoint place = somewhere();
    const int roll = below(20);
    trace(QString("use the canvas (%1)").arg(roll));
    if (roll < 3) {
        inputQueue_.doubleClick(place);
    } else if (roll < 9) {
        inputQueue_.drag(place, somewhere(), roll == 3 ? Qt::MiddleButton : Qt::LeftButton);
    } else if (roll < 10) {
        inputQueue_.wheel(place, below(7) - 3);
    } else {
        inputQueue_.click(place, roll < 12 ? Qt::RightButton : Qt::LeftButton,
                          roll == 12 ? Qt::ShiftModifier : Qt::NoModifier);
    }
    if (roll > 15) {
        const QString keys = oneOf(kMonkeyChartKeys);
        trace("press " + keys);
        inputQueue_.press(QKeySequence(keys));
    }
}

void Monkey::useKeys() {
    if (below(5) == 0) {
        const QString words = QString::fromUtf8(oneOf(kMonkeyWords));
        trace("type " + words);
        inputQueue_.type(words);
        return;
    }
    const QString keys = below(25) == 0 ? oneOf(kMonkeyRareKeys) : oneOf(kMonkeyKeys);
    trace("press " + keys);
    inputQueue_.press(QKeySequence(keys));
}

QPoint Monkey::somewhereIn(const QWidget& widget) {
    // Lists are fullest at the top.
    const int height = widget.inherits("QAbstractItemView") ? 1 + below(widget.height() + 1) : widget.height();
    return widget.mapToGlobal(QPoint(below(widget.width() + 1), below(height + 1)));
}

void Monkey::restoreFile(const QString& name) {
    writeFile(QDir::home().filePath(name), readFile(":/models/" + name));
}

void Monkey::trace(const QString& what) {
    digest_.addData(QString(what).remove(QDir::homePath()).toUtf8());
    if (traces_) {
        std::printf("%d %s\n", left_, qPrintable(what));
        std::fflush(stdout);
    }
}

} // namespace pathfront::testing

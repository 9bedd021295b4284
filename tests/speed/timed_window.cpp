#include "tests/speed/timed_window.h"

#include "core/io/files.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QTreeView>

namespace pathfront::speed {
namespace {

constexpr double kPreparationSeconds = 10;

/// One job's result often starts the next, so the condition must hold on both sides of a round of events.
void waitFor(const TimedWindow::Condition& condition) {
    for (int held = 0; held < 3;) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QCoreApplication::processEvents(held > 0 ? QEventLoop::AllEvents : QEventLoop::WaitForMoreEvents);
        held = condition() ? held + 1 : 0;
    }
}

} // namespace

testing::Driver& TimedWindow::emptyWindow(bool checksDeeply) {
    capThisProcess(kPreparationSeconds);
    user_.emplace();
    reusable_ = false;
    for (const QTreeView* list : user_->window.findChildren<QTreeView*>()) {
        qDeleteAll(list->model()->findChildren<QAbstractItemModelTester*>());
    }
    if (!checksDeeply) {
        user_->workspace.document.disconnect(&user_->workspace.deep);
    }
    commitTyping();
    return *user_;
}

testing::Driver& TimedWindow::modelWindow() {
    if (!reusable_) {
        emptyWindow();
        openModel();
        commitTyping();
        reusable_ = true;
    }
    user_->workspace.suite.replace({}, {}, false);
    trigger("Search");
    commitTyping();
    return *user_;
}

testing::Driver& TimedWindow::suiteWindow() {
    if (!reusable_ || user_->workspace.suite.path().isEmpty()) {
        modelWindow();
        openSuite();
        commitTyping();
    }
    return *user_;
}

void TimedWindow::openModel() {
    user_->window.open(user_->write(Sample::kModel, readFile(sample_.path(Sample::kModel))));
}

void TimedWindow::openSuite() {
    chooseFile(sample_.path(Sample::kSuite));
    trigger("Open Tests…");
}

void TimedWindow::chooseFile(const QString& path) {
    const auto answer = [path] {
        if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            dialog->setProperty("answered", true); // for the driver
            dialog->selectFile(path);
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
            static_cast<QDialog*>(dialog)->accept();
        }
    };
    QMetaObject::invokeMethod(qApp, answer, Qt::QueuedConnection);
}

void TimedWindow::trigger(const QString& text, const QObject* menu) const {
    for (QAction* action : (menu != nullptr ? menu : &user_->window)->findChildren<QAction*>()) {
        if (action->text().remove(u'&') == text && action->isEnabled()) {
            action->trigger();
            return;
        }
    }
    throw std::runtime_error("no command is called '" + text.toStdString() + "'");
}

bool TimedWindow::isIdle() const {
    const auto isPainted = [](const DiagramView* view) {
        return !view->isVisible() || (!view->isBusy() && view->isPainted());
    };
    return Task::areAllIdle() && user_->workspace.search.status() == SearchSession::Status::Idle &&
           std::ranges::all_of(user_->window.findChildren<DiagramView*>(), isPainted);
}

void TimedWindow::commitTyping() const {
    capThisProcess(kPreparationSeconds);
    waitFor([this] { return isIdle(); });
}

Timing TimedWindow::time(const Action& action, const Condition& isDone) const {
    Timing timing{.end = Timing::End::Done};
    double worked = threadMilliseconds();
    const auto noteStall = [&] {
        const double before = std::exchange(worked, threadMilliseconds());
        timing.stallMs = std::max(timing.stallMs, worked - before);
    };
    QTimer probe;
    QObject::connect(&probe, &QTimer::timeout, noteStall);
    probe.start(5);
    capThisProcess(capSeconds_);
    const double start = processMilliseconds();
    action();
    waitFor([&] { return isDone ? isDone() : isIdle(); });
    noteStall();
    timing.processorMs = processMilliseconds() - start;
    capThisProcess(kPreparationSeconds);
    timing.job = sample_.bytesOf({Sample::kModel});
    if (!user_->workspace.suite.picks().empty()) {
        timing.job += sample_.bytesOf({Sample::kSuite});
    }
    return timing;
}

} // namespace pathfront::speed

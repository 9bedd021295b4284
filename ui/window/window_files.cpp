#include "ui/window/window_files.h"

#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "ui/document/files/notice_bar.h"
#include "ui/widgets/icons.h"

#include <QAction>
#include <QFileDialog>

namespace pathfront::inline window {

WindowFiles::WindowFiles(Workspace& workspace, Preferences& preferences, QWidget* window)
    : QObject(window), workspace_(workspace), preferences_(preferences), model_(workspace.document),
      tests_(workspace.suite, model_), modelFile_(model_, window), testsFile_(tests_, window),
      journal_({&modelFile_, &testsFile_}), journalNotice_(new NoticeBar(window)) {
    const auto add = [this](const QString& text, const QKeySequence& keys, FileController& controller, auto slot) {
        auto* action = new QAction(text, this);
        action->setShortcut(keys);
        connect(action, &QAction::triggered, &controller, slot);
        return action;
    };
    actions_ = {add(tr("&Save"), QKeySequence::Save, modelFile_, &FileController::save),
                add(tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, modelFile_, &FileController::saveAs),
                add(tr("Re&load"), Qt::Key_F5, modelFile_, &FileController::revert),
                add(tr("Save &Tests"), Qt::CTRL | Qt::Key_T, testsFile_, &FileController::save),
                add(tr("Save Tests As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_T, testsFile_, &FileController::saveAs),
                new QAction(tr("Open T&ests…"), this)};
    connect(actions_.openTests, &QAction::triggered, this, &WindowFiles::chooseTests);
    actions_.save->setIcon(themedIcon("save"));
    actions_.save->setToolTip(tr("Save the model and its tests"));
    actions_.saveTests->setIcon(themedIcon("save"));
    actions_.saveTests->setToolTip(tr("Save the suite as a tests file"));

    for (const FileController* controller : {&modelFile_, &testsFile_}) {
        connect(controller, &FileController::changed, this, &WindowFiles::changed);
        connect(controller, &FileController::saved, this, &WindowFiles::saved);
    }
    connect(&modelFile_, &FileController::saved, this, &WindowFiles::saveTestsWithModel);
    connect(&modelFile_, &FileController::saved, this, &WindowFiles::rememberModel);
    workspace.document.listen(Document::Replaced, this, &WindowFiles::rememberModel);
    connect(this, &WindowFiles::changed, this, &WindowFiles::refreshActions);
    connect(&journal_, &Journal::failed, this, [this](const QString& reason) {
        journalNotice_->post(tr("Unsaved work would not survive a crash, so save often: %1.").arg(reason));
    });
    refreshActions();
}

QList<QWidget*> WindowFiles::notices() const {
    return {modelFile_.notice(), testsFile_.notice(), journalNotice_};
}

bool WindowFiles::replace(const LoadedModel& model, bool imported) {
    if (!confirmDiscard()) {
        return false;
    }
    reading_.cancel();
    workspace_.suite.replace({}, {}, false);
    testsFile_.follow({});
    model_.replace(model, imported);
    if (imported && model.path.isEmpty()) { // pasted, and so in no file
        workspace_.document.undoStack().resetClean();
    }
    modelFile_.follow(digestOf(model.syntax->text()));
    if (QFileInfo::exists(companion_)) {
        readTests(companion_);
    }
    return true;
}

// Tests that lay beside the model, or nowhere yet, go beside it again; but never over a file that they are not from.
void WindowFiles::saveTestsWithModel() {
    tests_.commitTyping();
    const QString companion = tests_.companionPath();
    const bool followsModel = !tests_.hasFile() || (tests_.path() == companion_ && companion_ != companion);
    if (followsModel && !workspace_.suite.picks().empty()) {
        QFileInfo::exists(companion) ? testsFile_.saveAs() : testsFile_.saveAsNew(companion);
    } else if (tests_.hasFile() && tests_.isModified()) {
        testsFile_.save();
    }
}

void WindowFiles::chooseTests() {
    QFileDialog dialog(static_cast<QWidget*>(parent()), tr("Open Tests"), QFileInfo(tests_.suggestedPath()).path(),
                       tests_.kind().filter);
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (dialog.exec() == QDialog::Accepted) {
        readTests(dialog.selectedFiles().first());
    }
}

void WindowFiles::readTests(const QString& path) {
    struct Read {
        TestSuite tests;
        QByteArray digest;
        QString failure;
    };

    const auto work = [path](const std::stop_token&) -> Read {
        const DiskState disk = DiskState::of(path, kTestsFileBytes);
        try {
            return {disk.digest.isEmpty() ? TestSuite() : parseTests(disk.bytes), disk.digest, disk.failure};
        } catch (const std::exception&) {
            return {.failure = failureMessage()};
        }
    };
    reading_.start(work, [this, path](Read read) {
        if (read.digest.isEmpty()) {
            testsFile_.notice()->post(
                tr("The tests in %1 were not opened: %2.").arg(QFileInfo(path).fileName(), read.failure));
        } else if (testsFile_.confirmDiscard()) {
            workspace_.suite.replace(std::move(read.tests), path, false);
            testsFile_.follow(read.digest);
        }
    });
}

bool WindowFiles::release() {
    if (!confirmDiscard()) {
        return false;
    }
    for (FileController* controller : {&modelFile_, &testsFile_}) {
        controller->disconnect(&journal_);
    }
    journal_.discard();
    return true;
}

void WindowFiles::recover(const QString& record) {
    reading_.cancel();
    try {
        journal_.recover(record);
    } catch (const InputError& error) {
        journalNotice_->post(tr("The work was not recovered: %1.").arg(QString::fromUtf8(error.what())));
    }
}

bool WindowFiles::confirmDiscard() {
    return modelFile_.confirmDiscard() && testsFile_.confirmDiscard();
}

void WindowFiles::rememberModel() {
    companion_ = tests_.companionPath();
    if (const Document& document = workspace_.document; !document.path().isEmpty() && !document.isBundled()) {
        preferences_.addRecentFile(document.path());
    }
}

void WindowFiles::refreshActions() {
    const bool hasPicks = !workspace_.suite.picks().empty();
    actions_.save->setEnabled(workspace_.document.isOpen());
    actions_.saveAs->setEnabled(workspace_.document.isOpen());
    actions_.openTests->setEnabled(workspace_.document.isOpen());
    actions_.reload->setEnabled(model_.hasFile());
    actions_.saveTests->setEnabled(hasPicks || testsFile_.isUnsaved());
    actions_.saveTestsAs->setEnabled(hasPicks);
}

} // namespace pathfront::inline window

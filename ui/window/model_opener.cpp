#include "ui/window/model_opener.h"

#include "core/formats/model_formats.h"
#include "core/model/limits.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QTimer>

namespace pathfront::inline window {

ModelOpener::ModelOpener(WindowFiles& files, Preferences& preferences, QWidget* window)
    : QObject(window), files_(files), preferences_(preferences), window_(window),
      open_(makeAction(themedIcon("open"), tr("&Open…"), tr("Open a model file, of Pathfront or of another tool"), this,
                       &ModelOpener::chooseFile)),
      new_(makeAction(themedIcon("add"), tr("&New"), tr("Draw a model on an empty canvas"), this,
                      &ModelOpener::openEmpty)),
      paste_(makeAction({}, tr("New from Clip&board"), {}, this,
                        [this] { openText(QGuiApplication::clipboard()->text().toStdString()); })) {
    connect(&reading_, &Task::failed, this, [this] { Q_EMIT waiting({}); });
    open_->setShortcut(QKeySequence::Open);
    open_->setIconText(tr("Open a Model…"));
    new_->setShortcut(QKeySequence::New);
    new_->setIconText(tr("New Model"));
    paste_->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_V);
}

void ModelOpener::openEmpty() {
    reading_.cancel();
    ++requests_;
    Q_EMIT waiting({});
    files_.replace(modelOf(SyntaxTree("efsm " + std::to_string(limits::kFormatVersion) + "\n")));
}

void ModelOpener::open(const QString& path) {
    Q_EMIT waiting(tr("Opening %1…").arg(QFileInfo(path).fileName()));
    const QString absolute = QFileInfo(path).absoluteFilePath();
    read(absolute, [absolute] { return importFiles({absolute}); });
}

void ModelOpener::openAll(const QStringList& paths) {
    if (paths.size() == 1) {
        open(paths.first());
    } else if (!paths.isEmpty()) {
        Q_EMIT waiting(tr("Opening %1 files…").arg(paths.size()));
        reading_.start([paths] { return belongTogether(paths); },
                       [this, paths](bool together) {
                           if (together) {
                               read({}, [paths] { return importFiles(paths); });
                               return;
                           }
                           open(paths.first());
                           for (const QString& path : paths.mid(1)) {
                               Q_EMIT leftOver(path);
                           }
                       });
    }
}

void ModelOpener::openText(const std::string& text) {
    Q_EMIT waiting(tr("Reading the pasted model…"));
    read({}, [text] { return importModel(text, {}); });
}

void ModelOpener::chooseFile() {
    const QStringList recent = preferences_.recentFiles();
    const QString folder = recent.isEmpty() ? QString() : QFileInfo(recent.first()).path();
    const QString path = QFileDialog::getOpenFileName(window_, tr("Open a Model"), folder, modelFileFilter());
    if (!path.isEmpty()) {
        open(path);
    }
}

void ModelOpener::read(const QString& path, const std::function<ReadModel()>& source) {
    struct Outcome {
        LoadedModel model;
        std::optional<ImportReport> report;
        QString failure;
    };

    ++requests_;
    const auto work = [path, source](const std::stop_token&) -> Outcome {
        try {
            ReadModel found = source();
            return {modelOf(std::move(found.syntax), path), std::move(found.report)};
        } catch (const std::exception&) {
            return {.failure = failureMessage()};
        }
    };
    const auto finish = [this, path](const Outcome& outcome) {
        Q_EMIT waiting({});
        if (!outcome.model.syntax) {
            reportFailure(path, outcome.failure);
        } else if (files_.replace(outcome.model, outcome.report.has_value()) && outcome.report) {
            for (const auto& [line, file] : outcome.report->files) {
                files_.model().addSource(file);
            }
            Q_EMIT imported(*outcome.report);
        }
    };
    reading_.start(work,
                   [this, finish](const Outcome& outcome) { afterDialogs([finish, outcome] { finish(outcome); }); });
}

// A dialog asks about the model that is open, and its answer must not be applied to another.
void ModelOpener::afterDialogs(const std::function<void()>& finish) {
    if (QApplication::activeModalWidget() == nullptr) {
        finish();
        return;
    }
    QTimer::singleShot(std::chrono::milliseconds(50), this, [this, finish, request = requests_] {
        if (request == requests_) {
            afterDialogs(finish);
        }
    });
}

void ModelOpener::reportFailure(const QString& path, const QString& reason) {
    if (!QFileInfo::exists(path)) {
        preferences_.removeRecentFile(path);
    }
    showMessage(window_, tr("Model Not Opened"), tr("The model was not opened: %1").arg(reason));
}

} // namespace pathfront::inline window

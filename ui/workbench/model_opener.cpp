#include "ui/workbench/model_opener.h"

#include "core/model/limits.h"
#include "ui/theme/controls.h"
#include "ui/theme/icons.h"

#include <QAction>
#include <QFileDialog>

namespace pathfront {

ModelOpener::ModelOpener(WindowFiles& files, Preferences& preferences, QWidget* window)
    : QObject(window), files_(files), preferences_(preferences), window_(window),
      open_(new QAction(themedIcon("open"), tr("&Open…"), this)),
      new_(new QAction(themedIcon("add"), tr("&New"), this)) {
    open_->setShortcut(QKeySequence::Open);
    open_->setIconText(tr("Open a Model…"));
    open_->setToolTip(tr("Open a model file"));
    new_->setShortcut(QKeySequence::New);
    new_->setIconText(tr("New Model"));
    new_->setToolTip(tr("Draw a model on an empty canvas"));
    connect(open_, &QAction::triggered, this, &ModelOpener::chooseFile);
    connect(new_, &QAction::triggered, this, [this] {
        loader_.cancel();
        adopt(modelOf(SyntaxTree("efsm " + std::to_string(limits::kFormatVersion) + "\n")));
    });
    connect(&loader_, &ModelLoader::loaded, this, &ModelOpener::adopt);
    connect(&loader_, &ModelLoader::failed, this, &ModelOpener::reportFailure);
}

void ModelOpener::open(const QString& path) {
    Q_EMIT waiting(tr("Opening %1…").arg(QFileInfo(path).fileName()));
    loader_.load(path);
}

void ModelOpener::chooseFile() {
    const QStringList recent = preferences_.recentFiles();
    const QString folder = recent.isEmpty() ? QString() : QFileInfo(recent.first()).path();
    const QString path =
        QFileDialog::getOpenFileName(window_, tr("Open a Model"), folder, tr("Models (*.efsm);;All files (*)"));
    if (!path.isEmpty()) {
        open(path);
    }
}

void ModelOpener::adopt(const LoadedModel& model) {
    Q_EMIT waiting({});
    files_.replace(model);
}

void ModelOpener::reportFailure(const QString& path, const QString& reason) {
    Q_EMIT waiting({});
    if (!QFileInfo::exists(path)) {
        preferences_.removeRecentFile(path);
    }
    showMessage(window_, tr("Model Not Opened"), tr("The model was not opened: %1").arg(reason));
}

} // namespace pathfront

#include "ui/workbench/model_opener.h"

#include "ui/theme/controls.h"
#include "ui/theme/icons.h"

#include <QAction>
#include <QFileDialog>

namespace pathfront {

ModelOpener::ModelOpener(Workspace& workspace, Preferences& preferences, SuiteSaver& saver, QWidget* window)
    : QObject(window), workspace_(workspace), preferences_(preferences), saver_(saver), window_(window),
      open_(new QAction(themedIcon("open"), tr("&Open…"), this)), reload_(new QAction(tr("Re&load"), this)) {
    open_->setShortcut(QKeySequence::Open);
    open_->setIconText(tr("Open a Model…"));
    open_->setToolTip(tr("Open a model file"));
    reload_->setShortcut(Qt::Key_F5);
    reload_->setEnabled(false);
    connect(open_, &QAction::triggered, this, &ModelOpener::chooseFile);
    connect(reload_, &QAction::triggered, this, [this] { open(workspace_.document.path()); });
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
    if (!saver_.confirmDiscard()) {
        return;
    }
    workspace_.suite.clear();
    workspace_.spotlight.setTarget(std::nullopt);
    workspace_.document.replace(model);
    reload_->setEnabled(!workspace_.document.isBundled());
    if (!workspace_.document.isBundled()) {
        preferences_.addRecentFile(model.path);
    }
}

void ModelOpener::reportFailure(const QString& path, const QString& reason) {
    Q_EMIT waiting({});
    if (!QFileInfo::exists(path)) {
        preferences_.removeRecentFile(path);
    }
    showMessage(window_, tr("Model Not Opened"), tr("The model was not opened: %1").arg(reason));
}

} // namespace pathfront

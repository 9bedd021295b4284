#include "ui/suite/suite_saver.h"

#include "core/io/files.h"
#include "core/model/input_error.h"
#include "ui/theme/controls.h"
#include "ui/theme/icons.h"

#include <QAction>
#include <QFileDialog>
#include <QStandardPaths>

namespace pathfront {

SuiteSaver::SuiteSaver(const Document& document, Suite& suite, QWidget* window)
    : QObject(window), document_(document), suite_(suite), window_(window),
      save_(new QAction(themedIcon("save"), tr("&Save Tests"), this)),
      saveAs_(new QAction(tr("Save Tests &As…"), this)) {
    save_->setShortcut(QKeySequence::Save);
    save_->setToolTip(tr("Save the picked tests as a tests file"));
    saveAs_->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
    connect(save_, &QAction::triggered, this, &SuiteSaver::save);
    connect(saveAs_, &QAction::triggered, this, &SuiteSaver::saveAs);

    const auto enable = [this] {
        save_->setEnabled(!suite_.picks().empty() || suite_.isModified());
        saveAs_->setEnabled(!suite_.picks().empty());
    };
    enable();
    connect(&suite_, &Suite::changed, this, enable);
}

bool SuiteSaver::confirmDiscard() {
    if (!suite_.isModified()) {
        return true;
    }
    const auto answer =
        showMessage(window_, tr("Unsaved Tests"),
                    tr("The tests that you picked for %1 are not saved.\nSave them first?").arg(document_.fileName()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool SuiteSaver::save() {
    return suite_.path().isEmpty() ? saveAs() : saveTo(suite_.path());
}

bool SuiteSaver::saveAs() {
    QFileDialog dialog(window_, tr("Save Tests"), suggestedPath(), tr("Tests files (*.json);;All files (*)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QStringLiteral("json"));
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().first());
}

bool SuiteSaver::saveTo(const QString& path) {
    try {
        if (isSameFile(path, document_.path())) {
            throw InputError(tr("%1 is the model itself").arg(path).toStdString());
        }
        suite_.save(path);
        return true;
    } catch (const InputError& error) {
        showMessage(
            window_, tr("Tests Not Saved"),
            tr("The tests were not saved: %1\n\nYour picks are still here. Save Tests As can put them elsewhere.")
                .arg(QString::fromUtf8(error.what())));
        return false;
    }
}

QString SuiteSaver::suggestedPath() const {
    if (!suite_.path().isEmpty()) {
        return suite_.path();
    }
    const QFileInfo model(document_.path());
    const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    const QDir usersFolder = documents.exists() ? documents : QDir::home();
    return (document_.isBundled() ? usersFolder : model.dir())
        .filePath(model.completeBaseName() + QStringLiteral(".tests.json"));
}

} // namespace pathfront

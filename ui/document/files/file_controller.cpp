#include "ui/document/files/file_controller.h"

#include "core/io/files.h"
#include "core/model/input_error.h"
#include "ui/document/files/notice_bar.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>

namespace pathfront::inline document {

FileController::FileController(Savable& content, QWidget* window)
    : content_(content), window_(window), notice_(new NoticeBar(window)), watch_(content.kind().mostBytes) {
    connect(&content, &Savable::changed, this, &FileController::changed);
    connect(&watch_, &FileWatch::seen, this, &FileController::compare);
}

void FileController::follow(const QByteArray& base) {
    base_ = lastSeen_ = overruled_ = base;
    diverged_ = false;
    notice_->hide();
    watch_.watch(content_.hasFile() ? content_.path() : QString());
    Q_EMIT changed();
}

bool FileController::save() {
    return content_.commitTyping() && saveInPlace();
}

bool FileController::saveAs() {
    return content_.commitTyping() && saveUnderNewName();
}

bool FileController::confirmDiscard() {
    if (!content_.commitTyping()) {
        return false;
    }
    if (!isUnsaved()) {
        return true;
    }
    const auto answer =
        showMessage(window_, tr("Unsaved Work"), tr("%1\nSave them first?").arg(content_.unsavedWarning()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveInPlace());
}

void FileController::revert() {
    const QString question = tr("%1\nDiscard them, and read the file again?").arg(content_.unsavedWarning());
    if (!content_.isModified() || showMessage(window_, tr("Reload"), question,
                                              QMessageBox::Discard | QMessageBox::Cancel) == QMessageBox::Discard) {
        reload(readDisk());
    }
}

bool FileController::saveInPlace() {
    return content_.hasFile() ? write(content_.path()) : saveUnderNewName();
}

bool FileController::saveUnderNewName() {
    const Savable::Kind kind = content_.kind();
    const QString path = askWhereToSave(window_, kind.saveTitle, content_.suggestedPath(), kind.suffix, kind.filter);
    return !path.isEmpty() && write(path);
}

bool FileController::write(const QString& path) {
    // The watch may not have noticed yet, so the file is read again.
    if (const DiskState disk = isSameFile(path, content_.path()) ? readDisk() : DiskState();
        disk.exists && disk.digest != base_ && disk.digest != overruled_) {
        const QString question = tr("%1 has been changed by another program or window.\nReplace those changes with "
                                    "yours? To keep both, cancel and save under another name.");
        if (showMessage(window_, tr("File Changed"), question.arg(fileName()), QMessageBox::Yes | QMessageBox::Cancel,
                        QMessageBox::Cancel) != QMessageBox::Yes) {
            return false;
        }
    }
    const std::string bytes = content_.snapshot()();
    try {
        content_.checkDestination(path);
        writeFile(path, bytes);
    } catch (const InputError& error) {
        showMessage(window_, tr("Not Saved"),
                    tr("Could not save %1: %2\n\nYour work is still here, and no file has changed. You can try again, "
                       "or save somewhere else.")
                        .arg(content_.kind().noun, QString::fromUtf8(error.what())));
        return false;
    }
    content_.markSaved(path);
    follow(digestOf(bytes));
    Q_EMIT saved(path);
    return true;
}

void FileController::compare(const DiskState& disk) {
    if (std::exchange(lastSeen_, disk.digest) == disk.digest) {
        return;
    }
    if (disk.digest == base_) {
        follow(base_);
    } else if (disk.digest.isEmpty() || !content_.isModified()) {
        reload(disk);
    } else {
        diverged_ = true;
        notice_->post(
            tr("%1 has changed on disk, and you have unsaved changes here. Which do you want?").arg(fileName()),
            {{tr("Reload"), tr("Take what is on disk in place of your changes"), [this] { reload(readDisk()); }},
             {tr("Keep Mine"), tr("Go on with your version; saving will replace the one on disk"),
              [this, digest = disk.digest] { overruled_ = digest; }}});
        Q_EMIT changed();
    }
}

void FileController::reload(const DiskState& disk) {
    QString failure = disk.failure;
    if (!disk.digest.isEmpty()) {
        try {
            content_.reload(disk.bytes);
            follow(disk.digest);
            return;
        } catch (const InputError& error) {
            failure = QString::fromUtf8(error.what());
        }
    }
    diverged_ = true;
    notice_->post(disk.exists ? tr("%1 has changed on disk, but was not reloaded: %2.").arg(fileName(), failure)
                              : tr("%1 has been deleted or moved. It is still here; save to keep it.").arg(fileName()));
    Q_EMIT changed();
}

DiskState FileController::readDisk() const {
    return DiskState::of(content_.path(), content_.kind().mostBytes);
}

QString FileController::fileName() const {
    return QFileInfo(content_.path()).fileName();
}

} // namespace pathfront::inline document

#include "ui/document/files/savable_model.h"

#include "core/formats/model_formats.h"
#include "core/io/files.h"
#include "core/io/native_model.h"
#include "core/model/input_error.h"
#include "core/model/limits.h"

#include <QDir>
#include <QStandardPaths>

namespace pathfront::inline document {

SavableModel::SavableModel(Document& document) : document_(document) {
    document.listen(Document::Replaced | Document::Edited | Document::PathChanged, this, &Savable::changed);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &Savable::changed);
}

void SavableModel::replace(const LoadedModel& model, bool imported) {
    importedFrom_ = imported ? model.path : QString();
    joinedFrom_.clear();
    document_.replace(model);
}

bool SavableModel::comesFrom(const QString& file) const {
    return isSameFile(file, path()) || isSameFile(file, importedFrom_) ||
           std::ranges::any_of(joinedFrom_, [&file](const QString& source) { return isSameFile(file, source); });
}

QString SavableModel::path() const {
    return document_.path() == importedFrom_ ? QString() : document_.path();
}

Savable::Kind SavableModel::kind() const {
    return {tr("the model"), tr("Save Model"), tr("Models (*.efsm);;All files (*)"), QStringLiteral("efsm"),
            limits::kFileBytes};
}

QString SavableModel::suggestedPath() const {
    if (hasFile()) {
        return path();
    }
    const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    const QDir usual = documents.exists() ? documents : QDir::home();
    return (importedFrom_.isEmpty() ? usual : QFileInfo(importedFrom_).dir())
        .filePath(QFileInfo(document_.fileName()).completeBaseName() + u'.' + kind().suffix);
}

QString SavableModel::unsavedWarning() const {
    return tr("Your changes to %1 are not saved.").arg(document_.fileName());
}

std::function<std::string()> SavableModel::snapshot() const {
    return [syntax = document_.syntax()] { return syntax->text(); };
}

void SavableModel::markSaved(const QString& path) {
    document_.setPath(path);
    document_.undoStack().setClean();
}

// As an edit, so that elements keep their ids, picks stay, and Undo brings back what was there.
void SavableModel::reload(const std::string& bytes) {
    const QString refusal = document_.edit(tr("Reload"), [&](Draft& draft) {
        draft.apply(editBetween(draft.tree().text(), bytes));
        requireKnownVersion(draft.tree(), path());
    });
    if (!refusal.isEmpty()) {
        throw InputError(refusal.toStdString());
    }
    document_.undoStack().setClean();
}

void SavableModel::restore(const QString& path, const std::string& bytes, bool modified) {
    replace(modelOf(SyntaxTree(bytes), path), false);
    if (modified) {
        document_.undoStack().resetClean();
    }
}

void SavableModel::checkDestination(const QString& path) const {
    if (path == importedFrom_ || isSameFile(path, importedFrom_)) {
        throw InputError(tr("%1 is the file that it was imported from").arg(path).toStdString());
    }
    if (const ModelFormat* format = formatOfExtension(path); format != nullptr && !format->isNative()) {
        throw InputError(tr("%1 would be taken for %2. Save it as an .efsm file, or use Export Model As")
                             .arg(path, format->title)
                             .toStdString());
    }
}

} // namespace pathfront::inline document

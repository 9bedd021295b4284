#pragma once

#include "ui/document/document.h"
#include "ui/document/files/savable.h"

namespace pathfront::inline document {

/// A document's text, as the content of its file.
class SavableModel : public Savable {
    Q_OBJECT

public:
    explicit SavableModel(Document& document);

    void setEditCommitter(std::function<bool()> committer) { committer_ = std::move(committer); }

    /// Starts afresh. The file that an imported model was made from is never written.
    void replace(const LoadedModel& model, bool imported);

    /// Notes one of several files that the model was joined from.
    void addSource(const QString& file) { joinedFrom_ << file; }

    /// From a file of another tool.
    bool isImported() const { return !importedFrom_.isEmpty(); }

    /// Whether this is its file, or one that it was imported from.
    bool comesFrom(const QString& file) const;

    Kind kind() const override;
    QString path() const override;
    QString suggestedPath() const override;
    QString unsavedWarning() const override;

    bool isModified() const override { return document_.isModified(); }

    std::function<std::string()> snapshot() const override;
    void markSaved(const QString& path) override;
    void reload(const std::string& bytes) override;
    void restore(const QString& path, const std::string& bytes, bool modified) override;
    void checkDestination(const QString& path) const override;

    bool commitTyping() override { return !committer_ || committer_(); }

private:
    Document& document_;
    std::function<bool()> committer_;
    QString importedFrom_;
    QStringList joinedFrom_;
};

} // namespace pathfront::inline document

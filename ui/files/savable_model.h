#pragma once

#include "ui/document/document.h"
#include "ui/files/savable.h"

namespace pathfront {

/// A document's text, as the content of its file.
class SavableModel : public Savable {
    Q_OBJECT

public:
    explicit SavableModel(Document& document);

    void setSettler(std::function<bool()> settler) { settler_ = std::move(settler); }

    Kind kind() const override;

    QString path() const override { return document_.path(); }

    QString suggestedPath() const override;
    QString unsavedWarning() const override;

    bool isModified() const override { return document_.isModified(); }

    std::function<std::string()> snapshot() const override;
    void markSaved(const QString& path) override;
    void reload(const std::string& bytes) override;
    void restore(const QString& path, const std::string& bytes, bool modified) override;

    bool settle() override { return !settler_ || settler_(); }

private:
    Document& document_;
    std::function<bool()> settler_;
};

} // namespace pathfront

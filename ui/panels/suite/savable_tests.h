#pragma once

#include "ui/document/files/savable_model.h"
#include "ui/panels/suite/suite.h"

namespace pathfront::inline panels {

/// The suite, as the content of a tests file.
class SavableTests : public Savable {
    Q_OBJECT

public:
    SavableTests(Suite& suite, const SavableModel& model);

    Kind kind() const override;

    QString path() const override { return suite_.path(); }

    /// Where the tests of the model's file are looked for; empty if it has no file.
    QString companionPath() const;
    QString suggestedPath() const override;
    QString unsavedWarning() const override;

    bool isModified() const override { return suite_.isModified(); }

    std::function<std::string()> snapshot() const override;

    void markSaved(const QString& path) override { suite_.markSaved(path); }

    void reload(const std::string& bytes) override { restore(path(), bytes, false); }

    void restore(const QString& path, const std::string& bytes, bool modified) override;
    void checkDestination(const QString& path) const override;

    bool commitTyping() override;

private:
    QString modelName() const;

    Suite& suite_;
    const SavableModel& model_;
};

} // namespace pathfront::inline panels

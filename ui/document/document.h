#pragma once

#include "ui/document/model_loader.h"

namespace pathfront {

/// The model that a window has open. It lasts as long as the window; views listen to it and keep no copy of their own.
class Document : public QObject {
    Q_OBJECT

public:
    void replace(LoadedModel model);

    bool isOpen() const { return model_.syntax != nullptr; }

    const QString& path() const { return model_.path; }

    QString fileName() const;
    /// The machine's own title, or else the file's name.
    QString title() const;

    /// Part of the program rather than a file of the user's.
    bool isBundled() const { return path().startsWith(u':'); }

    const std::shared_ptr<const SyntaxTree>& syntax() const { return model_.syntax; }

    const std::vector<Diagnostic>& problems() const { return model_.compilation.problems; }

    /// Null while the model has errors.
    const MachineRef& machine() const { return model_.compilation.machine; }

Q_SIGNALS:
    /// It holds another model, to which earlier ids, indices and results do not apply.
    void replaced();

private:
    LoadedModel model_;
};

} // namespace pathfront

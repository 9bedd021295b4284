#pragma once

#include "ui/document/document.h"
#include "ui/suite/suite.h"

class QAction;

namespace pathfront {

/// The dialogs that stand between a suite and its file.
class SuiteSaver : public QObject {
    Q_OBJECT

public:
    SuiteSaver(const Document& document, Suite& suite, QWidget* window);

    QAction* saveAction() const { return save_; }

    QAction* saveAsAction() const { return saveAs_; }

    /// Offers to save what is unsaved. False means that the picks must be kept.
    bool confirmDiscard();

private:
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    QString suggestedPath() const;

    const Document& document_;
    Suite& suite_;
    QWidget* window_;
    QAction* save_;
    QAction* saveAs_;
};

} // namespace pathfront

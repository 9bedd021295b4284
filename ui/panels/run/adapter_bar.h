#pragma once

#include "core/system/adapter_process.h"
#include "ui/document/document.h"

#include <QWidget>

class QDoubleSpinBox;
class QLabel;
class QLineEdit;

namespace pathfront::inline panels {

/// The adapter's command and time limit. They are kept for each model in the user's settings, never in a file that
/// someone else could have written.
class AdapterBar : public QWidget {
    Q_OBJECT

public:
    AdapterBar(const Document& document, QAction* run);

    /// Also remembers them.
    AdapterOptions takeOptions();
    void setLocked(bool locked);

Q_SIGNALS:
    void commandEntered();

private:
    QString folder() const;
    void recall();
    void remember();

    const Document& document_;
    QLineEdit* command_;
    QLabel* place_;
    QDoubleSpinBox* timeout_;
};

} // namespace pathfront::inline panels

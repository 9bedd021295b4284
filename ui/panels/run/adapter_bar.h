#pragma once

#include "core/system/adapter_process.h"
#include "ui/document/document.h"
#include "ui/panels/run/example_systems.h"

#include <QWidget>

class QCheckBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace pathfront::inline panels {

/// The adapter's command, and how its time is kept. They are kept for each model in the user's settings, never in a
/// file that someone else could have written.
class AdapterBar : public QWidget {
    Q_OBJECT

public:
    AdapterBar(const Document& document, QAction* run, QAction* explore);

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
    QCheckBox* realTime_;
    QSpinBox* tolerance_;
    ExampleFiles examples_;
};

} // namespace pathfront::inline panels

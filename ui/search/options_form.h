#pragma once

#include "core/generate/front.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QGridLayout;
class QSpinBox;

namespace pathfront {

/// The settings of a search, all but its targets.
class OptionsForm : public QWidget {
    Q_OBJECT

public:
    OptionsForm();

    FrontOptions options() const;

private:
    void addField(QWidget* field, const QString& name, const QString& help);

    QGridLayout* grid_;
    QComboBox* algorithm_;
    QComboBox* control_;
    QSpinBox* seed_;
    QSpinBox* evaluations_;
    QSpinBox* runs_;
    QSpinBox* restarts_;
    QSpinBox* maxLength_;
    QDoubleSpinBox* tau_;
};

} // namespace pathfront

#pragma once

#include "core/generate/fronts/front.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QGridLayout;
class QSpinBox;

namespace pathfront::inline panels {

/// The settings of a search, all but its targets.
class OptionsForm : public QWidget {
    Q_OBJECT

public:
    OptionsForm();

    FrontOptions options() const;

    /// It is not in the form's layout, so that it can stay in sight while the form is folded away.
    QComboBox* algorithmField() const { return algorithm_; }

Q_SIGNALS:
    void controlChanged();

private:
    void addField(QWidget* field, const QString& name, const QString& help);

    QGridLayout* grid_;
    QComboBox* algorithm_;
    QComboBox* control_;
    QComboBox* objective_;
    QSpinBox* seed_;
    QSpinBox* evaluations_;
    QSpinBox* runs_;
    QSpinBox* restarts_;
    QSpinBox* maxLength_;
    QDoubleSpinBox* tau_;
};

} // namespace pathfront::inline panels

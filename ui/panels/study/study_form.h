#pragma once

#include "ui/document/document.h"
#include "ui/panels/study/study_session.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QPushButton;
class QSpinBox;

namespace pathfront::inline panels {

/// Which study to run, and on what.
class StudyForm : public QWidget {
    Q_OBJECT

public:
    explicit StudyForm(const Document& document);

    /// What has to be put right before it can run; empty if nothing.
    QString obstacle() const;
    StudyRequest request() const;

Q_SIGNALS:
    void changed();

private:
    enum Source { Papers, OpenModel, Files };

    QWidget* buildAlgorithms();
    StudyKind kind() const;
    QStringList paths() const;
    void chooseFiles();
    void refresh();

    const Document& document_;
    QFormLayout* form_;
    QComboBox* kind_;
    QLabel* purpose_;
    QComboBox* source_;
    QLabel* names_;
    QPushButton* choose_;
    QWidget* algorithmsRow_ = nullptr;
    QList<QCheckBox*> algorithms_; ///< in the order of kAlgorithmNames
    QSpinBox* seed_;
    QCheckBox* quick_;
    QStringList files_;
};

} // namespace pathfront::inline panels

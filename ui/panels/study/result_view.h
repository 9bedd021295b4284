#pragma once

#include "ui/panels/study/study_session.h"

#include <QWidget>

class QComboBox;
class QStackedLayout;
class QTreeWidget;

namespace pathfront::inline panels {

/// One figure or table of a study at a time, kept up to date.
class ResultView : public QWidget {
    Q_OBJECT

public:
    /// `beside` goes next to the list of figures and tables.
    explicit ResultView(const StudySession& session, QWidget* beside = nullptr);

    /// Turns to what the other one shows.
    void follow(const ResultView& other);

private:
    class Figure;

    void listResults();
    void showChosen();
    void showTable(const StudyTable& table);

    const StudySession& session_;
    QComboBox* choice_;
    QStackedLayout* pages_;
    Figure* figure_;
    QTreeWidget* table_;
    QString wanted_; ///< the name of the user's choice, which a report may not have yet
};

} // namespace pathfront::inline panels

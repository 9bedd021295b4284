#pragma once

#include "ui/document/spotlight.h"
#include "ui/search/search_session.h"
#include "ui/suite/suite.h"

#include <QWidget>

class QLabel;
class QStackedWidget;
class QTreeView;

namespace pathfront {

class EmptyState;
class FrontView;
class SearchControls;

/// The controls of a search, above whichever fits: the target's front, a table of all targets, or advice.
class SearchPanel : public QWidget {
    Q_OBJECT

public:
    SearchPanel(const Document& document, Spotlight& spotlight, SearchSession& session, Suite& suite);

    QList<QAction*> menuActions() const;

Q_SIGNALS:
    void simulationRequested(const pathfront::Trace& trace);

private:
    void refresh();
    void showNotice(const SearchRecord* shown);
    void adviseOnModel();
    void adviseOnTarget(const Transition& target);
    void advise(const QIcon& icon, const QString& title, const QString& advice);

    const Document& document_;
    const SearchSession& session_;
    SearchControls* controls_;
    QLabel* notice_;
    QStackedWidget* pages_;
    EmptyState* advice_;
    QTreeView* overview_;
    FrontView* front_;
};

} // namespace pathfront

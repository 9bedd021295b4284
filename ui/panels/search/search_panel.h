#pragma once

#include "ui/document/highlight.h"
#include "ui/panels/search/search_session.h"
#include "ui/panels/suite/suite.h"
#include "ui/widgets/empty_state.h"

#include <QWidget>

class QLabel;
class QStackedWidget;

namespace pathfront::inline panels {

class DependencePane;
class FrontView;
class Overview;
class SearchControls;

/// The controls of a search, above whichever fits: the target's front, all fronts, dependence, or advice.
class SearchPanel : public QWidget {
    Q_OBJECT

public:
    SearchPanel(const Document& document, Highlight& highlight, SearchSession& session, Suite& suite);

    QList<QAction*> menuActions() const;

Q_SIGNALS:
    void simulationRequested(const pathfront::Trace& trace);
    /// The user asks for the front of whole suites.
    void suitesRequested();

private:
    void refresh();
    void showNotice(const SearchRecord* shown);
    void offerLongerSearch();
    void adviseOnModel();
    void adviseOnTarget(int target);
    void advise(const QIcon& icon, const QString& title, const QString& advice);

    const Document& document_;
    const SearchSession& session_;
    SearchControls* controls_;
    QLabel* notice_;
    QLabel* open_; ///< what the latest search has left open
    QWidget* offer_;
    QStackedWidget* pages_;
    EmptyState* advice_;
    Overview* overview_;
    FrontView* front_;
    DependencePane* dependence_;
    bool unseen_ = false; ///< the latest search is for one target, and its front has not been on view
};

} // namespace pathfront::inline panels

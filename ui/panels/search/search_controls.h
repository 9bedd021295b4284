#pragma once

#include "ui/document/highlight.h"
#include "ui/panels/search/search_session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QProgressBar;
class QToolButton;

namespace pathfront::inline panels {

class OptionsForm;
class TargetChoices;

/// The target, the options, and the buttons that run a search.
class SearchControls : public QWidget {
    Q_OBJECT

public:
    SearchControls(const Document& document, Highlight& highlight, SearchSession& session);

    /// The index of a transition in the session's machine, or nothing for all of them.
    std::optional<int> target() const;
    void setTarget(std::optional<int> transition);

    ControlKind controlKind() const;
    bool wantsDependence() const;

    /// Run, Pause and Stop.
    QList<QAction*> searchActions() const { return {run_, pause_, stop_}; }

Q_SIGNALS:
    /// The target, the kind of control dependence, or the wish to see dependence.
    void subjectChanged();

private:
    void buildLayout();
    void listTargets();
    void showHighlight();
    void run();
    void refreshActions();
    void refreshProgress();

    const Document& document_;
    Highlight& highlight_;
    SearchSession& session_;
    TargetChoices* choices_;
    QComboBox* targets_;
    OptionsForm* options_;
    QToolButton* dependence_;
    QProgressBar* progress_;
    QLabel* elapsed_;
    QAction* run_;
    QAction* pause_;
    QAction* stop_;
};

} // namespace pathfront::inline panels

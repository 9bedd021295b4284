#include "ui/panels/search/search_panel.h"

#include "core/generate/fronts/targets.h"
#include "ui/panels/dependence/dependence_pane.h"
#include "ui/panels/front/front_view.h"
#include "ui/panels/search/overview.h"
#include "ui/panels/search/search_controls.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QStackedWidget>

namespace pathfront::inline panels {

SearchPanel::SearchPanel(const Document& document, Highlight& highlight, SearchSession& session, Suite& suite)
    : document_(document), session_(session), controls_(new SearchControls(document, highlight, session)),
      notice_(wordWrapped(plainLabel())), open_(wordWrapped(shrinkable(plainLabel()))), offer_(new QFrame),
      pages_(new QStackedWidget), advice_(new EmptyState), overview_(new Overview(session)),
      front_(new FrontView(document, highlight, suite)), dependence_(new DependencePane(highlight)) {
    // Its rows of buttons may be squeezed rather than take room from the other panes.
    setMinimumWidth(26 * fontInfo().pixelSize());
    notice_->setProperty("notice", true);

    QAction* longer = searchLongerAction(this, [&session] {
        if (std::optional<FrontOptions> options = session.longerSearch()) {
            session.start(std::move(*options));
        }
    });
    offer_->setProperty("offerBar", true);
    applyLayout(offer_, hbox({{open_, 1}, actionButton(longer)}), {8, 3, 4, 3});

    pages_->addWidget(advice_);
    pages_->addWidget(overview_);
    pages_->addWidget(front_);
    pages_->addWidget(dependence_);
    applyLayout(this, vbox({controls_, notice_, {pages_, 1}, offer_}, 8), kPanelMargins);

    connect(overview_, &Overview::targetChosen, controls_, &SearchControls::setTarget);
    connect(overview_, &Overview::suitesRequested, this, &SearchPanel::suitesRequested);
    connect(&session, &SearchSession::started, this, [this] { unseen_ = controls_->target().has_value(); });
    connect(controls_, &SearchControls::subjectChanged, this, &SearchPanel::refresh);
    connect(&session, &SearchSession::resultsChanged, this, &SearchPanel::refresh);
    document.listen(Document::Compiled, this, &SearchPanel::refresh);
    connect(front_, &FrontView::simulationRequested, this, &SearchPanel::simulationRequested);
    refresh();
}

QList<QAction*> SearchPanel::menuActions() const {
    return controls_->searchActions() << front_->menuActions();
}

void SearchPanel::refresh() {
    const std::optional<int> target = controls_->target();
    const FoundFront found = target ? session_.foundFor(*target) : FoundFront();
    front_->setFront(found, target ? session_.earlier(*target) : std::vector<FoundFront>());
    const bool isTransition = target && isTransitionTarget(session_.machine()->model(), *target);
    dependence_->setSubject({session_.machine(), controls_->controlKind(), isTransition ? target : std::nullopt});
    showNotice(target ? found.search.get() : session_.latest());
    offerLongerSearch();
    if (controls_->wantsDependence() && session_.machine()) {
        pages_->setCurrentWidget(dependence_);
    } else if (found.hasPoints()) {
        pages_->setCurrentWidget(front_);
        if (found.search.get() == session_.latest() && std::exchange(unseen_, false)) {
            front_->introduce();
        }
    } else if (target && document_.machine()) {
        adviseOnTarget(*target);
    } else if (!target && session_.latest() != nullptr) {
        pages_->setCurrentWidget(overview_);
    } else {
        adviseOnModel();
    }
}

void SearchPanel::showNotice(const SearchRecord* shown) {
    const SearchRecord* latest = session_.latest();
    QString notice;
    if (latest != nullptr && !latest->result.failure.empty()) {
        notice = tr("The search could not go on: %1").arg(QString::fromStdString(latest->result.failure));
    } else if (shown != nullptr && session_.isOutOfDate(*shown)) {
        notice = tr("Out of date: the model has changed since this search began.");
    }
    setTextOrHide(notice_, notice);
}

void SearchPanel::offerLongerSearch() {
    const std::optional<FrontOptions> longer = session_.longerSearch();
    offer_->setVisible(longer.has_value());
    if (longer) {
        open_->setText(
            session_.latest()->result.cutShort
                ? tr("The search was stopped before it had finished.")
                : counted(std::ssize(longer->targets), tr("%1 target is unknown."), tr("%1 targets are unknown.")));
    }
}

void SearchPanel::adviseOnModel() {
    if (!document_.machine() && !document_.isCompiled()) {
        advise(themedIcon("waiting", Tone::Quiet), tr("Checking the model…"), tr("Run is off until that is done."));
    } else if (!document_.machine()) {
        advise(themedIcon("error", Tone::Error), tr("Run is off: the model has errors"),
               tr("They are listed under the diagram. Click one to go to it."));
    } else if (document_.machine()->model().transitions.empty()) {
        advise(themedIcon("warning", Tone::Warning), tr("Run is off: the model has no transitions"),
               tr("Drag from the edge of one state to another to draw one."));
    } else {
        advise(themedIcon("front", Tone::Quiet), tr("Click a transition, then Run"),
               tr("The search finds tests that fire it, from the shortest to the most thorough. Or press Run now to "
                  "search for all transitions."));
    }
}

void SearchPanel::adviseOnTarget(int target) {
    const Model& model = session_.machine()->model();
    const bool fires = isTransitionTarget(model, target);
    const QString name = QString::fromStdString(elementOfTarget(model, target).name);
    const QString missed = (fires ? tr("%1 never fired") : tr("%1 was never reached")).arg(name);
    const auto [search, found] = session_.foundFor(target);
    const QIcon front = themedIcon("front", Tone::Quiet);
    if (found && !found->infeasible.empty()) {
        advise(themedIcon("blocked", Tone::Quiet),
               (fires ? tr("%1 can never fire") : tr("%1 can never be reached")).arg(name),
               tr("This is proved: %1").arg(QString::fromStdString(found->infeasible)));
    } else if (found && !found->blocked.empty()) {
        advise(themedIcon("warning", Tone::Warning), tr("%1 is blocked").arg(name),
               QString::fromStdString(found->blocked));
    } else if (!search && session_.status() != SearchSession::Status::Idle) {
        advise(front, tr("Another search is under way"),
               tr("Stop it or let it finish, then press Run for %1.").arg(name));
    } else if (!search) {
        advise(front, tr("Press Run to find tests for %1").arg(name),
               tr("They appear here as they are found, from the shortest to the most thorough.") +
                   (!fires || model.transitions[target].family.empty()
                        ? QString()
                        : tr(" The same transition from its other states is listed under Target.")));
    } else if (!search->result.finished && search->options.targets.size() > 1 &&
               (!found || found->affectingCount == 0)) {
        advise(front, tr("%1 is waiting for its turn").arg(name),
               tr("The search is busy with other transitions. To search for this one alone, press Stop, then Run."));
    } else if (!search->result.finished) {
        advise(front, (fires ? tr("Looking for a way to fire %1…") : tr("Looking for a way to %1…")).arg(name),
               tr("Its front appears with the first test."));
    } else if (search->result.cutShort) {
        advise(front, (fires ? tr("Stopped before %1 fired") : tr("Stopped before %1 was reached")).arg(name),
               tr("Press Run to search again."));
    } else if (found && !found->unknown.empty()) {
        advise(themedIcon("warning", Tone::Warning), missed,
               tr("That does not prove that it cannot: %1.").arg(QString::fromStdString(found->unknown)));
    } else {
        advise(
            themedIcon("warning", Tone::Warning), missed,
            tr("That does not prove that it cannot. Under Options, try more evaluations or runs, a greater length or "
               "another seed; and check that its guard, and those on the way to it, can hold."));
    }
}

void SearchPanel::advise(const QIcon& icon, const QString& title, const QString& advice) {
    advice_->setMessage(icon, title, advice);
    pages_->setCurrentWidget(advice_);
}

} // namespace pathfront::inline panels

#include "ui/panels/dependence/dependence_pane.h"

#include "ui/panels/dependence/graph_window.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <span>

namespace pathfront::inline panels {

DependencePane::DependencePane(Highlight& highlight)
    : highlight_(highlight), summary_(wordWrapped(shrinkable(plainLabel()))),
      transitions_(new RowsView({tr("Name"), tr("Role"), tr("Why")})),
      chain_(new RowsView({tr("#"), tr("Chain to the target")})), graph_(new GraphWindow(this)) {
    describeControl(transitions_, tr("Influences"), tr("Click a transition to see how it bears on the target"));
    describeControl(chain_, tr("Chain"), tr("A shortest chain of dependence, numbered as on the diagram"));
    chain_->setSortingEnabled(false);
    auto* open = new QPushButton(tr("Graph"));
    describeControl(open, tr("Graph"), tr("Open the dependence graph in a window"));

    applyLayout(this, vbox({hbox({{summary_, 1}, open}), {transitions_, 2}, {chain_, 1}}));

    connect(transitions_, &RowsView::rowChosen, this, &DependencePane::explain);
    connect(chain_, &RowsView::rowChosen, &highlight, &Highlight::setStep);
    connect(open, &QPushButton::clicked, this, [this] {
        graph_->show();
        graph_->raise();
    });
    connect(graph_, &GraphWindow::transitionClicked, this, [this](int transition) {
        const auto link = std::ranges::find(influences_, transition, &Influence::transition);
        if (isVisible() && link != influences_.end()) {
            const auto row = static_cast<int>(link - influences_.begin());
            transitions_->selectRow(row);
            explain(row);
        }
    });
}

void DependencePane::setSubject(const DependenceSubject& subject) {
    if (std::exchange(subject_, subject) != subject) {
        graph_->setSubject(subject);
        analyse();
    }
}

void DependencePane::showEvent(QShowEvent* /*event*/) {
    analyse();
}

void DependencePane::hideEvent(QHideEvent* /*event*/) {
    job_.cancel();
    highlight_.setShading({});
    highlight_.setPath({});
}

void DependencePane::analyse() {
    if (!isVisible()) {
        return;
    }
    job_.cancel();
    list({});
    summary_->setText(subject_.target ? tr("Following the dependences…")
                                      : tr("Click a transition to see what affects it."));
    if (subject_.target) {
        job_.start(
            [subject = subject_] { return Dependence(subject.model(), subject.kind).influencesOn(*subject.target); },
            [this](std::vector<Influence> influences) { list(std::move(influences)); });
    }
}

void DependencePane::list(std::vector<Influence> influences) {
    influences_ = std::move(influences);
    Shading shading;
    std::vector<RowsView::Row> rows;
    qint64 critical = 0;
    // Hidden transitions go last and get no row, but chains may still lead through them.
    const auto hidden = std::ranges::stable_partition(
        influences_, [this](const Influence& link) { return !subject_.model().transitions[link.transition].hidden; });
    for (const Influence& link : std::span(influences_.begin(), hidden.begin())) {
        const Transition& transition = subject_.model().transitions[link.transition];
        const bool isCritical = link.kind == Influence::Kind::Critical;
        critical += isCritical ? 1 : 0;
        shading.shades.try_emplace(transition.id, isCritical ? Shade::Related : Shade::Key);
        const QString name = QString::fromStdString(transition.name);
        const QString why = sentenceOf(link, subject_.model());
        // The row begins with the name already.
        rows.push_back({{name, isCritical ? tr("critical") : tr("affecting"),
                         why.startsWith(name + u' ') ? why.mid(name.size() + 1) : why}});
    }
    if (!influences_.empty()) {
        shading.legend = {{Shade::Key, tr("Affecting")}, {Shade::Related, tr("Critical")}};
        summary_->setText(tr("%1: %L2 affecting, itself included, and %L3 critical, which are wrong turns on the way.")
                              .arg(rows.front().cells.front())
                              .arg(std::ssize(rows) - critical)
                              .arg(critical));
    }
    transitions_->setRows(std::move(rows));
    highlight_.setShading(std::move(shading));
    explain(std::nullopt);
}

void DependencePane::explain(std::optional<int> row) {
    std::vector<RowsView::Row> rows;
    std::vector<ElementId> path;
    if (row) {
        std::vector<Influence> chain = chainFrom(influences_, influences_[*row].transition);
        chain.push_back(influences_.front());
        std::erase_if(chain,
                      [this](const Influence& link) { return subject_.model().transitions[link.transition].hidden; });
        for (const Influence& link : chain) {
            path.push_back(subject_.model().transitions[link.transition].id);
            rows.push_back({{QString::number(path.size()), sentenceOf(link, subject_.model())}});
        }
    }
    chain_->setRows(std::move(rows));
    highlight_.setPath(std::move(path));
}

} // namespace pathfront::inline panels

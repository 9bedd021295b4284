#include "ui/panels/run/exploration_view.h"

#include "ui/widgets/chart/plot.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QLineEdit>
#include <QRegularExpressionValidator>
#include <QSpinBox>

namespace pathfront::inline panels {

ExploreBar::ExploreBar() : seconds_(spinBox(0, 999'999, 60)), seed_(new QLineEdit) {
    seconds_->setSuffix(tr(" s"));
    seconds_->setSpecialValueText(tr("until stopped"));
    describeControl(seconds_, tr("Time to explore"), tr("How long to explore; at 0, until you press Stop"));
    seed_->setPlaceholderText(tr("a fresh one"));
    seed_->setValidator(new QRegularExpressionValidator(QRegularExpression(QStringLiteral("[0-9]{0,19}")), seed_));
    describeControl(seed_, tr("Seed of the exploration"), tr("The same seed sends the same inputs"));
    applyLayout(this, hbox({quietLabel(tr("Explore for")), seconds_, quietLabel(tr("with seed")), {seed_, 1}}));
}

std::optional<int> ExploreBar::seconds() {
    seconds_->interpretText();
    return seconds_->value() > 0 ? std::optional(seconds_->value()) : std::nullopt;
}

std::uint64_t ExploreBar::seed() const {
    return seed_->text().isEmpty() ? freshSeed() : seed_->text().toULongLong();
}

ExplorationChart::ExplorationChart(const RunSession& session) : session_(session), plot_(new Plot) {
    plot_->setAccessibleName(tr("Growth of coverage"));
    applyLayout(this, vbox({plot_}));
    connect(&session, &RunSession::changed, this, &ExplorationChart::refresh);
}

void ExplorationChart::refresh() {
    if (!session_.exploration()) {
        return;
    }
    using Coverage = Exploration::Coverage;
    const Exploration& exploration = *session_.exploration();
    const Coverage& now = exploration.coverage;
    ChartContent chart{.across = tr("Inputs sent"), .up = tr("%")};
    chart.range = QRectF(0, 0, static_cast<double>(std::max<std::int64_t>(now.steps, 10)), 104);
    // Only transitions have a known total, so the other lines show when their number stopped growing.
    const auto addLine = [&](const QString& label, std::int64_t Coverage::* count, std::int64_t total) {
        ChartContent::Line line{label, {{0, 0}}};
        const auto add = [&](const Coverage& then) {
            line.places << QPointF(static_cast<double>(then.steps),
                                   100 * static_cast<double>(then.*count) /
                                       static_cast<double>(std::max<std::int64_t>(total, 1)));
        };
        std::ranges::for_each(exploration.growth, add);
        add(now);
        chart.lines.push_back(std::move(line));
    };
    const auto transitions = std::ssize(exploration.fired);
    addLine(tr("%L1 of %L2 transitions").arg(now.transitions).arg(transitions), &Coverage::transitions, transitions);
    addLine(counted(now.pairs, tr("%1 pair"), tr("%1 pairs")), &Coverage::pairs, now.pairs);
    addLine(counted(now.configurations, tr("%1 kind of configuration"), tr("%1 kinds of configuration")),
            &Coverage::configurations, now.configurations);
    plot_->setChart(std::move(chart));
}

Shading explorationShading(const RunSession& session) {
    if (!session.exploration()) {
        return {};
    }
    const Model& model = session.machine()->model().written();
    const std::vector<Exploration::Firings>& fired = session.exploration()->fired;
    Shading shading;
    for (std::size_t t = 0; t < fired.size(); ++t) {
        // The transitions of one declaration share its arrow.
        const Shade own = fired[t].count > 0 ? Shade::Done : Shade::Excluded;
        Shade& shade = shading.shades.try_emplace(model.transitions[t].id, own).first->second;
        shade = shade == own ? own : Shade::Partial;
    }
    const std::map<Shade, QString> meanings = {{Shade::Done, ExplorationChart::tr("Fired")},
                                               {Shade::Partial, ExplorationChart::tr("Fired from some states")},
                                               {Shade::Excluded, ExplorationChart::tr("Not fired")}};
    for (const auto& [element, shade] : shading.shades) {
        shading.legend[shade] = meanings.at(shade);
    }
    return shading;
}

} // namespace pathfront::inline panels

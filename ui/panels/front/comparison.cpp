#include "ui/panels/front/comparison.h"

#include "core/generate/fronts/targets.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

namespace pathfront::inline panels {
namespace {

struct PointDifference {
    bool added = false; ///< or else only the shorter test has it
    QString name;
    QString kind;
    ElementId transition = 0;
};

template <typename Item, typename Note>
void forEachDifference(const std::set<Item>& shorter, const std::set<Item>& longer, Note note) {
    for (const bool added : {true, false}) {
        for (const Item& item : added ? longer : shorter) {
            if (!(added ? shorter : longer).contains(item)) {
                note(item, added);
            }
        }
    }
}

std::vector<PointDifference> differencesOf(const MachineRef& machine, ControlKind control, int target,
                                           const FrontPoint& shorter, const FrontPoint& longer) {
    const auto transitionsOf = [&](const FrontPoint& point) {
        std::set<int> transitions;
        for (const FiredTransition fired : firedBy(machine, point.stimuli)) {
            transitions.insert(fired.transition);
        }
        return transitions;
    };
    const auto outputsOf = [&](const FrontPoint& point) {
        std::set<std::string> names;
        for (const Step& step : traceOf(machine, point.stimuli).steps) {
            for (const Output& output : step.outputs) {
                names.insert(output.name);
            }
        }
        return names;
    };
    const std::vector<int> affecting =
        Dependence(machine->model(), control).setsOf(transitionsBehind(machine->model(), target)).affecting;
    std::vector<PointDifference> differences;
    forEachDifference(transitionsOf(shorter), transitionsOf(longer), [&](int index, bool added) {
        const Transition& transition = machine->model().transitions[index];
        if (transition.hidden) {
            return;
        }
        differences.push_back({added, QString::fromStdString(transition.name),
                               std::ranges::binary_search(affecting, index) ? Comparison::tr("affecting transition")
                                                                            : Comparison::tr("other transition"),
                               transition.id});
    });
    forEachDifference(outputsOf(shorter), outputsOf(longer), [&](const std::string& name, bool added) {
        differences.push_back({added, QString::fromStdString(name), Comparison::tr("output")});
    });
    return differences;
}

} // namespace

Comparison::Comparison(Highlight& highlight)
    : highlight_(highlight), summary_(wordWrapped(shrinkable(plainLabel()))),
      differences_(new RowsView({tr("Longer test"), tr("Name"), tr("Kind")})) {
    describeControl(differences_, tr("Differences"), tr("Transitions and outputs that only one of the two tests has"));
    applyLayout(this, vbox({summary_, {differences_, 1}}));
    clear();
}

void Comparison::compare(const FoundFront& found, int shorter, int longer) {
    const FrontPoint& from = found.front->points[shorter];
    const FrontPoint& to = found.front->points[longer];
    summary_->setText(
        (found.front->mutants ? tr("%1 takes %2 than %3, and catches %4 mutants against %5.")
                              : tr("%1 takes %2 than %3, and covers %4 against %5."))
            .arg(found.pointName(longer),
                 counted(std::ssize(to.stimuli) - std::ssize(from.stimuli), tr("%1 more input"), tr("%1 more inputs")),
                 found.pointName(shorter), QString::number(found.front->heightOf(to)),
                 QString::number(found.front->heightOf(from))));
    const Shading legend{.legend = {{Shade::Done, tr("Only in %1").arg(found.pointName(longer))},
                                    {Shade::Missing, tr("Only in %1").arg(found.pointName(shorter))}}};
    job_.start([machine = found.search->machine, control = found.search->options.control, target = found.front->target,
                from, to] { return differencesOf(machine, control, target, from, to); },
               [this, legend](const std::vector<PointDifference>& differences) {
                   Shading shading = legend;
                   std::vector<RowsView::Row> rows;
                   for (const auto& [added, name, kind, transition] : differences) {
                       rows.push_back({{added ? tr("adds") : tr("lacks"), name, kind},
                                       added ? themedIcon("add", Tone::Picked) : themedIcon("close", Tone::Error)});
                       if (transition != 0) {
                           shading.shades[transition] = added ? Shade::Done : Shade::Missing;
                       }
                   }
                   differences_->setRows(std::move(rows));
                   highlight_.setShading(std::move(shading));
               });
}

void Comparison::clear() {
    job_.cancel();
    summary_->setText(tr("Select a point, then Shift+click another to see what the longer one adds."));
    differences_->setRows({});
    if (isVisible()) {
        highlight_.setShading({});
    }
}

void Comparison::hideEvent(QHideEvent* /*event*/) {
    job_.cancel();
    highlight_.setShading({});
}

} // namespace pathfront::inline panels

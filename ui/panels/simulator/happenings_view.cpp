#include "ui/panels/simulator/happenings_view.h"

#include "core/edit/state_actions.h"
#include "ui/widgets/controls.h"

#include <ranges>

namespace pathfront::inline panels {

HappeningsView::HappeningsView(const Document& document)
    : RowsView({tr("This step"), tr("What"), tr("Action")}), document_(document) {
    describeControl(this, tr("This step"), tr("The exits, transitions and entries of the last step, in order"));
    setSortingEnabled(false);
    setSelectionMode(NoSelection);
    hide();
}

void HappeningsView::present(const Simulation& simulation) {
    constexpr std::size_t kMostRows = 200;
    const Model& model = simulation.machine().model();
    setVisible(model.isChart());
    if (!model.isChart()) {
        return;
    }
    const std::vector<Simulation::Happening> happenings = simulation.happenings(simulation.position());
    std::vector<Row> rows;
    for (const Simulation::Happening& happening : std::views::take(happenings, kMostRows)) {
        // Most regions have no action, and say nothing that their states do not.
        Row row = rowFor(model.written(), happening);
        if (happening.kind == Simulation::Happening::Kind::Transition || !row.cells.last().isEmpty() ||
            model.written().states[happening.index].kind != pathfront::State::Kind::Region) {
            rows.push_back(std::move(row));
        }
    }
    if (happenings.size() > kMostRows) {
        rows.push_back({{tr("and %L1 more").arg(happenings.size() - kMostRows), {}, {}}, {}, 0});
    }
    setRows(std::move(rows));
}

RowsView::Row HappeningsView::rowFor(const Model& model, const Simulation::Happening& happening) const {
    using Kind = Simulation::Happening::Kind;
    const SyntaxTree& tree = *document_.syntax();
    const auto row = [](const QString& verb, const std::string& name, std::string_view action) {
        return Row{
            {verb, QString::fromStdString(name), QString::fromStdString(std::string(action)).simplified()}, {}, 0};
    };
    if (happening.kind == Kind::Transition) {
        const Transition& transition = model.transitions[happening.index];
        const SyntaxTree::Entry* entry = tree.find(transition.id);
        return row(tr("fire"), transition.name, entry != nullptr ? (*entry)->slice((*entry)->actionText) : "");
    }
    const auto& state = model.states[happening.index];
    const bool exits = happening.kind == Kind::Exit;
    return row(exits ? tr("exit") : tr("enter"), state.name,
               stateActionOf(tree, state.id, exits ? ActionMoment::Exit : ActionMoment::Entry));
}

} // namespace pathfront::inline panels

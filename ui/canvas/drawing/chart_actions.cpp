// The commands of CanvasActions that make and show statecharts.

#include "core/edit/blocks.h"
#include "core/edit/ends.h"
#include "core/edit/lines.h"
#include "ui/canvas/drawing/canvas_actions.h"

#include <QAction>

namespace pathfront::inline canvas {

QAction* CanvasActions::addTick(const QString& text, const QList<QKeySequence>& keys, unsigned needs,
                                const std::function<bool(const Declaration&)>& holds,
                                const std::function<QString(ElementId, bool)>& set) {
    QAction* action = add(text, keys, InSight | One | needs, [this, holds, set] {
        const ElementId element = canvas_.selection().single();
        canvas_.report(set(element, !holds(*canvas_.document().syntax()->find(element)->declaration)));
    });
    action->setCheckable(true);
    ticks_.emplace_back(action, holds);
    return action;
}

void CanvasActions::addStateActions() {
    const auto ask = [this](ActionMoment moment) {
        return [this, moment] { canvas_.prompts().editAction(canvas_.selection().single(), moment); };
    };
    onElements_ << addTick(
                       tr("Choice"), {Qt::SHIFT | Qt::Key_C}, States | Leaf,
                       [](const Declaration& d) { return !d.choice.empty(); },
                       [this](ElementId state, bool on) { return canvas_.drawing().setChoice(state, on); })
                << add(tr("Entr&y Action…"), {Qt::Key_E}, InSight | One | States, ask(ActionMoment::Entry))
                << add(tr("E&xit Action…"), {Qt::Key_X}, InSight | One | States, ask(ActionMoment::Exit));
}

void CanvasActions::addTargetActions() {
    const auto history = [this](const QString& text, const QKeySequence& key, History kind) {
        return addTick(
            text, {key}, ToHolder,
            [kind](const Declaration& d) { return !d.targets.empty() && d.targets.front().history == kind; },
            [this, kind](ElementId transition, bool on) {
                return canvas_.document().edit(tr("Change History"), [&](Draft& draft) {
                    setHistory(draft, transition, on ? kind : History::None);
                });
            });
    };
    const auto makeLocal = [this](ElementId transition, bool on) {
        return canvas_.document().edit(tr("Change Local"), [&](Draft& draft) { setLocal(draft, transition, on); });
    };
    onElements_ << history(tr("To History"), Qt::Key_H, History::Shallow)
                << history(tr("To Deep History"), Qt::SHIFT | Qt::Key_H, History::Deep)
                << addTick(
                       tr("Local"), {Qt::Key_L}, Inward, [](const Declaration& d) { return !d.local.empty(); },
                       makeLocal)
                << add(tr("Add Target…"), {Qt::SHIFT | Qt::Key_T}, InSight | One | Transitions | Regions,
                       [this] { canvas_.prompts().addTarget(canvas_.selection().single()); });
}

void CanvasActions::addNestingActions() {
    const auto single = [this] { return canvas_.selection().single(); };
    const auto name = [this, single](const QString& refusal) {
        if (canvas_.report(refusal)) {
            canvas_.prompts().rename(single());
        }
    };
    constexpr unsigned oneState = InSight | One | States;
    QAction* inside = add(tr("&New State Inside"), {Qt::SHIFT | Qt::Key_N}, oneState,
                          [this, single, name] { name(canvas_.drawing().addStateInside(single())); });
    QAction* region = add(
        tr("Add &Region"), {Qt::Key_R}, oneState, [this, single, name] { name(canvas_.drawing().addRegion(single())); },
        "add-region");
    QAction* group = add(
        tr("&Group"), {Qt::CTRL | Qt::Key_G, Qt::Key_G}, InSight | States | NoRegion,
        [this, name] { name(canvas_.drawing().groupSelected()); }, "group");
    QAction* ungroup = add(tr("&Ungroup"), {Qt::CTRL | Qt::SHIFT | Qt::Key_G}, oneState | Holder,
                           [this, single] { canvas_.report(canvas_.drawing().ungroup(single())); });
    QAction* move = add(tr("&Move Into…"), {Qt::Key_M}, InSight | States, [this] { canvas_.prompts().moveInto(); });
    const auto isCollapsed = [this, single](const Declaration&) {
        const StateContent* state = canvas_.diagram()->content().state(single());
        return state != nullptr && state->collapsed;
    };
    QAction* collapse = addTick(tr("&Collapsed"), {Qt::Key_C}, Holder, isCollapsed, [this](ElementId state, bool on) {
        return state == canvas_.source().opened() ? tr("A state cannot be collapsed while it is open alone.")
                                                  : canvas_.drawing().setCollapsed(state, on);
    });
    QAction* open = add(tr("&Open Alone"), {Qt::Key_O}, oneState | Holder, [this, single] {
        const ElementId state = single();
        canvas_.selection().set({});
        canvas_.source().open(state);
    });
    QAction* up =
        add(tr("Show the &Level Above"), {Qt::Key_U}, InSight | Opened, [this] { canvas_.source().openParent(); });
    const QList<QAction*> nesting{inside, region, group, ungroup, move, separator(), collapse, open, up};
    onElements_ << separator() << nesting << separator();
    onNothing_ << up;
    lists_.model << submenu(tr("Nestin&g"), nesting);
    lists_.toolBar << group << region;
}

unsigned CanvasActions::metChartNeeds() const {
    if (canvas_.diagram() == nullptr) {
        return 0;
    }
    const SyntaxTree& tree = *canvas_.document().syntax();
    const std::vector<const StateContent*> states = selectedStates();
    const auto holds = [](const StateContent* state) { return state->isContainer() || state->collapsed; };
    const bool noRegion =
        std::ranges::none_of(states, [](const auto* s) { return s->kind == StateContent::Kind::Region; });
    const auto when = [](bool met, Need need) { return met ? need : 0U; };
    unsigned met = when(std::ranges::any_of(states, holds), Holder) | when(noRegion, NoRegion) |
                   when(noRegion && std::ranges::none_of(states, holds), Leaf) |
                   when(canvas_.source().opened() != 0, Opened);
    const SyntaxTree::Entry* single =
        canvas_.diagram()->content().isChart ? tree.find(canvas_.selection().single()) : nullptr;
    if (single != nullptr && !(*single)->targets.empty()) {
        const auto* target = findDeclared(tree, DeclarationKind::State, (*single)->target.text);
        met |= when(target != nullptr && !statesIn(tree, target->id).empty(), ToHolder) |
               when(mayBeLocal(tree, endsOf(*single->declaration)), Inward) |
               when(std::ranges::any_of(tree.entries(), [](const auto& entry) { return entry->isRegion; }), Regions);
    }
    return met;
}

} // namespace pathfront::inline canvas

#include "ui/diagram/painting/content.h"

#include "core/model/limits.h"
#include "ui/diagram/painting/label_text.h"
#include "ui/diagram/painting/sizing.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace pathfront::inline diagram {
namespace {

/// How a state of the text appears in the diagram.
struct Appearance {
    int state = -1; ///< itself, or the collapsed state that hides it; -1 if it is outside the opened state
    bool hidden = false;
    int depth = 0;
};

class ContentReader {
public:
    ContentReader(const SyntaxTree& tree, LabelMode mode, const DiagramContent& earlier, ElementId opened)
        : tree_(tree), earlier_(earlier), labels_(tree), content_{mode} {
        for (const SyntaxTree::Entry& entry : tree.entries()) {
            if (entry->kind == DeclarationKind::State && entry->name && entry.parent != 0) {
                holders_.insert(entry.parent);
            } else if (entry->kind == DeclarationKind::Place && entry->collapsed && !entry->broken) {
                collapsed_.insert(entry->name.text);
            }
        }
        content_.isChart = !holders_.empty();
        content_.opened = holders_.contains(opened) && (*tree.find(opened))->name ? opened : 0;
    }

    DiagramContent read() {
        for (const SyntaxTree::Entry& entry : tree_.entries()) {
            if (entry->kind == DeclarationKind::State) {
                readState(entry);
            } else if (const auto owner = content_.stateIndex.find(entry.parent);
                       entry->kind == DeclarationKind::StateAction && owner != content_.stateIndex.end()) {
                addStateAction(content_.states[owner->second].actions, *entry.declaration);
                content_.isChart = true;
            }
        }
        finishStates();
        for (const SyntaxTree::Entry& entry : tree_.entries()) {
            if (entry->kind == DeclarationKind::Transition) {
                readTransition(entry);
            }
        }
        sizeContent(content_);
        return std::move(content_);
    }

private:
    void readState(const SyntaxTree::Entry& entry) {
        const auto holder = blocks_.find(entry.parent);
        const Appearance around = holder == blocks_.end() ? Appearance() : holder->second;
        const bool inView = content_.opened == 0 || content_.opened == entry.id || around.state >= 0;
        Appearance own = around;
        if (entry->name && around.state >= 0 && content_.states[around.state].collapsed) {
            own.hidden = true;
            content_.hiddenBy.emplace(entry.id, content_.states[around.state].id);
            content_.states[around.state].hiddenStates += entry->isRegion ? 0 : 1;
        } else if (entry->name && inView) {
            own = {addState(entry, around.state), false, around.depth + 1};
        }
        if (entry->name) {
            named_.emplace(entry->name.text, own);
        }
        // Text with many unclosed blocks must not nest without end.
        if (!entry->opening.empty()) {
            blocks_.emplace(entry.id, own.depth > limits::kNesting ? around : own);
        }
    }

    int addState(const SyntaxTree::Entry& entry, int parent) {
        constexpr double widestCaption = 220;
        const auto index = static_cast<int>(content_.states.size());
        const StateContent* earlier = earlier_.state(entry.id);
        StateContent state;
        state.id = entry.id;
        state.name = QString::fromStdString(entry->name.text).simplified();
        state.caption =
            earlier && earlier->name == state.name
                ? earlier->caption
                : typography_.metrics(TextStyle::State).elidedText(state.name, Qt::ElideRight, widestCaption);
        state.captionWidth = std::ceil(typography_.width(TextStyle::State, state.caption));
        state.initial = !entry->initial.empty();
        state.final = !entry->final.empty();
        state.collapsed =
            holders_.contains(entry.id) && collapsed_.contains(entry->name.text) && entry.id != content_.opened;
        if (entry->isRegion) {
            state.kind = StateContent::Kind::Region;
        } else if (!entry->choice.empty()) {
            state.kind = StateContent::Kind::Choice;
        }
        state.parent = parent;
        if (parent >= 0) {
            content_.states[parent].children.push_back(index);
        }
        if (firstOpen_ < 0 && entry.parent == 0 && !state.final) {
            firstOpen_ = index;
        }
        content_.isChart = content_.isChart || state.kind != StateContent::Kind::Plain;
        content_.stateIndex.emplace(entry.id, index);
        content_.states.push_back(std::move(state));
        return index;
    }

    void finishStates() {
        std::vector<StateContent>& states = content_.states;
        for (auto i = static_cast<int>(states.size()); i-- > 0;) {
            StateContent& state = states[i];
            state.end = state.isContainer() ? states[state.children.back()].end : i + 1;
            state.tiled = state.isContainer() && std::ranges::all_of(state.children, [&](int child) {
                              return states[child].kind == StateContent::Kind::Region;
                          });
            const StateContent* known = earlier_.state(state.id);
            state.actionLines = known && known->actions == state.actions ? known->actionLines
                                                                         : typesetActions(state.actions, typography_);
        }
    }

    /// Nothing if one of the names is no state.
    std::optional<std::vector<Appearance>> sourcesOf(const Declaration& declaration) const {
        if (declaration.anySource) {
            return firstOpen_ < 0 && content_.opened == 0 ? std::nullopt
                                                          : std::optional(std::vector{Appearance{firstOpen_}});
        }
        std::vector<Appearance> sources;
        for (std::size_t i = 0; i <= declaration.moreSources.size(); ++i) {
            const auto found = named_.find((i == 0 ? declaration.source : declaration.moreSources[i - 1]).text);
            if (found == named_.end()) {
                return std::nullopt;
            }
            sources.push_back(found->second);
        }
        return sources;
    }

    /// Those that are drawn, each once. A history of a hidden state is not shown.
    std::vector<ForkTarget> targetsOf(const Declaration& declaration) const {
        std::vector<ForkTarget> targets;
        for (const TargetSyntax& target : declaration.targets) {
            const auto found = named_.find(target.state.text);
            if (found != named_.end() && found->second.state >= 0 &&
                std::ranges::count(targets, found->second.state, &ForkTarget::state) == 0) {
                targets.push_back({found->second.state, found->second.hidden ? History::None : target.history});
            }
        }
        return targets;
    }

    void readTransition(const SyntaxTree::Entry& entry) {
        const Declaration& declaration = *entry.declaration;
        auto sources = sourcesOf(declaration);
        const auto named = named_.find(declaration.target.text);
        if (!sources || (!declaration.stays && named == named_.end())) {
            return;
        }
        std::erase_if(*sources, [](const Appearance& source) { return source.state < 0; });
        std::ranges::stable_partition(*sources, [](const Appearance& source) { return !source.hidden; });
        const Appearance source = sources->empty() ? Appearance() : sources->front();
        const Appearance target = declaration.stays ? source : named->second;
        if (source.state < 0 && target.state < 0) {
            return;
        }
        const bool oneState =
            !sources->empty() && std::ranges::count(*sources, target.state, &Appearance::state) == std::ssize(*sources);
        if ((source.hidden || target.hidden) && (oneState || declaration.stays)) {
            content_.hiddenBy.emplace(entry.id, content_.states[target.state].id);
            return;
        }
        TransitionContent transition{entry.id};
        transition.text = labels_.read(declaration);
        transition.stays = declaration.stays;
        transition.anySource = declaration.anySource;
        for (const Appearance& each : declaration.moreSources.empty() ? std::vector<Appearance>() : *sources) {
            transition.sources.push_back(each.state);
        }
        transition.leadsOut = target.state < 0;
        transition.outside = transition.leadsOut || (source.state < 0 && !transition.anySource);
        transition.target = transition.leadsOut ? source.state : target.state;
        transition.source = transition.isStub() ? transition.target : source.state;
        if (transition.leadsOut) {
            transition.text.note = QCoreApplication::translate("Diagram", "to %1")
                                       .arg(QString::fromStdString(declaration.target.text).simplified());
        } else if (transition.outside && transition.text.sources.isEmpty()) {
            transition.text.sources = QCoreApplication::translate("Diagram", "from %1")
                                          .arg(QString::fromStdString(declaration.source.text).simplified());
        }
        if (const std::vector<ForkTarget> targets = targetsOf(declaration); !targets.empty() && !transition.leadsOut) {
            transition.history = targets.front().history;
            transition.moreTargets.assign(targets.begin() + 1, targets.end());
        }
        const StateContent& state = content_.states[transition.source];
        if (transition.isLoop() && !transition.outside && state.isArea() &&
            (transition.stays || !declaration.local.empty() || state.kind == StateContent::Kind::Region)) {
            transition.inHeader.emplace();
        }
        addTransition(std::move(transition));
    }

    void addTransition(TransitionContent transition) {
        const TransitionContent* known = earlier_.mode == content_.mode ? earlier_.transition(transition.id) : nullptr;
        transition.label = known && known->text == transition.text
                               ? known->label
                               : typesetLabel(transition.text, content_.mode, typography_);
        const auto index = static_cast<int>(content_.transitions.size());
        content_.states[transition.source].transitions.push_back(index);
        if (!transition.isLoop()) {
            content_.states[transition.target].transitions.push_back(index);
        }
        findLevel(transition, index);
        content_.transitionIndex.emplace(transition.id, index);
        content_.transitions.push_back(std::move(transition));
    }

    void findLevel(TransitionContent& transition, int index) {
        std::vector<StateContent>& states = content_.states;
        int level = transition.isLoop() && !transition.inHeader ? states[transition.source].parent : transition.source;
        while (!content_.isWithin(transition.target, level)) {
            level = states[level].parent;
        }
        transition.level = level = transition.outside ? -1 : level;
        const auto outerOf = [&](int state) {
            while (state != level && states[state].parent != level) {
                state = states[state].parent;
                states[state].crossing.push_back(index);
            }
            return state;
        };
        transition.outerSource = outerOf(transition.source);
        transition.outerTarget = transition.isLoop() ? transition.outerSource : outerOf(transition.target);
        if (level >= 0) {
            states[level].inner.push_back(index);
        }
    }

    const SyntaxTree& tree_;
    const DiagramContent& earlier_;
    const Typography typography_;
    const LabelReader labels_;
    DiagramContent content_;
    std::unordered_set<ElementId> holders_; ///< the states that hold others
    std::unordered_set<std::string_view> collapsed_;
    std::unordered_map<std::string_view, Appearance> named_;
    std::unordered_map<ElementId, Appearance> blocks_;
    int firstOpen_ = -1; ///< the first state that `*` stands for
};

} // namespace

const StateContent* DiagramContent::state(ElementId element) const {
    const auto index = stateIndex.find(element);
    return index == stateIndex.end() ? nullptr : &states[index->second];
}

const TransitionContent* DiagramContent::transition(ElementId element) const {
    const auto index = transitionIndex.find(element);
    return index == transitionIndex.end() ? nullptr : &transitions[index->second];
}

bool DiagramContent::leaves(const TransitionContent& transition, int state) const {
    if (transition.anySource) {
        return !states[state].final && states[state].parent < 0;
    }
    if (transition.outside && !transition.leadsOut) {
        return false;
    }
    return transition.sources.empty() ? transition.source == state : std::ranges::count(transition.sources, state) > 0;
}

ElementId DiagramContent::shownAs(ElementId element) const {
    if (stateIndex.contains(element) || transitionIndex.contains(element)) {
        return element;
    }
    const auto hider = hiddenBy.find(element);
    return hider == hiddenBy.end() ? 0 : hider->second;
}

std::vector<int> DiagramContent::childrenOf(int state) const {
    if (state >= 0) {
        return states[state].children;
    }
    std::vector<int> top;
    for (int i = 0; i < std::ssize(states); i = states[i].end) {
        top.push_back(i);
    }
    return top;
}

DiagramContent readContent(const SyntaxTree& tree, LabelMode mode, const DiagramContent& earlier, ElementId opened) {
    return ContentReader(tree, mode, earlier, opened).read();
}

} // namespace pathfront::inline diagram

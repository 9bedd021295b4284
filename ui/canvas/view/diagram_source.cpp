#include "ui/canvas/view/diagram_source.h"

#include "ui/diagram/layout/room.h"

#include <algorithm>

namespace pathfront::inline canvas {

namespace {

/// A new place for all that is shown. What a collapsed state hides keeps its own. A state that is opened alone is laid
/// out with the chart around it, so that it still fits there.
Arrangement proposal(const SyntaxTree& tree, const DiagramContent& content, Placement known,
                     const ArrangeOptions& options, const std::stop_token& stop) {

    Arrangement arranged{std::move(known), {}};
    const auto layOut = [&](const DiagramContent& shown) {
        const Arrangement fresh = autoLayout(shown, options, stop);
        for (const TransitionContent& transition : shown.transitions) {
            if (!transition.outside) {
                arranged.placement.routes.erase(transition.id);
            }
        }
        arranged.placement.update(fresh.placement);
        arranged.fallbackMessage = fresh.fallbackMessage;
    };
    if (content.opened != 0) {
        const DiagramContent whole = readContent(tree, content.mode, content);
        if (const StateContent* state = whole.state(content.opened); state && state->isContainer()) {
            layOut(whole);
            return arranged;
        }
    }
    layOut(content);
    return arranged;
}

} // namespace

DiagramSource::DiagramSource() {
    connect(&layouts_, &Task::failed, this, [this] { setJob(Job::None); });
}

void DiagramSource::setTree(std::shared_ptr<const SyntaxTree> tree) {
    tree_ = std::move(tree);
    memory_ = {};
    show(nullptr, true);
    if (tree_) {
        start(Job::Placing, memory_.recall(*tree_), options_);
    } else {
        layouts_.cancel();
        setJob(Job::None);
    }
}

void DiagramSource::updateTree(std::shared_ptr<const SyntaxTree> tree) {
    constexpr std::ptrdiff_t mostSetAtOnce = 400;
    const bool grew = tree->text().size() > tree_->text().size();
    tree_ = std::move(tree);
    if (!diagram_ || job_ == Job::Placing || job_ == Job::Opening) {
        return;
    }
    const auto count = [this](DeclarationKind kind) {
        return std::ranges::count(tree_->entries(), kind, [](const auto& entry) { return entry->kind; });
    };
    const std::ptrdiff_t states = count(DeclarationKind::State);
    const std::ptrdiff_t added = states + count(DeclarationKind::Transition) - std::ssize(diagram_->states()) -
                                 std::ssize(diagram_->edges()) - std::ssize(diagram_->content().hiddenBy);
    Placement known = memory_.recall(*tree_);
    if (known.centres.empty() && states > 1) {
        start(Job::Placing, {}, options_);
    } else if (added > mostSetAtOnce && grew && opened() == 0) {
        start(Job::Typesetting, std::move(known), options_);
    } else {
        auto diagram = std::make_shared<const Diagram>(diagramOf(*tree_, std::move(known)));
        const bool closed = diagram->content().opened != opened();
        show(std::move(diagram), closed);
    }
}

void DiagramSource::open(ElementId state) {
    if (!diagram_ || job_ == Job::Placing || (state == opened() && job_ != Job::Opening)) {
        return;
    }
    Placement known = memory_.recall(*tree_);
    const auto content =
        std::make_shared<const DiagramContent>(readContent(*tree_, labelMode_, diagram_->content(), state));
    if (std::ranges::all_of(content->states, [&](const StateContent& each) {
            return each.isContainer() || known.centres.contains(each.id);
        })) {
        layouts_.cancel();
        setJob(Job::None);
        show(std::make_shared<const Diagram>(content, std::move(known)), true);
    } else {
        start(Job::Opening, std::move(known), options_, state);
    }
}

void DiagramSource::openParent() {
    if (const SyntaxTree::Entry* entry = opened() == 0 ? nullptr : tree_->find(opened())) {
        open(entry->parent);
    }
}

Placement DiagramSource::refitted(const SyntaxTree& tree, ElementId state) const {
    const std::optional<QRectF> box = diagram_->boxOf(state);
    if (!box) {
        return {};
    }
    const QPointF centre = box->center().toPoint();
    Placement placement = diagram_->placement();
    placement.centres[state] = centre;
    const Diagram toggled = diagramOf(tree, std::move(placement));
    placement = toggled.placement();
    placement.update(refittedAround(toggled, state, centre));
    return placement;
}

Diagram DiagramSource::diagramOf(const SyntaxTree& tree, Placement placement) const {
    const DiagramContent& earlier = diagram_->content();
    auto content = std::make_shared<const DiagramContent>(readContent(tree, earlier.mode, earlier, earlier.opened));
    fitInUnplaced(*content, placement);
    return {std::move(content), std::move(placement)};
}

void DiagramSource::setLabelMode(LabelMode mode) {
    if (std::exchange(labelMode_, mode) == mode || !tree_) {
        return;
    }
    if (storedPlacement(*tree_).centres.empty()) {
        start(Job::Placing, storedPlacement(*tree_), options_);
    } else {
        start(diagram_ ? Job::Typesetting : Job::Placing, memory_.recall(*tree_), options_, opened());
    }
}

void DiagramSource::propose(FlowDirection direction, QSizeF frame) {
    if (diagram_ && (job_ == Job::None || job_ == Job::Proposing)) {
        start(Job::Proposing, diagram_->placement(), {direction, frame, options_.helper}, opened());
    }
}

void DiagramSource::proposeTidying() {
    if (diagram_ && (job_ == Job::None || job_ == Job::Proposing)) {
        layouts_.start(
            [shown = diagram_] {
                auto tidy = std::make_shared<Diagram>(*shown);
                tidy->place(tidied(*shown));
                return tidy;
            },
            [this](const std::shared_ptr<Diagram>& tidy) { finish(tidy, {}); });
        setJob(Job::Proposing);
    }
}

void DiagramSource::cancel() {
    if (job_ == Job::Proposing) {
        layouts_.cancel();
        setJob(Job::None);
    } else {
        layouts_.stop();
    }
}

void DiagramSource::start(Job job, Placement known, const ArrangeOptions& options, ElementId opened) {
    treeOfJob_ = tree_;
    layouts_.start(
        [tree = tree_, mode = labelMode_, known = std::move(known), options, opened, job](const std::stop_token& stop) {
            const auto content = std::make_shared<const DiagramContent>(readContent(*tree, mode, {}, opened));
            Arrangement arranged = job == Job::Proposing ? proposal(*tree, *content, known, options, stop)
                                                         : completeLayout(*content, known, options, stop);
            return std::pair(std::make_shared<const Diagram>(content, std::move(arranged.placement)),
                             arranged.fallbackMessage);
        },
        [this](const auto& laidOut) { finish(laidOut.first, laidOut.second); });
    setJob(job);
}

void DiagramSource::finish(std::shared_ptr<const Diagram> diagram, const QString& fallbackMessage) {
    const Job job = job_;
    setJob(Job::None);
    if (job == Job::Proposing) {
        Q_EMIT proposed(diagram->placement());
    } else {
        show(std::move(diagram), job != Job::Typesetting);
        memory_.keepFor(*treeOfJob_);
        if (tree_ != treeOfJob_) {
            updateTree(tree_);
        }
    }
    if (!fallbackMessage.isEmpty()) {
        Q_EMIT fellBack(fallbackMessage);
    }
}

void DiagramSource::setJob(Job job) {
    const bool wasBusy = isBusy();
    job_ = job;
    if (wasBusy != isBusy()) {
        Q_EMIT busyChanged(isBusy());
    }
}

void DiagramSource::show(std::shared_ptr<const Diagram> diagram, bool afresh) {
    diagram_ = std::move(diagram);
    if (diagram_) {
        memory_.remember(*diagram_);
    }
    Q_EMIT changed(afresh);
}

} // namespace pathfront::inline canvas

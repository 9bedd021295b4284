#include "ui/canvas/view/diagram_source.h"

#include <algorithm>

namespace pathfront::inline canvas {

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
    if (!diagram_ || job_ == Job::Placing) {
        return;
    }
    const auto count = [this](DeclarationKind kind) {
        return std::ranges::count(tree_->entries(), kind, [](const auto& entry) { return entry->kind; });
    };
    const std::ptrdiff_t states = count(DeclarationKind::State);
    const std::ptrdiff_t added =
        states + count(DeclarationKind::Transition) - std::ssize(diagram_->states()) - std::ssize(diagram_->edges());
    Placement known = memory_.recall(*tree_);
    if (known.centres.empty() && states > 1) {
        start(Job::Placing, {}, options_);
    } else if (added > mostSetAtOnce && grew) {
        start(Job::Typesetting, std::move(known), options_);
    } else {
        show(std::make_shared<const Diagram>(diagramOf(*tree_, std::move(known))), false);
    }
}

Diagram DiagramSource::diagramOf(const SyntaxTree& tree, Placement placement) const {
    const DiagramContent& earlier = diagram_->content();
    auto content = std::make_shared<const DiagramContent>(readContent(tree, earlier.mode, earlier));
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
        start(diagram_ ? Job::Typesetting : Job::Placing, memory_.recall(*tree_), options_);
    }
}

void DiagramSource::propose(FlowDirection direction, QSizeF frame) {
    if (diagram_ && (job_ == Job::None || job_ == Job::Proposing)) {
        start(Job::Proposing, {}, {direction, frame, options_.helper});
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

void DiagramSource::start(Job job, Placement known, const ArrangeOptions& options) {
    treeOfJob_ = tree_;
    layouts_.start(
        [tree = tree_, mode = labelMode_, known = std::move(known), options](const std::stop_token& stop) {
            const auto content = std::make_shared<const DiagramContent>(readContent(*tree, mode));
            Arrangement arranged = completeLayout(*content, known, options, stop);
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
        show(std::move(diagram), job == Job::Placing);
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

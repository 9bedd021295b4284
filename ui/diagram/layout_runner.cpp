#include "ui/diagram/layout_runner.h"

namespace pathfront {

LayoutRunner::~LayoutRunner() {
    abandon();
    pool_.waitForDone();
}

void LayoutRunner::abandon() {
    ++latestJob_;
    pool_.clear();
    cancel();
}

void LayoutRunner::start(std::shared_ptr<const SyntaxTree> tree, LabelMode mode, Placement known,
                         const ArrangeOptions& options) {
    abandon();
    stop_ = {};
    pool_.start([this, job = latestJob_, stop = stop_.get_token(), tree = std::move(tree), mode,
                 known = std::move(known), options] {
        const auto content = std::make_shared<const DiagramContent>(readContent(*tree, mode));
        Arrangement arrangement = completeLayout(*content, known, options, stop);
        const auto diagram = std::make_shared<const Diagram>(content, std::move(arrangement.placement));
        QMetaObject::invokeMethod(this, [this, job, diagram, message = arrangement.fallbackMessage] {
            if (job == latestJob_) {
                Q_EMIT finished(diagram, message);
            }
        });
    });
}

} // namespace pathfront

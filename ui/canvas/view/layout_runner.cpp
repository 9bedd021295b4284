#include "ui/canvas/view/layout_runner.h"

#include "ui/document/failure.h"

namespace pathfront::inline canvas {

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
    const auto post = [this, job = latestJob_](const std::shared_ptr<const Diagram>& diagram, const QString& message) {
        const auto deliver = [this, job, diagram, message] {
            if (job == latestJob_) {
                Q_EMIT finished(diagram, message);
            }
        };
        QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
    };
    if (!canStartThread()) {
        post(nullptr, {});
        return;
    }
    pool_.start([post, stop = stop_.get_token(), tree = std::move(tree), mode, known = std::move(known), options] {
        const auto arrange = [&] {
            const auto content = std::make_shared<const DiagramContent>(readContent(*tree, mode));
            Arrangement arrangement = completeLayout(*content, known, options, stop);
            post(std::make_shared<const Diagram>(content, std::move(arrangement.placement)),
                 arrangement.fallbackMessage);
        };
        if (!attempt(arrange)) {
            post(nullptr, {});
        }
    });
}

} // namespace pathfront::inline canvas

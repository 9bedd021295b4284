#pragma once

#include "ui/diagram/layout/arrange.h"

#include <QObject>
#include <QThreadPool>

namespace pathfront::inline canvas {

/// Turns syntax trees into diagrams on worker threads. Only the latest job's result is delivered.
class LayoutRunner : public QObject {
    Q_OBJECT

public:
    ~LayoutRunner() override;

    /// Keeps what `known` places; see completeLayout().
    void start(std::shared_ptr<const SyntaxTree> tree, LabelMode mode, Placement known, const ArrangeOptions& options);

    /// The job still finishes, at once, with a plain layout.
    void cancel() { stop_.request_stop(); }

    /// Stops the job and drops its result.
    void abandon();

Q_SIGNALS:
    /// With no diagram if the work failed.
    void finished(std::shared_ptr<const pathfront::Diagram> diagram, const QString& fallbackMessage);

private:
    int latestJob_ = 0;
    std::stop_source stop_;
    QThreadPool pool_;
};

} // namespace pathfront::inline canvas

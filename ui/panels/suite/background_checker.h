#pragma once

#include "core/generate/suites/deep_check.h"
#include "ui/document/document.h"
#include "ui/document/task.h"

#include <QTimer>

namespace pathfront::inline panels {

/// Runs the deep check once the machine has been left alone for a moment. Its result is never that of another machine.
class BackgroundChecker : public QObject {
    Q_OBJECT

public:
    explicit BackgroundChecker(const Document& document);

    const DeepCheck& result() const { return result_; }

    bool isBusy() const { return delay_.isActive() || job_.isRunning(); }

    /// Checks again with more effort. The present result stands until then.
    void searchLonger();

    // For the workspace, when the model has changed. The first sends no signal.
    void forget();
    void schedule();

Q_SIGNALS:
    void changed();

private:
    void start(int threads, Effort effort);

    const Document& document_;
    DeepCheck result_;
    QTimer delay_;
    Task job_;
};

} // namespace pathfront::inline panels

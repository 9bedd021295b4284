#pragma once

#include "core/generate/budget/suite_front.h"
#include "ui/document/document.h"
#include "ui/document/task.h"

#include <set>

namespace pathfront::inline panels {

/// Runs the search for the front of suites, and keeps that front until the machine changes.
class BudgetSession : public QObject {
    Q_OBJECT

public:
    struct Request {
        SuiteOptions options;
        std::set<std::string> kept; ///< the ids of the suite's tests that are the options' existing ones
    };

    /// A front, and what was asked of the search that found it.
    struct Found {
        std::shared_ptr<const Request> request;
        SuiteFront front;
    };

    explicit BudgetSession(const Document& document);

    /// The document must have a machine.
    void start(Request request);
    /// The same search with more effort. The front that there is stays until that search has come as far.
    void searchLonger();

    /// Keeps what was found so far.
    void stop() { job_.stop(); }

    bool isRunning() const { return job_.isRunning(); }

    /// Null before the first search of this machine.
    const std::shared_ptr<const Found>& found() const { return found_; }

    /// Of the latest search, from 0 to 1.
    double progress() const { return progress_; }

    /// Whether an edit has taken the last front away.
    bool wasDropped() const { return wasDropped_; }

    /// For the workspace, when the model has changed. It sends no signal.
    void forget(bool isSameModel);

Q_SIGNALS:
    void changed();

private:
    void run(const std::shared_ptr<const Request>& request);

    const Document& document_;
    std::shared_ptr<const Found> found_;
    double progress_ = 0;
    bool wasDropped_ = false;
    Task job_;
};

} // namespace pathfront::inline panels

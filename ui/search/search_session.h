#pragma once

#include "core/generate/front_search.h"
#include "ui/document/document.h"

#include <QTimer>

#include <map>

namespace pathfront {

/// What one search was asked and what it has found.
struct SearchRecord {
    MachineRef machine;
    std::shared_ptr<const SyntaxTree> syntax;
    FrontOptions options;
    FrontResult result;
};

/// Runs a document's searches, one at a time, and keeps the latest front of every target.
class SearchSession : public QObject {
    Q_OBJECT

public:
    enum class Status { Idle, Running, Paused };

    struct Found {
        std::shared_ptr<const SearchRecord> search; ///< null if the target has not been searched
        std::shared_ptr<const TargetFront> front;   ///< null until that search has something to say
    };

    explicit SearchSession(const Document& document);

    /// The document must have a machine.
    void start(FrontOptions options);
    void setPaused(bool paused);
    void stop();

    Status status() const { return status_; }

    /// The running or last search; null before the first.
    const SearchRecord* latest() const { return latest_.get(); }

    /// Where targets are chosen from: the document's machine or, while it has errors, the last that it had.
    const MachineRef& machine() const { return machine_; }

    /// Whether the model's behaviour may have changed since that search began. An edit that is taken back has not.
    bool isOutOfDate(const SearchRecord& search) const;

    Found found(ElementId target) const;
    /// The model faults that the latest search met, each with the inputs that cause it.
    std::vector<Diagnostic> faults() const;

Q_SIGNALS:
    void machineChanged();
    void started();
    void statusChanged();
    void resultsChanged();

private:
    struct Place {
        std::shared_ptr<const SearchRecord> search;
        std::size_t front = 0;
    };

    void followDocument();
    void poll();
    void forget();
    void setStatus(Status status);

    const Document& document_;
    MachineRef machine_;
    std::unique_ptr<FrontSearch> search_;
    std::shared_ptr<SearchRecord> latest_;
    std::map<ElementId, Place> places_;
    Status status_ = Status::Idle;
    QTimer timer_;
};

} // namespace pathfront

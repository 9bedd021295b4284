#pragma once

#include "core/generate/fronts/front_search.h"
#include "ui/panels/front/search_record.h"

#include <map>

namespace pathfront::inline panels {

/// Runs a document's searches, one at a time, and keeps the latest fronts of every target.
class SearchSession : public QObject {
    Q_OBJECT

public:
    enum class Status { Idle, Running, Paused };

    explicit SearchSession(const Document& document);

    /// The document must have a machine.
    void start(FrontOptions options);
    void setPaused(bool paused);

    void stop() { search_.stop(); }

    Status status() const { return status_; }

    /// The running or last search; null before the first.
    const SearchRecord* latest() const { return latest_.get(); }

    /// Where targets are chosen from: the document's machine or, while it has errors, the last that it had.
    const MachineRef& machine() const { return machine_; }

    /// Whether the model's behaviour may have changed since that search began. An edit that is taken back has not.
    bool isOutOfDate(const SearchRecord& search) const;

    /// Options that go on with what the latest search left unknown or unfinished, if it did and the model is the same.
    std::optional<FrontOptions> longerSearch() const;

    /// The target is a transition of machine().
    FoundFront found(const Transition& target) const;

    /// For a declaration with one source.
    FoundFront found(ElementId target) const { return found(Transition{{.id = target}}); }

    /// For any target of machine(); see targets.h.
    FoundFront foundFor(int target) const;

    /// Up to four runs before that one, newest first, with other options but the same model and objectives.
    std::vector<FoundFront> earlier(int target) const;
    /// The model faults that the latest search met, each with the inputs that cause it.
    std::vector<Diagnostic> faults() const;

    // For the workspace, when the model has changed. The first sends no signal.
    void forget();
    void followDocument();

Q_SIGNALS:
    void machineChanged();
    void started();
    void statusChanged();
    void resultsChanged();

private:
    struct Place {
        std::shared_ptr<const SearchRecord> search;
        std::size_t front = 0;

        FoundFront found() const;
    };

    /// A transition's declaration and, if that has several sources, which of them.
    using TargetKey = std::pair<ElementId, ElementId>;

    static TargetKey keyOf(const Transition& transition, const Model& model);
    static TargetKey keyOf(int target, const Model& model);
    FoundFront foundAt(TargetKey key) const;
    void show(FrontResult result);
    void setStatus(Status status);

    const Document& document_;
    MachineRef machine_;
    std::shared_ptr<SearchRecord> latest_;
    std::map<TargetKey, std::vector<Place>> places_; ///< newest first
    Status status_ = Status::Idle;
    std::shared_ptr<std::atomic<bool>> paused_;
    Task search_;
};

} // namespace pathfront::inline panels

#include "ui/panels/search/search_session.h"

#include "core/edit/layout_edits.h"
#include "core/engine/stimuli.h"
#include "core/engine/trace.h"
#include "core/generate/fronts/targets.h"
#include "core/search/effort.h"

namespace pathfront::inline panels {

SearchSession::SearchSession(const Document& document) : document_(document) {
    connect(&search_, &Task::failed, this, [this](const QString& cause) {
        FrontResult result = latest_->result;
        result.finished = true;
        result.failure = cause.toStdString();
        show(std::move(result));
    });
}

void SearchSession::followDocument() {
    if (document_.machine()) {
        machine_ = document_.machine();
    }
    Q_EMIT statusChanged();
    Q_EMIT machineChanged();
    Q_EMIT resultsChanged();
}

void SearchSession::start(FrontOptions options) {
    Q_ASSERT(document_.machine());
    latest_ =
        std::make_shared<SearchRecord>(SearchRecord{document_.machine(), document_.syntax(), std::move(options), {}});
    Q_EMIT started();
    paused_ = std::make_shared<std::atomic<bool>>();
    const auto work = [machine = latest_->machine, options = latest_->options,
                       paused = paused_](const Reporter<FrontResult>& reporter) {
        FrontSearch search(machine, options);
        reporter.follow(search, [&] {
            search.setPaused(*paused);
            reporter.report(search.snapshot());
        });
        return search.wait();
    };
    const auto take = std::bind_front(&SearchSession::show, this);
    search_.start<FrontResult>(work, take, take);
    const std::vector<int>& targets = latest_->options.targets;
    std::map<const SearchRecord*, bool> comparable;
    const auto superseded = [&](const Place& place) {
        const auto [known, fresh] = comparable.try_emplace(place.search.get());
        if (fresh) {
            const FrontOptions& before = place.search->options;
            known->second = before.control == latest_->options.control &&
                            before.objective == latest_->options.objective && !isOutOfDate(*place.search) &&
                            runLabel(before) != runLabel(latest_->options);
        }
        return !known->second || !place.found().hasPoints();
    };
    for (std::size_t i = 0; i < targets.size(); ++i) {
        constexpr std::size_t kMostRunsKept = 5;
        const Model& model = latest_->machine->model();
        std::vector<Place>& runs = places_[keyOf(targets[i], model)];
        std::erase_if(runs, superseded);
        runs.insert(runs.begin(), {latest_, i});
        runs.resize(std::min(runs.size(), kMostRunsKept));
    }
    setStatus(Status::Running);
    Q_EMIT resultsChanged();
}

void SearchSession::setPaused(bool paused) {
    if (search_.isRunning()) {
        *paused_ = paused;
        setStatus(paused ? Status::Paused : Status::Running);
    }
}

bool SearchSession::isOutOfDate(const SearchRecord& search) const {
    return search.machine != document_.machine() && behaviourText(*search.syntax) != behaviourText(*document_.syntax());
}

std::optional<FrontOptions> SearchSession::longerSearch() const {
    if (!latest_ || status_ != Status::Idle || !document_.machine() || isOutOfDate(*latest_)) {
        return std::nullopt;
    }
    FrontOptions options = latest_->options;
    const int effort = options.effort.value_or(1);
    options.effort = Effort::after(effort);
    // A target may need a longer test than the default allows, but a limit that the user has set stays.
    if (options.algorithm == Algorithm::Guided && !latest_->result.cutShort &&
        options.maxLength == FrontOptions().maxLength * effort) {
        options.maxLength = std::min(FrontOptions().maxLength * *options.effort, FrontOptions::kLongestSequence);
    }
    if (!latest_->result.cutShort) {
        options.targets.clear();
        for (const auto& front : latest_->result.fronts) {
            if (front->points.empty() && front->infeasible.empty() && front->blocked.empty()) {
                options.targets.push_back(front->target);
            }
        }
    }
    return options.targets.empty() ? std::nullopt : std::optional(std::move(options));
}

FoundFront SearchSession::Place::found() const {
    return {search, front < search->result.fronts.size() ? search->result.fronts[front] : nullptr};
}

SearchSession::TargetKey SearchSession::keyOf(const Transition& transition, const Model& model) {
    return {transition.id, transition.family.empty() ? 0 : model.states[transition.written().source].id};
}

SearchSession::TargetKey SearchSession::keyOf(int target, const Model& model) {
    return isTransitionTarget(model, target) ? keyOf(model.transitions[target], model)
                                             : TargetKey(elementOfTarget(model, target).id, 0);
}

FoundFront SearchSession::found(const Transition& target) const {
    return machine_ ? foundAt(keyOf(target, machine_->model())) : FoundFront();
}

FoundFront SearchSession::foundFor(int target) const {
    return foundAt(keyOf(target, machine_->model()));
}

FoundFront SearchSession::foundAt(TargetKey key) const {
    const auto runs = places_.find(key);
    return runs == places_.end() ? FoundFront() : runs->second.front().found();
}

std::vector<FoundFront> SearchSession::earlier(int target) const {
    std::vector<FoundFront> fronts;
    if (const auto runs = places_.find(keyOf(target, machine_->model())); runs != places_.end()) {
        std::transform(runs->second.begin() + 1, runs->second.end(), std::back_inserter(fronts),
                       std::mem_fn(&Place::found));
    }
    return fronts;
}

std::vector<Diagnostic> SearchSession::faults() const {
    std::vector<Diagnostic> problems;
    if (!latest_) {
        return problems;
    }
    const Model& model = latest_->machine->model();
    const bool stale = isOutOfDate(*latest_);
    for (const auto& [fault, stimuli] : latest_->result.faults) {
        if (stale && fault.kind == FaultKind::BrokenInvariant) {
            continue; // the deep check judges each invariant anew, and may have proved it since
        }
        const QString what = QString::fromStdString(describe(fault, model));
        const QString inputs = QString::fromStdString(printStimuli(*latest_->machine, stimuli));
        const QString message =
            stimuli.empty() ? tr("%1, before any input").arg(what) : tr("%1, on the inputs: %2").arg(what, inputs);
        const ElementId element = fault.transition < 0 ? 0 : model.transitions[fault.transition].id;
        // After an edit, only the transition still says where the fault was.
        const SyntaxTree::Entry* entry = stale ? document_.syntax()->find(element) : nullptr;
        const Span place = entry != nullptr ? (*entry)->code.shifted(entry->offset) : Span();
        const Span span = stale ? place : fault.span;
        problems.push_back({.severity = Severity::Warning,
                            .span = span,
                            .message = (stale ? tr("Out of date: %1").arg(message) : message).toStdString(),
                            .position = document_.syntax()->positionOf(span.begin),
                            .element = element});
    }
    return problems;
}

void SearchSession::show(FrontResult result) {
    latest_->result = std::move(result);
    if (!search_.isRunning()) {
        setStatus(Status::Idle);
    }
    Q_EMIT resultsChanged();
}

void SearchSession::forget() {
    search_.cancel();
    latest_.reset();
    places_.clear();
    machine_ = document_.machine();
    status_ = Status::Idle;
}

void SearchSession::setStatus(Status status) {
    status_ = status;
    Q_EMIT statusChanged();
}

} // namespace pathfront::inline panels

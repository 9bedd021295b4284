#include "core/generate/paths/complete_paths.h"

#include "core/analysis/ranges/range_evaluator.h"
#include "core/analysis/solver/prover.h"
#include "core/generate/paths/chart_paths.h"
#include "core/generate/paths/path_extender.h"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace pathfront::inline generate {
namespace {

/// This bounds the values that variables can have along one path, whatever its arguments, and so rules out paths
/// without the solver. It is textbook interval analysis, with no widening since a path has no loop. Work on a shared
/// beginning is kept from one question to the next, so each further transition costs its guard, its action and a copy
/// of the ranges. It is not for models with time, whose hidden steps are in no path.
class PathRanges {
public:
    explicit PathRanges(const Machine& machine) : model_(machine.model()), codes_(machine) {
        tables_.push_back({.overall = codes_.initial(), .slots = std::vector<int>(codes_.initial().size(), -1)});
    }

    /// By cell, and good until the next call. Null if no inputs fire the path.
    const Ranges* after(const TransitionPath& path) {
        path_.erase(std::ranges::mismatch(path_, path).in1, path_.end());
        tables_.resize(path_.size() + 1);
        for (const int index : std::span(path).subspan(path_.size())) {
            const Transition& transition = model_.transitions[index];
            RangeEvaluator evaluator(model_, codes_, transition.input);
            const RangeStore before(tables_.back(), transition.source, codes_.arguments(transition.input));
            RangeStore store = evaluator.split(transition.guard, before).yes;
            evaluator.execute(transition.action, store);
            if (!store.live()) {
                return nullptr;
            }
            RangeTable& next = tables_.emplace_back(tables_.back());
            for (const RangeStore::Change& change : store.changes()) {
                if (change.cell < model_.variableCells) {
                    next.overall[change.cell] = change.range;
                }
            }
            path_.push_back(index);
        }
        return &tables_.back().overall;
    }

private:
    const Model& model_;
    RangeCodes codes_;
    TransitionPath path_;
    std::vector<RangeTable> tables_; ///< before each transition of `path_`, and after the last
};

class PathLister {
public:
    PathLister(const std::shared_ptr<const MoveRules>& rules, const PathRequest& request, const std::stop_token& stop)
        : rules_(*rules), model_(rules->machine()->model()), request_(request), stop_(stop), extender_(rules, stop),
          random_(request.seed.value_or(0)),
          endsAtStart_(request.laps || std::ranges::none_of(model_.states, &State::final)),
          dead_(model_.transitions.size()), misses_(model_.transitions.size()) {
        std::fill(dead_.begin() + model_.declaredTransitions(), dead_.end(), true);
        measureEndings();
    }

    PathList list() {
        constexpr std::size_t kDrawsForEach = 8;
        const std::optional<PathExtender::PathWithInputs> start = extender_.start();
        for (length_ = request_.shorterToo ? 1 : request_.length; start && length_ <= request_.length; ++length_) {
            const std::size_t draws = request_.seed ? kDrawsForEach * (request_.limit - found_.paths.size()) : 1;
            for (std::size_t draw = 0; draw < draws && !isDone(); ++draw) {
                drawn_ = false;
                if (descend(*start, request_.laps.value_or(0)) == SubtreeResult::NoPath) {
                    break;
                }
            }
            if (isDone()) {
                break;
            }
        }
        found_.length = std::min(length_, request_.length);
        return std::move(found_);
    }

private:
    static constexpr int kSolverFailure = 1000; ///< as slow as this many failures of the other kind

    enum class SubtreeResult { SomePath, NoPath, Unknown };

    // Bit k of endings_[n][s]: a path of n steps from s can end with k more returns. The top bit stands for more.
    void measureEndings() {
        endings_.assign(request_.length + 1, std::vector<std::uint64_t>(model_.states.size()));
        for (int state = 0; state < std::ssize(model_.states); ++state) {
            endings_[0][state] = (endsAtStart_ ? state == model_.initial : model_.states[state].final) ? 1 : 0;
        }
        for (int steps = 1; steps <= request_.length; ++steps) {
            for (int index = 0; index < std::ssize(model_.transitions); ++index) {
                const Transition& t = model_.transitions[index];
                const std::uint64_t later = dead_[index] ? 0 : endings_[steps - 1][t.target];
                endings_[steps][t.source] |=
                    t.target == model_.initial ? (later << 1U) | (later & (std::uint64_t{1} << 63U)) : later;
            }
        }
    }

    /// One proof that a transition never fires spares the solver every path that leads up to it.
    void noteMiss(int transition) {
        constexpr int kSuspicious = 3;
        if (++misses_[transition] != kSuspicious || extender_.hasFired(transition)) {
            return;
        }
        if (!prover_) {
            prover_.emplace(rules_.machine(), stop_);
        }
        if (prover_->decide({ReachTarget::Kind::Transition, transition}, stop_).infeasible) {
            dead_[transition] = true;
            measureEndings();
        }
    }

    bool isDone() {
        constexpr std::int64_t kMostFailures = 400'000;
        found_.gaveUp = found_.paths.size() < request_.limit && (failures_ > kMostFailures || stop_.stop_requested());
        return found_.gaveUp || found_.paths.size() == request_.limit;
    }

    bool canEnd(int state, int steps, int laps) const {
        return request_.laps
                   ? laps >= 0 && ((endings_[steps][state] >> static_cast<unsigned>(std::min(laps, 63))) & 1U) != 0
                   : endings_[steps][state] != 0;
    }

    /// All that a certain conflict further on can depend on.
    std::uint64_t situation(const PathExtender::PathWithInputs& here, int laps) const {
        Cells closed = here.end.variables;
        for (int v = 0; v < std::ssize(model_.variables); ++v) {
            const bool unknown = here.open[v] || !rules_.liveness().isLive(here.end.state(), v);
            std::fill_n(&closed.cells[model_.variables[v].offset], unknown ? model_.variables[v].type->cells : 0, 0);
            closed.cells.push_back(unknown ? 1 : 0);
        }
        return closed.hash(
            Random::derive(Random::derive(here.end.state(), length_ - here.path.size()), request_.laps ? laps : 0));
    }

    /// The same for a conflict that rests on the ranges of open values too.
    std::uint64_t withRanges(std::uint64_t key, const PathExtender::PathWithInputs& here) {
        const Ranges& ranges = *ranges_->after(here.path);
        for (int v = 0; v < std::ssize(model_.variables); ++v) {
            if (!here.open[v] || !rules_.liveness().isLive(here.end.state(), v)) {
                continue;
            }
            for (const Range& range :
                 std::span(ranges).subspan(model_.variables[v].offset, model_.variables[v].type->cells)) {
                Cells outline{range.holes()};
                outline.cells.insert(outline.cells.end(),
                                     {range.low(), range.high(), static_cast<Cell>(range.stride())});
                key = outline.hash(key);
            }
        }
        return Random::derive(key, 0);
    }

    bool isOutOfRange(TransitionPath path, int transition) {
        path.push_back(transition);
        return ranges_->after(path) == nullptr;
    }

    SubtreeResult step(const PathExtender::PathWithInputs& here, int transition, int laps) {
        if (ranges_ && !extender_.isRuledOut(here, transition) && isOutOfRange(here.path, transition)) {
            ++failures_;
            ++usesOfRanges_;
            noteMiss(transition);
            return SubtreeResult::NoPath;
        }
        PathExtender::PathWithInputs next = here;
        switch (extender_.extend(next, transition)) {
        case PathExtender::Outcome::Extended: return descend(next, laps);
        case PathExtender::Outcome::Conflict: ++failures_; return SubtreeResult::NoPath;
        case PathExtender::Outcome::NotFound: break;
        }
        failures_ += kSolverFailure;
        noteMiss(transition);
        if (!ranges_ && !model_.wait) {
            ranges_.emplace(*rules_.machine());
        }
        return SubtreeResult::Unknown;
    }

    SubtreeResult descend(const PathExtender::PathWithInputs& here, int laps) {
        const int steps = length_ - static_cast<int>(here.path.size());
        if (steps == 0) {
            if (!here.ahead.empty()) {
                PathExtender::PathWithInputs ended = here;
                if (const PathExtender::Outcome outcome = extender_.end(ended);
                    outcome != PathExtender::Outcome::Extended) {
                    const bool certain = outcome == PathExtender::Outcome::Conflict;
                    failures_ += certain ? 1 : kSolverFailure;
                    return certain ? SubtreeResult::NoPath : SubtreeResult::Unknown;
                }
            }
            drawn_ = request_.seed.has_value();
            if (laps <= 0 && seen_.insert(here.path).second) {
                found_.paths.push_back(here.path);
                if (request_.onFound) {
                    request_.onFound(here.path);
                }
            }
            return SubtreeResult::SomePath;
        }
        const std::uint64_t key = situation(here, laps);
        if (here.ahead.empty() && hopeless_.contains(key)) {
            return SubtreeResult::NoPath;
        }
        const std::int64_t usesBefore = usesOfRanges_;
        if (here.ahead.empty() && usesOfRanges_ > 0 && hopeless_.contains(withRanges(key, here))) {
            ++usesOfRanges_;
            return SubtreeResult::NoPath;
        }
        std::vector<int> choices =
            rules_.machine()->leaving(here.path.empty() ? model_.initial : model_.transitions[here.path.back()].target);
        for (int i = static_cast<int>(choices.size()); request_.seed && i > 1; --i) {
            std::swap(choices[i - 1], choices[random_.below(i)]);
        }
        SubtreeResult below = SubtreeResult::NoPath;
        for (const int transition : choices) {
            const int target = model_.transitions[transition].target;
            const int lapsLeft = laps - (target == model_.initial ? 1 : 0);
            if (drawn_ || isDone()) {
                return SubtreeResult::Unknown;
            }
            if (dead_[transition] || !canEnd(target, steps - 1, lapsLeft)) {
                continue;
            }
            const SubtreeResult result = step(here, transition, lapsLeft);
            below = result == SubtreeResult::NoPath ? below : result;
            failures_ = result == SubtreeResult::SomePath ? 0 : failures_;
        }
        if (below == SubtreeResult::NoPath && here.ahead.empty()) {
            hopeless_.insert(usesOfRanges_ > usesBefore ? withRanges(key, here) : key);
        }
        return below;
    }

    const MoveRules& rules_;
    const Model& model_;
    const PathRequest& request_;
    const std::stop_token& stop_;
    PathExtender extender_;
    Random random_;
    bool endsAtStart_;
    std::vector<bool> dead_;  ///< by transition: hidden, or proved never to fire
    std::vector<int> misses_; ///< by transition: how often no arguments were found for it
    std::optional<Prover> prover_;
    std::optional<PathRanges> ranges_; ///< once the solver has failed
    std::int64_t usesOfRanges_ = 0;
    int length_ = 0; ///< of the paths now sought
    std::vector<std::vector<std::uint64_t>> endings_;
    std::unordered_set<std::uint64_t> hopeless_;
    std::set<TransitionPath> seen_;
    PathList found_;
    std::int64_t failures_ = 0; ///< since the last path
    bool drawn_ = false;
};

} // namespace

PathList completePaths(const std::shared_ptr<const MoveRules>& rules, const PathRequest& request,
                       const std::stop_token& stop) {
    return rules->machine()->model().isChart() ? completePathsInChart(rules, request, stop)
                                               : PathLister(rules, request, stop).list();
}

} // namespace pathfront::inline generate

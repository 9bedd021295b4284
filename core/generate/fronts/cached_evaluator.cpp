#include "core/generate/fronts/cached_evaluator.h"

#include "core/generate/fronts/evaluator_chooser.h"

#include <limits>
#include <ranges>
#include <utility>

namespace pathfront::inline generate {
namespace {

constexpr CellsTable::Id kNotNumbered = std::numeric_limits<CellsTable::Id>::max();
constexpr IntRange kNowhere{std::numeric_limits<int>::max(), -1};
constexpr int kNever = std::numeric_limits<int>::max();
/// A neighbour is compared with earlier ones at every position that is a multiple of this. A leg is the stretch between
/// two such positions.
constexpr int kLeg = 8;
constexpr unsigned kRemainderBits = 11;

/// Adds to a total only at its end, since a store in the innermost loop would slow it by a tenth.
struct LocalSum {
    std::int64_t& total;
    std::int64_t sum = 0;

    ~LocalSum() { total += sum; }
};

} // namespace

template <typename MemberSet>
CachedEvaluator<MemberSet>::CachedEvaluator(const MachineRef& machine, std::shared_ptr<const ParameterSpecies> species,
                                            std::shared_ptr<const TargetGoal> goal, std::stop_token stop)
    : machine_(machine), species_(std::move(species)), goal_(std::move(goal)), cache_(machine, goal_, std::move(stop)),
      none_(goal_->affectingCount()), parameters_(species_->count()),
      arguments_(machine->model().inputs.size(), kNotNumbered), expectedAt_(arguments_.size()),
      remainders_(1U << kRemainderBits) {}

template <typename MemberSet>
std::int64_t CachedEvaluator<MemberSet>::evaluate(const SpeciesString<Cells>& parent, const Mutations<Cells>& mutations,
                                                  std::span<Objectives> objectives, FaultLog& faults) {
    parent_ = &parent;
    mutations_ = &mutations;
    faults_ = &faults;
    if (cache_.start().faulted) {
        faults.note(cache_.fault(cache_.start()), 0, [] { return std::vector<Stimulus>(); });
        std::ranges::fill(objectives, goal_->objectives({}));
        return 0;
    }
    adoptParameters(parent.fixed);
    traceParent();
    std::ranges::fill(objectives, parentObjectives_);

    const int count = static_cast<int>(objectives.size());
    if (mutations.hasLength) {
        objectives[0] = lengthNeighbour();
    }
    // Past `live_` no input matters, and neither does one unexpected input in place of another.
    const int first = mutations.firstVariable();
    const int positions = std::min(std::min(count, mutations.firstFixed()) - first, live_ + (parentFault_ ? 1 : 0));
    for (int i = 0; i < positions; ++i) {
        const ConfigurationId place = before_[i].place;
        if (expects(place, parent.variable[i]) || expects(place, mutations.variable[i])) {
            objectives[first + i] = inputNeighbour(i);
        }
    }
    for (int neighbour = mutations.firstFixed(); neighbour < count; ++neighbour) {
        objectives[neighbour] = parameterNeighbour(neighbour - mutations.firstFixed());
    }
    return std::exchange(work_, 0) + count * work::kCachedNeighbour + cache_.takeMisses() * work::kCacheMiss;
}

template <typename MemberSet>
void CachedEvaluator<MemberSet>::adoptParameters(const std::vector<Cells>& values) {
    for (int species = 0; species < std::ssize(values); ++species) {
        if (parameters_[species] != values[species]) {
            parameters_[species] = values[species];
            for (const int input : species_->carriers(species)) {
                arguments_[input] = kNotNumbered;
            }
        }
    }
}

template <typename MemberSet>
CellsTable::Id CachedEvaluator<MemberSet>::argumentsOf(int input) {
    species_->arguments(input, parameters_, cache_.arguments().draft());
    return arguments_[input] = cache_.arguments().intern();
}

template <typename MemberSet>
inline const StepCache::CachedStep& CachedEvaluator<MemberSet>::move(ConfigurationId from, int input) {
    const CellsTable::Id known = arguments_[input];
    return cache_.move(from, input, known != kNotNumbered ? known : argumentsOf(input));
}

template <typename MemberSet>
inline void CachedEvaluator<MemberSet>::addMembers(MemberSet& set, const StepCache::CachedStep& move) const {
    if (move.member >= 0) [[likely]] {
        set.add(move.member);
        return;
    }
    for (const int member : cache_.members(move)) {
        set.add(member);
    }
}

template <typename MemberSet>
inline bool CachedEvaluator<MemberSet>::advance(Run& run, const StepCache::CachedStep& move) {
    if (move.faulted) [[unlikely]] {
        fault_ = cache_.fault(move);
        return false;
    }
    run.place = move.to;
    ++run.inputs;
    run.unexpected += move.unexpected ? 1 : 0;
    run.distance += move.distance;
    addMembers(run.fired, move);
    return true;
}

template <typename MemberSet>
void CachedEvaluator<MemberSet>::traceParent() {
    const std::vector<int>& inputs = parent_->variable;
    const int length = static_cast<int>(inputs.size());
    if (before_.size() <= inputs.size()) {
        before_.resize(length + 1);
        after_.resize(length + 1);
    }
    ++trace_;
    std::ranges::fill(expectedAt_, kNowhere);
    Run& run = whole_;
    run = {cache_.start().to, 0, 0, cache_.start().distance, none_};
    addMembers(run.fired, cache_.start());
    fault_ = {};
    for (int i = 0;; ++i) {
        before_[i] = run;
        work_ += work::kCachedInput;
        after_[i] = none_;
        if (i == length || machine_->expected(run.place.state) == 0) {
            break;
        }
        const int input = inputs[i];
        if (!expects(run.place, input)) {
            ++run.inputs;
            ++run.unexpected;
            continue;
        }
        expectedAt_[input] = {std::min(expectedAt_[input].low, i), i};
        const StepCache::CachedStep& next = move(run.place, input);
        if (!advance(run, next)) {
            break;
        }
        addMembers(after_[i], next);
    }
    live_ = run.inputs;
    for (int i = live_; i > 0; --i) {
        after_[i - 1].add(after_[i]);
    }
    parentFault_ = fault_;
    if (!parentFault_) {
        run.unexpected += length - live_;
        run.inputs = length;
    }
    parentObjectives_ = finish(run, -1);
}

template <typename MemberSet>
inline void CachedEvaluator<MemberSet>::makeRoom() {
    cache_.throwIfStopped();
    if (cache_.full()) [[unlikely]] {
        cache_.clear();
        std::ranges::fill(arguments_, kNotNumbered);
        traceParent();
        cache_.allowForContents();
    }
}

// Sends `inputs`, which are the parent's if the run may rejoin it. False if it got to `pauseAt` with more to do.
template <typename MemberSet>
inline bool CachedEvaluator<MemberSet>::follow(Run& run, std::span<const int> inputs, int rejoinFrom, int pauseAt) {
    const int end = run.inputs + static_cast<int>(inputs.size());
    const int rejoinUntil = live_;
    const Run* const parent = before_.data();
    LocalSum counted{work_};
    std::uint64_t expected = machine_->expected(run.place.state);
    for (const int input : inputs.first(std::min(end, pauseAt) - run.inputs)) {
        const int at = run.inputs;
        counted.sum += work::kCachedInput;
        if (at >= rejoinFrom && at <= rejoinUntil && parent[at].place == run.place) {
            run.inputs = whole_.inputs;
            run.unexpected += whole_.unexpected - parent[at].unexpected;
            run.distance += whole_.distance - parent[at].distance;
            run.fired.add(after_[at]);
            fault_ = parentFault_;
            return true;
        }
        if (((expected >> (input % 64U)) & 1U) != 0) {
            counted.sum += work::kLookUp;
            if (!advance(run, move(run.place, input))) {
                return true;
            }
            expected = machine_->expected(run.place.state);
        } else if (expected == 0) {
            run.unexpected += end - at;
            run.inputs = end;
            return true;
        } else {
            ++run.inputs;
            ++run.unexpected;
        }
    }
    return run.inputs == end;
}

template <typename MemberSet>
auto CachedEvaluator<MemberSet>::remainderAt(int position, ConfigurationId place) -> Remainder& {
    const std::uint32_t hash = position * 0x85ebca6bU + place.state * 0xc2b2ae35U + place.variables * 0x9e3779b1U;
    return remainders_[hash >> (32U - kRemainderBits)];
}

// Goes on leg by leg until it ends or meets an earlier neighbour, then leaves a remainder at the start of each leg.
template <typename MemberSet>
void CachedEvaluator<MemberSet>::followOthers(Run& run) {
    Run rest{run.place, run.inputs, 0, 0, none_};
    legs_.clear();
    for (;;) {
        const int position = rest.inputs;
        const Remainder& known = remainderAt(position, rest.place);
        if (known.trace == trace_ && known.position == position && known.from == rest.place) {
            rest = known.run;
            fault_ = known.fault;
            break;
        }
        Run leg = rest;
        const bool ended = follow(leg, std::span(parent_->variable).subspan(position), 0, position + kLeg);
        legs_.push_back({trace_, position, rest.place, leg});
        rest.place = leg.place;
        rest.inputs = leg.inputs;
        if (ended) {
            break;
        }
    }
    for (Remainder& leg : std::views::reverse(legs_)) {
        leg.run.append(rest);
        leg.fault = fault_;
        rest = leg.run;
        remainderAt(leg.position, leg.from) = std::move(leg);
    }
    run.append(rest);
}

// `neighbour` is the neighbour's number, or -1 for the parent.
template <typename MemberSet>
inline TargetGoal::Objectives CachedEvaluator<MemberSet>::finish(const Run& run, int neighbour) {
    if (fault_) [[unlikely]] {
        const std::size_t length = run.inputs + 1;
        faults_->note(fault_, length, [this, neighbour, length] {
            return species_->stimuli(neighbour < 0 ? *parent_ : mutations_->neighbourOf(*parent_, neighbour), length);
        });
        fault_ = {};
    }
    return goal_->objectives(run.inputs, run.unexpected, run.fired.count(goal_->affectingCount()), run.fired.hasFirst(),
                             run.distance);
}

template <typename MemberSet>
TargetGoal::Objectives CachedEvaluator<MemberSet>::lengthNeighbour() {
    const int length = mutations_->length;
    if (parentFault_ && length > live_) {
        return parentObjectives_;
    }
    makeRoom();
    Run run = before_[std::min(length, live_)];
    const int kept = length - static_cast<int>(mutations_->appended.size());
    run.unexpected += kept - run.inputs;
    run.inputs = kept;
    follow(run, mutations_->appended, kNever, kNever);
    return finish(run, 0);
}

template <typename MemberSet>
TargetGoal::Objectives CachedEvaluator<MemberSet>::inputNeighbour(int position) {
    makeRoom();
    Run run = before_[position];
    const int input = mutations_->variable[position];
    const bool expected = expects(run.place, input);
    if (!expected) {
        ++run.inputs;
        ++run.unexpected;
    }
    if ((!expected || advance(run, move(run.place, input))) &&
        !follow(run, std::span(parent_->variable).subspan(position + 1), 0, (position / kLeg + 2) * kLeg)) {
        followOthers(run);
    }
    return finish(run, mutations_->firstVariable() + position);
}

template <typename MemberSet>
TargetGoal::Objectives CachedEvaluator<MemberSet>::parameterNeighbour(int species) {
    const std::vector<int>& carriers = species_->carriers(species);
    IntRange used = kNowhere;
    for (const int input : carriers) {
        used = {std::min(used.low, expectedAt_[input].low), std::max(used.high, expectedAt_[input].high)};
    }
    if (used.high < 0) {
        return parentObjectives_;
    }
    makeRoom();
    parentArguments_.clear();
    for (const int input : carriers) {
        parentArguments_.push_back(std::exchange(arguments_[input], kNotNumbered));
    }
    parameters_[species] = mutations_->fixed[species];

    Run run = before_[used.low];
    follow(run, std::span(parent_->variable).subspan(used.low), used.high + 1, kNever);

    parameters_[species] = parent_->fixed[species];
    for (std::size_t i = 0; i < carriers.size(); ++i) {
        arguments_[carriers[i]] = parentArguments_[i];
    }
    return finish(run, mutations_->firstFixed() + species);
}

template class CachedEvaluator<SmallMemberSet>;
template class CachedEvaluator<LargeMemberSet>;

} // namespace pathfront::inline generate

#include "core/generate/fronts/batch_evaluator.h"

#include "core/generate/fronts/evaluator_chooser.h"
#include "core/generate/fronts/member_set.h"
#include "core/generate/interrupted.h"

namespace pathfront::inline generate {

BatchEvaluator::BatchEvaluator(const MachineRef& machine, std::shared_ptr<const ParameterSpecies> species,
                               std::shared_ptr<const TargetGoal> goal, std::stop_token stop)
    : machine_(machine), species_(std::move(species)), goal_(std::move(goal)), stop_(std::move(stop)),
      firedWords_(goal_->affectingCount() / 64 + 1), batchExecutor_(machine, kFired + firedWords_),
      notesAt_(batchExecutor_.notesAt()), arguments_(machine->model().inputs.size()),
      groups_(machine->model().states.size()) {
    for (std::size_t input = 0; input < arguments_.size(); ++input) {
        arguments_[input].areNone = machine->model().inputs[input].cells == 0;
    }
    for (int each = 0; each < species_->count(); ++each) {
        for (const int input : species_->carriers(each)) {
            arguments_[input].species.push_back(each);
            arguments_[input].ofNeighbours.emplace_back();
        }
    }
}

bool BatchEvaluator::evaluate(const SpeciesString<Cells>& parent, const Mutations<Cells>& mutations,
                              std::span<Objectives> objectives, FaultLog& faults) {
    parent_ = &parent;
    mutations_ = &mutations;
    if (!begin()) {
        return false;
    }
    for (position_ = 0; position_ < std::ssize(parent.variable); ++position_) {
        if (!passPosition()) {
            return false;
        }
    }
    passAppended();
    const Objectives ofParent = finish(mutations.count(), faults);
    for (int neighbour = 0; neighbour < std::ssize(objectives); ++neighbour) {
        objectives[neighbour] = lanes_[neighbour].differs ? finish(neighbour, faults) : ofParent;
    }
    return true;
}

bool BatchEvaluator::begin() {
    constexpr std::size_t kMostBytes = std::size_t{32} << 20U;
    const int count = mutations_->count() + 1;
    Executor& executor = batchExecutor_.executor();
    const std::optional<int> distance = goal_->start(executor);
    if (!distance || count * batchExecutor_.frameBytes() > kMostBytes) {
        return false;
    }
    ++evaluation_;
    work_ += count * work::kBatchedNeighbour + std::ssize(parent_->variable) * work::kBatchedInput;
    moving_ = nullptr;
    disband();
    parameters_ = parent_->fixed;
    lanes_.assign(count, {.inputs = static_cast<int>(parent_->variable.size())});
    batchExecutor_.reserve(count);
    parentFrame_ = batchExecutor_.frame(count - 1);
    batchExecutor_.takeFromExecutor(parentFrame_);
    noteFired(executor.state(), executor.fired(), {&parentFrame_, 1});
    join(executor.state(), {&parentFrame_, 1});
    note(parentFrame_, kState) = executor.state();
    note(parentFrame_, kAnswered) = 0;
    note(parentFrame_, kDistance) = *distance;
    return true;
}

BatchExecutor::Frame BatchEvaluator::fork(int neighbour) {
    Frame frame = batchExecutor_.frame(neighbour);
    batchExecutor_.copy(parentFrame_, frame);
    lanes_[neighbour].differs = true;
    return frame;
}

inline void BatchEvaluator::join(int state, Frames frames) {
    std::vector<Frame>& group = groups_[state];
    if (group.empty()) {
        occupied_.push_back(state);
    }
    if (moving_ != nullptr && frames.size() == moving_->size() && frames.size() > group.size()) {
        group.swap(*moving_); // the smaller of the two is copied
        frames = *moving_;
    }
    if (frames.size() == 1) {
        group.push_back(frames.front());
    } else {
        group.insert(group.end(), frames.begin(), frames.end());
    }
}

void BatchEvaluator::disband() {
    for (const int state : occupied_) {
        groups_[state].clear();
    }
    occupied_.clear();
}

auto BatchEvaluator::argumentsOf(int input) -> const Arguments& {
    Arguments& arguments = arguments_[input];
    if (std::exchange(arguments.evaluation, evaluation_) != evaluation_) {
        species_->arguments(input, parameters_, arguments.ofParent);
        for (std::size_t i = 0; i < arguments.species.size(); ++i) {
            const int changed = arguments.species[i];
            parameters_[changed] = mutations_->fixed[changed];
            species_->arguments(input, parameters_, arguments.ofNeighbours[i]);
            parameters_[changed] = parent_->fixed[changed];
        }
    }
    return arguments;
}

inline void BatchEvaluator::present(int input, Frames frames) {
    if (arguments_[input].areNone) {
        return;
    }
    const Arguments& arguments = argumentsOf(input);
    batchExecutor_.present(input, arguments.ofParent, frames);
    for (std::size_t i = 0; i < arguments.species.size(); ++i) {
        Frame frame = batchExecutor_.frame(mutations_->firstFixed() + arguments.species[i]);
        batchExecutor_.present(input, arguments.ofNeighbours[i], {&frame, 1});
    }
}

inline void BatchEvaluator::forkParameterNeighbours(int input) {
    for (const int changed : arguments_[input].species) {
        if (const int neighbour = mutations_->firstFixed() + changed; !lanes_[neighbour].differs) {
            Frame frame = fork(neighbour);
            join(static_cast<int>(note(frame, kState)), {&frame, 1});
        }
    }
}

// All leave before any arrives, or some would get the input twice.
inline auto BatchEvaluator::depart(int input) -> std::span<Departure> {
    departures_.resize(std::max(departures_.size(), occupied_.size()));
    std::size_t leaving = 0;
    std::size_t staying = 0;
    for (const int state : occupied_) {
        const bool leaves = expects(state, input);
        departures_[leaving].state = occupied_[staying] = state;
        leaving += leaves ? 1 : 0;
        staying += leaves ? 0 : 1;
    }
    occupied_.resize(staying);
    const std::span departures(departures_.data(), leaving);
    for (Departure& departure : departures) {
        departure.frames.clear();
        departure.frames.swap(groups_[departure.state]);
    }
    return departures;
}

bool BatchEvaluator::sendToAll(int input) {
    for (Departure& departure : depart(input)) {
        throwIfStopped(stop_);
        present(input, departure.frames);
        moving_ = &departure.frames;
        work_ += work::kBatchStep + std::ssize(departure.frames) * work::kFrameInBatch;
        if (!batchExecutor_.send(departure.state, input, departure.frames, *this)) {
            return false;
        }
    }
    moving_ = nullptr;
    return true;
}

// A neighbour shares its parent's frame until its changed species has an effect. One unexpected input in place of
// another has none.
bool BatchEvaluator::passPosition() {
    const int input = parent_->variable[position_];
    if (lanes_.back().fault) {
        return sendToAll(input);
    }
    if (mutations_->hasLength && mutations_->length == position_) {
        fork(0);
        lanes_[0].inputs = position_;
    }
    const int state = static_cast<int>(note(parentFrame_, kState));
    const int other = mutations_->variable.empty() ? input : mutations_->variable[position_];
    const bool expected = expects(state, input);
    if (expected) {
        forkParameterNeighbours(input);
    }
    if (other == input || (!expected && !expects(state, other))) {
        return sendToAll(input);
    }
    Frame frame = fork(mutations_->firstVariable() + position_);
    if (!sendToAll(input)) {
        return false;
    }
    present(other, {&frame, 1});
    return batchExecutor_.send(state, other, {&frame, 1}, *this);
}

// The longer string is alone from here on, and an executor is quicker for one.
void BatchEvaluator::passAppended() {
    if (mutations_->appended.empty() || lanes_.back().fault) {
        return;
    }
    Frame frame = fork(0);
    lanes_[0].inputs = mutations_->length;
    Executor& executor = batchExecutor_.inspect(frame);
    executor.setState(static_cast<int>(note(frame, kState)));
    for (const int input : mutations_->appended) {
        if (machine_->expected(executor.state()) == 0) {
            return;
        }
        if (expects(executor.state(), input)) {
            const std::optional<int> distance = goal_->send(executor, input, argumentsOf(input).ofParent);
            if (!distance) {
                return faulted(executor.fault(), frame);
            }
            note(frame, kDistance) += *distance;
            noteFired(executor.state(), executor.fired(), {&frame, 1});
        }
        ++position_;
    }
}

void BatchEvaluator::beforeFiring(int transition, Frames frames) {
    if (!goal_->hasRivals(transition)) {
        return;
    }
    for (Frame frame : frames) {
        if (note(frame, kDistance) < TargetGoal::kSaturation) {
            note(frame, kRivalDistance) += goal_->distanceToRivals(batchExecutor_.inspect(frame), transition);
            work_ += work::kRivalDistance;
        }
    }
}

inline void BatchEvaluator::noteFired(int state, std::span<const int> fired, Frames frames) const {
    Cell answered = 1;
    for (const int transition : fired) {
        const auto member = static_cast<unsigned>(goal_->member(transition));
        const auto bit = static_cast<Cell>(std::uint64_t{1} << (member % 64));
        for (Frame frame : frames) {
            note(frame, kState) = state;
            note(frame, kAnswered) += answered;
            note(frame, kFired + static_cast<int>(member / 64)) |= bit;
        }
        answered = 0;
    }
}

// Only now does the step count, as one that faults must leave no mark.
void BatchEvaluator::arrived(int state, std::span<const int> fired, Frames frames) {
    noteFired(state, fired, frames);
    for (const int transition : fired) {
        if (goal_->isCritical(transition)) {
            const int cost = goal_->costWithoutRivals(transition);
            for (Frame frame : frames) {
                note(frame, kDistance) += cost + std::exchange(note(frame, kRivalDistance), 0);
            }
        }
    }
    join(state, frames);
}

void BatchEvaluator::faulted(const Fault& fault, Frame frame) {
    Lane& lane = lanes_[batchExecutor_.indexOf(frame)];
    lane.fault = fault;
    lane.inputs = position_;
}

TargetGoal::Objectives BatchEvaluator::finish(int lane, FaultLog& faults) {
    const int inputs = lanes_[lane].inputs;
    if (lanes_[lane].fault) {
        faults.note(lanes_[lane].fault, inputs + 1, [&] {
            return species_->stimuli(lane == mutations_->count() ? *parent_ : mutations_->neighbourOf(*parent_, lane),
                                     inputs + 1);
        });
    }
    Frame frame = batchExecutor_.frame(lane);
    const auto word = [&](int index) { return static_cast<std::uint64_t>(note(frame, kFired + index)); };
    int affecting = -static_cast<int>((word(firedWords_ - 1) >> (goal_->affectingCount() % 64U)) & 1U);
    for (int index = 0; index < firedWords_; ++index) {
        affecting += SmallMemberSet::bitCount(word(index));
    }
    return goal_->objectives(inputs, inputs - static_cast<int>(note(frame, kAnswered)), affecting, (word(0) & 1U) != 0,
                             note(frame, kDistance));
}

} // namespace pathfront::inline generate

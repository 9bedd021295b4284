#include "core/explore/exhaustive/exhaustive_search.h"
#include "core/analysis/solver/cell_types.h"

#include <algorithm>
#include <cstring>

namespace pathfront::inline explore {
namespace {

constexpr std::int64_t kStepsOfPart = 4000; ///< that one thread takes at a time
constexpr std::int64_t kPartsOfBatch = 64;

/// Such strings are numbered as they come, which threads would do in any order.
bool mayMakeStrings(const Machine& machine) {
    return !machine.stringVariables().empty() &&
           (std::ranges::count(machine.program().code, Opcode::Join, &Instruction::opcode) > 0 ||
            std::ranges::any_of(machine.model().inputs, [](const Signal& input) {
                return std::ranges::any_of(leavesOf(input.parameters), [](const Leaf& leaf) {
                    return leaf.type->kind == Type::Kind::String && !leaf.domain->declared();
                });
            }));
}

} // namespace

/// What one part of the frontier leads to.
struct ExhaustiveSearch::Findings {
    struct Successor {
        Id parent = 0;
        std::uint32_t hash = 0;
        int changes = 0; ///< if it needs more bits, so many of Findings::changes make it from its parent
    };

    std::vector<Successor> successors;
    std::size_t wordsOfRow = 0;
    std::vector<PackedStore::Word> words;
    std::vector<std::pair<std::size_t, Cell>> changes;
    std::vector<std::pair<ReachTarget, Id>> met;
    std::vector<std::pair<Fault, Id>> faults;
    std::int64_t steps = 0;
};

/// The work of one thread. It is aligned so that no two write to one line of the cache.
class alignas(128) ExhaustiveSearch::Expander {
public:
    explicit Expander(ExhaustiveSearch& search)
        : search_(search), store_(search.store_), executor_(search.system_.machine()),
          recorder_(search.system_.recorder()), hasFired_(search.hasFired_) {}

    Findings expand(Id first, Id end, const std::stop_token& stop) {
        findings_ = {.wordsOfRow = store_.words()};
        for (Id id = first; id < end && !stop.stop_requested(); ++id) {
            store_.unpack(id, row_);
            const int state = search_.fromRow(row_, variables_);
            isLoaded_ = false;
            ++findings_.steps;
            search_.system_.forEachStimulus(
                state, variables_, [&](int input, const Cells& arguments) { step(id, state, input, arguments); });
        }
        dropKnown();
        return std::move(findings_);
    }

private:
    void step(Id id, int state, int input, const Cells& arguments) {
        if (!std::exchange(isLoaded_, true)) {
            executor_.loadVariables(variables_);
            executor_.setState(state);
        }
        ++findings_.steps;
        recorder_.held.clear();
        if (!executor_.send(input, arguments, search_.system_.hasWatches() ? &recorder_ : nullptr)) {
            isLoaded_ = false;
            if (std::ranges::count(findings_.faults, executor_.fault(), &std::pair<Fault, Id>::first) == 0) {
                findings_.faults.emplace_back(executor_.fault(), id);
            }
            return;
        }
        // A thread takes its parts in order, so it need tell only of the first time.
        for (const int watch : recorder_.held) {
            findings_.met.emplace_back(ReachTarget{ReachTarget::Kind::Watch, watch}, id);
            recorder_.ignore(watch);
        }
        for (const int transition : executor_.fired()) {
            if (!hasFired_[transition]) {
                hasFired_[transition] = true;
                findings_.met.emplace_back(ReachTarget{ReachTarget::Kind::Transition, transition}, id);
            }
        }
        if (!executor_.fired().empty()) {
            isLoaded_ = false;
            addSuccessor(id);
        }
    }

    void addSuccessor(Id parent) {
        const int state = executor_.state();
        executor_.saveVariables(after_);
        search_.system_.normalise(state, after_, executor_);
        if (!after_.strings.empty()) {
            search_.toRow(state, after_, after_.cells);
        } else {
            after_.cells.push_back(state);
        }
        const std::size_t at = findings_.words.size();
        findings_.words.insert(findings_.words.end(), store_.packed(parent), store_.packed(parent) + store_.words());
        bool fits = true;
        bool differs = false;
        const Cell* const before = row_.data();
        const Cell* const after = after_.cells.data();
        for (std::size_t cell = 0, count = row_.size(); cell < count; ++cell) {
            if (after[cell] != before[cell]) [[unlikely]] {
                differs = true;
                fits = store_.set(&findings_.words[at], cell, after[cell]) && fits;
            }
        }
        if (!differs) {
            findings_.words.resize(at);
            return;
        }
        findings_.successors.push_back({parent, PackedStore::hashOf(std::span(findings_.words).subspan(at))});
        for (std::size_t cell = 0; !fits && cell < row_.size(); ++cell) {
            if (after[cell] != before[cell]) {
                findings_.changes.emplace_back(cell, after[cell]);
                ++findings_.successors.back().changes;
            }
        }
    }

    // All at once, so that the waits for memory overlap.
    void dropKnown() {
        constexpr std::size_t kAhead = 16;
        auto& [successors, width, words, changes, met, faults, steps] = findings_;
        std::size_t kept = 0;
        for (std::size_t i = 0; i < successors.size(); ++i) {
            store_.prefetch(successors[std::min(i + kAhead, successors.size() - 1)].hash);
            const auto packed = std::span(words).subspan(i * width, width);
            if (successors[i].changes > 0 || !store_.contains(packed, successors[i].hash)) {
                std::memmove(&words[kept * width], packed.data(), packed.size_bytes());
                successors[kept++] = successors[i];
            }
        }
        successors.resize(kept);
    }

    ExhaustiveSearch& search_;
    const PackedStore& store_;
    Executor executor_;
    WatchRecorder recorder_;
    std::vector<bool> hasFired_;
    std::vector<Cell> row_;
    Cells variables_;
    Cells after_;
    bool isLoaded_ = false; ///< the executor is in the configuration of row_
    Findings findings_;
};

ExhaustiveSearch::ExhaustiveSearch(ExhaustiveSystem system)
    : system_(std::move(system)), hasFired_(system_.machine()->model().transitions.size()), store_(firstRow()) {
    for (int state = 0; state < std::ssize(system_.machine()->model().states); ++state) {
        widestState_ = std::max(widestState_, system_.mostStimuli(state));
    }
}

std::vector<Cell> ExhaustiveSearch::firstRow() {
    Executor executor(system_.machine());
    WatchRecorder recorder = system_.recorder();
    executor.start(&recorder);
    for (const int transition : executor.fired()) {
        firstMeetings_.try_emplace({ReachTarget::Kind::Transition, transition}, kBeforeStart);
    }
    for (const int watch : recorder.held) {
        firstMeetings_.try_emplace({ReachTarget::Kind::Watch, watch}, kBeforeStart);
    }
    Configuration start;
    executor.save(start);
    system_.normalise(start.state(), start.variables, executor);
    std::vector<Cell> row;
    toRow(start.state(), start.variables, row);
    return row;
}

// A row is the variables and then the state. The row may be the variables' own cells.
void ExhaustiveSearch::toRow(int state, const Cells& variables, std::vector<Cell>& row) {
    row = variables.cells;
    for (const int cell : system_.machine()->stringVariables()) {
        row[cell] = row[cell] < 0 ? ~texts_.add(variables.strings[~row[cell]]) : row[cell];
    }
    row.push_back(state);
}

int ExhaustiveSearch::fromRow(std::span<const Cell> row, Cells& variables) const {
    variables.cells.assign(row.begin(), row.end() - 1);
    variables.strings.clear();
    if (!texts_.texts().empty()) {
        for (const int cell : system_.machine()->stringVariables()) {
            Cell& handle = variables.cells[cell];
            handle = handle < 0 ? addString(*system_.machine(), variables, texts_.texts()[~handle]) : handle;
        }
    }
    return static_cast<int>(row.back());
}

void ExhaustiveSearch::run(std::int64_t steps, std::size_t bytes, Job& job, const std::function<bool()>& isEnough) {
    constexpr std::size_t kBytesOfText = 200;
    constexpr int kCellsOfStep = 64;
    constexpr int kStepsOfText = 10;
    constexpr std::int64_t kStepsOfNewRow = 8;
    const bool isSerial = mayMakeStrings(*system_.machine());
    const int weight = system_.machine()->model().variableCells / kCellsOfStep + (isSerial ? kStepsOfText : 1);
    std::vector<std::optional<Expander>> expanders(job.threads());
    const auto hasRoom = [&] { return this->bytes() + texts_.texts().size() * kBytesOfText < bytes; };
    while (!isComplete() && steps_ < steps && hasRoom() && !isEnough() && job.proceed()) {
        const std::int64_t most = expanded_ == 0 ? 1 : std::max<std::int64_t>(kStepsOfPart * expanded_ / steps_, 1);
        const std::int64_t wanted =
            std::min<std::int64_t>(store_.size() - expanded_, most * (isSerial ? 1 : kPartsOfBatch));
        const std::int64_t count = fitIntoBatch(wanted);
        const std::int64_t each = count == wanted || isSerial ? most : std::min(most, count / kPartsOfBatch + 1);
        std::vector<Findings> parts((count + each - 1) / each);
        job.forEach(std::ssize(parts), [&](std::int64_t part, int thread) {
            Expander& expander = expanders[thread] ? *expanders[thread] : expanders[thread].emplace(*this);
            parts[part] = expander.expand(expanded_ + part * each, expanded_ + std::min((part + 1) * each, count),
                                          job.stopToken());
        });
        if (!job.proceed()) {
            return;
        }
        for (const Findings& part : parts) {
            const Id before = store_.size();
            take(part);
            steps_ += (part.steps + kStepsOfNewRow * (store_.size() - before)) * weight;
        }
        expanded_ += count;
    }
}

// The next states may have far more stimuli than those so far, and all successors of a batch are held at once.
std::int64_t ExhaustiveSearch::fitIntoBatch(std::int64_t count) const {
    constexpr std::size_t kBytesOfBatch = std::size_t{256} << 20U;
    constexpr std::size_t kBytesOfSuccessor = 64;
    const std::size_t room = kBytesOfBatch / (kBytesOfSuccessor + store_.words() * sizeof(PackedStore::Word));
    if (widestState_ * count <= room) {
        return count;
    }
    std::vector<Cell> row;
    std::int64_t fitting = 0;
    for (std::size_t stimuli = 0; fitting < count && stimuli < room; ++fitting) {
        store_.unpack(expanded_ + fitting, row);
        stimuli += system_.mostStimuli(static_cast<int>(row.back()));
    }
    return fitting;
}

void ExhaustiveSearch::take(const Findings& findings) {
    constexpr std::size_t kAhead = 16;
    const auto& [successors, width, words, changes, met, faults, steps] = findings;
    std::vector<Cell> row;
    auto change = changes.begin();
    for (std::size_t i = 0; i < successors.size(); ++i) {
        store_.prefetch(successors[std::min(i + kAhead, successors.size() - 1)].hash);
        bool isNew = false;
        if (successors[i].changes == 0) {
            isNew = store_.add(std::span(words).subspan(i * width, width), successors[i].hash);
        } else {
            store_.unpack(successors[i].parent, row);
            for (const auto end = change + successors[i].changes; change != end; ++change) {
                row[change->first] = change->second;
            }
            isNew = store_.add(row);
        }
        if (isNew) {
            parents_.push_back(successors[i].parent);
        }
    }
    for (const auto& [reachTarget, id] : met) {
        firstMeetings_.try_emplace(reachTarget, id);
        if (reachTarget.kind == ReachTarget::Kind::Transition) {
            hasFired_[reachTarget.index] = true;
        }
    }
    for (const auto& fault : faults) {
        if (std::ranges::count(faults_, fault.first, &std::pair<Fault, Id>::first) == 0) {
            faults_.push_back(fault);
        }
    }
}

int ExhaustiveSearch::depth() const {
    int depth = 0;
    for (Id id = std::min(expanded_, store_.size() - 1); id != 0; id = parents_[id]) {
        ++depth;
    }
    return depth;
}

std::optional<int> ExhaustiveSearch::growingCell(const Ranges& overall) const {
    constexpr std::size_t kFewInAll = 1024;
    constexpr std::uint64_t kManyValues = 12;
    constexpr Id kSamples = 2000;
    // The extremes of a sample of the first eighth of the configurations, and of the last half.
    const auto extremesOf = [&](Id first, Id end) {
        std::vector<Cell> row;
        store_.unpack(0, row);
        std::pair extremes(row, row);
        for (Id id = first; id < end; id += (end - first) / kSamples + 1) {
            store_.unpack(id, row);
            std::ranges::transform(row, extremes.first, extremes.first.begin(), std::ranges::min);
            std::ranges::transform(row, extremes.second, extremes.second.begin(), std::ranges::max);
        }
        return extremes;
    };
    const auto [earlyLow, earlyHigh] = extremesOf(0, store_.size() / 8);
    const auto [lateLow, lateHigh] = extremesOf(store_.size() / 2, store_.size());
    for (int cell = 0; cell < system_.machine()->model().variableCells; ++cell) {
        const std::uint64_t spread =
            static_cast<std::uint64_t>(lateHigh[cell]) - static_cast<std::uint64_t>(lateLow[cell]);
        if (spread >= kManyValues && (lateLow[cell] < earlyLow[cell] || lateHigh[cell] > earlyHigh[cell]) &&
            (overall[cell].values(kFewInAll).empty() ||
             typeOfCell(system_.machine()->model(), cell).kind == Type::Kind::String)) {
            return cell;
        }
    }
    return std::nullopt;
}

std::optional<Inputs> ExhaustiveSearch::witnessOf(ReachTarget reachTarget) const {
    return inputsThrough(firstMeetings_.at(reachTarget), [&](const Executor& executor, const WatchRecorder& recorder) {
        const std::span<const int> met =
            reachTarget.kind == ReachTarget::Kind::Watch ? recorder.held : executor.fired();
        return !executor.fault() && std::ranges::find(met, reachTarget.index) != met.end();
    });
}

std::vector<Inputs> ExhaustiveSearch::faultyInputs() const {
    std::vector<Inputs> all;
    for (const auto& known : faults_) {
        if (auto inputs = inputsThrough(known.second, [&](const Executor& executor, const WatchRecorder& /*recorder*/) {
                return executor.fault() == known.first;
            })) {
            all.push_back(std::move(*inputs));
        }
    }
    return all;
}

// The store has no inputs, and its tokens have other numbers than a test's, so each step is looked for again.
std::optional<Inputs>
ExhaustiveSearch::inputsThrough(Id last,
                                const std::function<bool(const Executor&, const WatchRecorder&)>& isWanted) const {
    std::vector<Id> way;
    for (Id id = last; id != kBeforeStart; id = parents_[id]) {
        way.push_back(id);
    }
    Executor executor(system_.machine());
    WatchRecorder recorder = system_.recorder();
    executor.start();
    Configuration here;
    executor.save(here);
    Inputs inputs;
    std::vector<Cell> row;
    Configuration next{{0}};
    Configuration after;
    for (std::size_t left = way.size(); left-- > 0;) {
        if (left > 0) {
            store_.unpack(way[left - 1], row);
            next.place.front() = fromRow(row, next.variables);
        }
        std::optional<Configuration> arrived;
        system_.forEachStimulus(here.state(), here.variables, [&](int input, const Cells& arguments) {
            if (arrived) {
                return;
            }
            executor.load(here);
            recorder.held.clear();
            const bool isFaultless = executor.send(input, arguments, left == 0 ? &recorder : nullptr);
            bool fits = left == 0 && isWanted(executor, recorder);
            executor.save(after);
            if (left > 0 && isFaultless && after.state() == next.state()) {
                Cells normal = after.variables;
                system_.normalise(after.state(), normal, executor);
                fits = normal == next.variables;
            }
            if (fits) {
                arrived = after;
                inputs.push_back({input, arguments});
            }
        });
        if (!arrived) {
            return std::nullopt;
        }
        here = std::move(*arrived);
    }
    return inputs;
}

} // namespace pathfront::inline explore

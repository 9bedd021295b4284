#include "ui/classroom/walk.h"

#include "core/engine/trace.h"
#include "core/generate/fronts/sequence_problem.h"
#include "core/model/placeholders.h"
#include "core/model/print/printer.h"
#include "core/search/mgeo_vsl.h"
#include "core/search/powers_problem.h"

#include <numeric>

namespace pathfront::inline classroom {
namespace {

constexpr int kLongestSequence = 5;
/// Few, so that a class sees a restart.
constexpr int kRoundsPerStart = 6;
constexpr int kStarts = 1'000'000;

struct PaperSubject : PowersProblem {
    static StringShape shape() {
        StringShape shape{.longest = lengths().high, .fixedNames = {QStringLiteral("y")}};
        for (int x = variableDomain().low; x <= variableDomain().high; ++x) {
            shape.symbols << QString::number(x);
        }
        return shape;
    }

    static QString fixedText(int /*species*/, int y) { return QString::number(y); }

    static std::vector<ElementId> pathOf(const SpeciesString<int>& /*string*/) { return {}; }

    static void firstStep(auto& search, auto observe) {
        const std::array appended{9, 1};
        const std::array x{1, 3, 2, 5};
        const std::array y{1};
        search.restartFrom({{3, 8, 10, 7}, {2}});
        search.stepWith({.hasLength = true, .length = 6, .appended = appended, .variable = x, .fixed = y}, 1, observe);
    }
};

/// Copies share one SequenceProblem, so that keeping the search of every round costs little.
class ModelSubject {
public:
    using Fixed = Cells;
    using Objectives = SequenceProblem::Objectives;

    ModelSubject(const MachineRef& machine, int target)
        : machine_(machine), species_(std::make_shared<ParameterSpecies>(machine)) {
        const TargetSets sets = Dependence(machine->model(), ControlKind::Ntscd).setsOf(target);
        problem_ = std::make_shared<SequenceProblem>(
            machine, species_, std::make_shared<TargetGoal>(*machine, target, sets), kLongestSequence);
    }

    IntRange lengths() const { return problem_->lengths(); }

    IntRange variableDomain() const { return problem_->variableDomain(); }

    int fixedCount() const { return problem_->fixedCount(); }

    void drawFixed(int species, Cells& value, Random& random) const { problem_->drawFixed(species, value, random); }

    Objectives evaluate(const SpeciesString<Cells>& string) const { return problem_->evaluate(string); }

    StringShape shape() const {
        StringShape shape{.longest = kLongestSequence, .isModel = true};
        for (const Signal& input : machine_->model().inputs) {
            shape.symbols << QString::fromStdString(input.name);
        }
        for (int species = 0; species < fixedCount(); ++species) {
            shape.fixedNames << QString::fromStdString(species_->parameter(species).name);
        }
        return shape;
    }

    QString fixedText(int species, const Cells& value) const {
        const Type& type = *species_->parameter(species).type;
        return QString::fromStdString(printValue(shownValue(machine_->valueOf(value, 0, type), type)));
    }

    std::vector<ElementId> pathOf(const SpeciesString<Cells>& string) const {
        Trace trace = traceOf(machine_, species_->stimuli(string, string.variable.size()));
        trace.steps.insert(trace.steps.begin(), trace.start);
        const std::vector<Transition>& transitions = machine_->model().transitions;
        std::vector<ElementId> path;
        for (const Step& step : trace.steps) {
            for (const std::string& name : step.fired) {
                path.push_back(transitions[*indexOf(transitions, name)].id);
            }
        }
        return path;
    }

    static void firstStep(auto& search, auto observe) { search.step(observe); }

private:
    MachineRef machine_;
    std::shared_ptr<const ParameterSpecies> species_;
    std::shared_ptr<SequenceProblem> problem_;
};

/// The search finds only the neighbour of the rank that it drew. This fills in a whole ranking that agrees with it.
void rankNeighbours(Round& round, int chosenRank) {
    std::vector<int> order(round.neighbours.size());
    std::iota(order.begin(), order.end(), 0);
    Random random(round.number);
    for (int i = 1; i < std::ssize(order); ++i) {
        std::swap(order[i], order[random.below(i + 1)]);
    }
    std::ranges::stable_sort(order, {},
                             [&](int neighbour) { return round.neighbours[neighbour].objectives[round.objective]; });
    std::iter_swap(std::ranges::find(order, round.chosen), order.begin() + chosenRank - 1);

    double total = 0;
    for (int rank = 1; rank <= std::ssize(order); ++rank) {
        ShownNeighbour& neighbour = round.neighbours[order[rank - 1]];
        neighbour.rank = rank;
        neighbour.chance = std::pow(rank, -round.tau);
        total += neighbour.chance;
    }
    for (ShownNeighbour& neighbour : round.neighbours) {
        neighbour.chance /= total;
    }
}

template <typename Subject>
class ObservedWalk final : public Walk {
public:
    ObservedWalk(const Subject& subject, double tau, std::uint64_t seed) : Walk(subject.shape()), subject_(subject) {
        const std::int64_t mostNeighbours = 1 + subject.lengths().high + subject.fixedCount();
        const MgeoSettings settings{.evaluations = kRoundsPerStart * mostNeighbours * kStarts, .restarts = kStarts};
        before_.push_back({Search(subject, settings, seed)});
        setTau(tau);
    }

private:
    using Search = MgeoVsl<Subject>;

    struct Checkpoint {
        Search search;
        int starts = 0;
    };

    Round take(std::size_t index, double tau) override {
        before_.erase(before_.begin() + static_cast<std::ptrdiff_t>(index) + 1, before_.end());
        Checkpoint next = before_.back();
        Search& search = next.search;
        Round round{.number = static_cast<int>(index) + 1, .isFresh = search.isRestartDue(), .tau = tau};
        next.starts += round.isFresh ? 1 : 0;
        round.start = next.starts;
        round.archiveBefore = archiveOf(search);

        search.setTau(tau);
        const auto observe = [&](const typename Search::Iteration& iteration) { record(iteration, round); };
        index == 0 ? Subject::firstStep(search, observe) : search.step(observe);

        round.evaluations = search.evaluation();
        round.archive = archiveOf(search);
        for (const auto& entry : search.archive().entries()) {
            if (const auto neighbour = entry.solution.evaluation - before_.back().search.evaluation() - 1;
                neighbour >= 0) {
                round.neighbours[neighbour].archived = true;
            }
        }
        before_.push_back(std::move(next));
        return round;
    }

    static std::vector<ObjectivePair> archiveOf(const Search& search) {
        std::vector<ObjectivePair> points;
        for (const auto& entry : search.archive().entries()) {
            points.push_back(entry.objectives);
        }
        return points;
    }

    ShownString shown(const typename Search::String& string, const ObjectivePair& objectives) const {
        ShownString words{.objectives = objectives, .path = subject_.pathOf(string)};
        for (const int value : string.variable) {
            words.variable << shape().symbols[value - subject_.variableDomain().low];
        }
        return words;
    }

    void record(const typename Search::Iteration& iteration, Round& round) const {
        const auto& mutations = iteration.mutations;
        round.parent = shown(iteration.parent, subject_.evaluate(iteration.parent));
        for (int species = 0; species < subject_.fixedCount(); ++species) {
            round.fixed << subject_.fixedText(species, iteration.parent.fixed[species]);
        }
        for (int i = 0; i < std::ssize(iteration.objectives); ++i) {
            ShownNeighbour neighbour{shown(mutations.neighbourOf(iteration.parent, i), iteration.objectives[i])};
            if (i >= mutations.firstFixed()) {
                neighbour.part = ShownNeighbour::Part::Fixed;
                neighbour.index = i - mutations.firstFixed();
                neighbour.fixedValue = subject_.fixedText(neighbour.index, mutations.fixed[neighbour.index]);
            } else if (i >= mutations.firstVariable()) {
                neighbour.part = ShownNeighbour::Part::Variable;
                neighbour.index = i - mutations.firstVariable();
            }
            round.neighbours.push_back(std::move(neighbour));
        }
        round.isCutShort = std::ssize(round.neighbours) < mutations.count();
        round.objective = iteration.objective;
        round.chosen = iteration.chosen;
        rankNeighbours(round, iteration.rank);
    }

    Subject subject_;
    std::vector<Checkpoint> before_; ///< one for each round taken, and one for the next
};

} // namespace

std::shared_ptr<Walk> Walk::ofPaper(double tau, std::uint64_t seed) {
    return std::make_shared<ObservedWalk<PaperSubject>>(PaperSubject(), tau, seed);
}

std::shared_ptr<Walk> Walk::ofModel(const MachineRef& machine, int target, double tau, std::uint64_t seed) {
    return std::make_shared<ObservedWalk<ModelSubject>>(ModelSubject(machine, target), tau, seed);
}

void Walk::forward() {
    if (position_ + 1 == rounds_.size() * kStageCount) {
        rounds_.push_back(take(rounds_.size(), round().tau));
    }
    ++position_;
}

void Walk::back() {
    position_ -= isAtStart() ? 0 : 1;
}

void Walk::goTo(Stage stage) {
    position_ = position_ / kStageCount * kStageCount + static_cast<std::size_t>(stage);
}

void Walk::setTau(double tau) {
    rounds_.resize(position_ / kStageCount);
    rounds_.push_back(take(rounds_.size(), tau));
}

} // namespace pathfront::inline classroom

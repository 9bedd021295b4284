#include "core/analysis/ranges/range_arithmetic.h"
#include "core/analysis/solver/cell_types.h"
#include "core/analysis/solver/induction.h"
#include "core/analysis/solver/satisfier.h"
#include "core/engine/encoding.h"
#include "core/explore/cell_domain.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <QtNumeric>

#include <set>
#include <unordered_set>

namespace pathfront::testing {
namespace {

Value cellValue(const Machine& machine, const Cells& variables, int cell) {
    return machine.valueOf(variables, cell, typeOfCell(machine.model(), cell));
}

/// Calls `visit(before, stimulus, executor)` after each of some random inputs, taking back those that fault.
template <typename Visit>
void walkAtRandom(const MachineRef& machine, std::uint64_t seed, int steps, const Visit& visit) {
    Random random(seed);
    Executor executor(machine);
    if (!executor.start()) {
        return;
    }
    for (const Stimulus& stimulus : makeStimuli(*machine, steps, random)) {
        Configuration before;
        executor.save(before);
        const bool survived = executor.send(stimulus.input, stimulus.arguments);
        visit(before, stimulus, executor);
        if (!survived) {
            executor.load(before);
        }
    }
}

/// Encodes an executed step from unknown variables and arguments, and asks what follows once they have its values.
class EncodedStep {
public:
    EncodedStep(const Machine& machine, const ValueRanges& ranges, const Configuration& before,
                const Stimulus& stimulus)
        : machine_(machine), run_(runFrom(terms_, machine, ranges, before.state())) {
        for (int cell = 0; cell < machine.model().variableCells; ++cell) {
            given_ = terms_.both(given_, hasValue(before.variables, cell));
        }
        run_.await(before.state(), stimulus.input);
        int cell = 0;
        for (const auto& [leaf, unknown, naming] : run_.receptions().back().arguments) {
            const Value value = machine.valueOf(stimulus.arguments, cell++, *leaf.type);
            const std::vector<Value>& choices = leaf.domain->choices;
            const Term term = choices.empty() ? SymbolicRun::termsOf(terms_, value, *leaf.type).front()
                                              : terms_.constant(Terms::Sort::Int,
                                                                std::ranges::find(choices, value) - choices.begin());
            given_ = terms_.both(given_, terms_.compare(Operator::Equal, unknown, term));
        }
    }

    /// That the step goes as it did.
    Term outcomeOf(const Executor& executor) {
        for (const int transition : executor.fired()) {
            run_.reach(transition);
            run_.fire(transition);
        }
        if (executor.fault()) {
            return SolverGoal(machine_.model(), executor.fault()).attempt(run_);
        }
        run_.rest(executor.state());
        Cells after;
        executor.saveVariables(after);
        Term all = run_.condition();
        for (int cell = 0; cell < machine_.model().variableCells; ++cell) {
            all = terms_.both(all, hasValue(after, cell));
        }
        return all;
    }

    Satisfier::Outcome check(Term condition, bool holds, Encoding encoding) {
        const Term wanted = terms_.both(given_, holds ? condition : terms_.negated(condition));
        return Satisfier(terms_, wanted, encoding, 1'000'000, {}).check();
    }

private:
    Term hasValue(const Cells& variables, int cell) {
        const Type& type = typeOfCell(machine_.model(), cell);
        const Term value = SymbolicRun::termsOf(terms_, cellValue(machine_, variables, cell), type).front();
        return terms_.compare(Operator::Equal, run_.variable(cell), value);
    }

    const Machine& machine_;
    Terms terms_;
    SymbolicRun run_;
    Term given_ = Term::True;
};

/// All that a finite machine can do.
struct ReachableBehaviour : ExecutionObserver {
    explicit ReachableBehaviour(const MachineRef& machine) {
        std::vector<Stimulus> stimuli;
        for (int input = 0; input < std::ssize(machine->model().inputs); ++input) {
            addStimuli(domainsOf(*machine, input), {input, {}}, stimuli);
        }
        Executor executor(machine);
        record(executor, executor.start(this));
        while (!waiting.empty()) {
            const Configuration from = std::move(waiting.back());
            waiting.pop_back();
            for (const Stimulus& stimulus : stimuli) {
                executor.load(from);
                record(executor, executor.send(stimulus.input, stimulus.arguments, this));
            }
        }
    }

    static void addStimuli(std::span<const CellDomain> domains, Stimulus stimulus, std::vector<Stimulus>& all) {
        if (domains.empty()) {
            all.push_back(stimulus);
            return;
        }
        std::vector<Cell> values = domains[0].choices;
        for (Cell value = domains[0].low; domains[0].choices.empty() && value <= domains[0].high; ++value) {
            values.push_back(value);
        }
        stimulus.arguments.cells.emplace_back();
        for (const Cell value : values) {
            stimulus.arguments.cells.back() = value;
            addStimuli(domains.subspan(1), stimulus, all);
        }
    }

    void beforeReacting(Executor& executor, int input) override {
        for (const int index : executor.machine().watchesAt(executor.state())) {
            const Watch& watch = executor.machine().model().watches[index];
            if (watch.input == input && executor.truth(watch.condition) == true) {
                pending.insert({ReachTarget::Kind::Watch, index});
            }
        }
    }

    void record(const Executor& executor, bool survived) {
        for (const int transition : executor.fired()) {
            pending.insert({ReachTarget::Kind::Transition, transition});
        }
        if (survived) {
            achieved.merge(pending);
            Configuration after;
            executor.save(after);
            if (seen.insert(after.hash()).second) {
                waiting.push_back(std::move(after));
            }
        } else if (std::ranges::count(faults, executor.fault()) == 0) {
            faults.push_back(executor.fault());
        }
        pending.clear();
    }

    std::set<ReachTarget> achieved;
    std::vector<Fault> faults;
    std::set<ReachTarget> pending;
    std::unordered_set<std::uint64_t> seen;
    std::vector<Configuration> waiting;
};

/// With a watch for the opposite of each guard.
MachineRef watched(const MachineRef& machine) {
    Model model = machine->model();
    for (const Transition& transition : model.transitions) {
        if (transition.guard) {
            Expr opposite{.kind = Expr::Kind::Unary, .type = transition.guard->type, .operands = {*transition.guard}};
            model.numberConditions(opposite);
            model.watches.push_back({transition.source, transition.input, std::move(opposite)});
        }
    }
    return std::make_shared<Machine>(std::move(model));
}

std::optional<Cell> executed(Operator op, Cell a, Cell b) {
    Cell result = 0;
    switch (op) {
    case Operator::Add: return qAddOverflow(a, b, &result) ? std::nullopt : std::optional(result);
    case Operator::Subtract: return qSubOverflow(a, b, &result) ? std::nullopt : std::optional(result);
    case Operator::Multiply: return qMulOverflow(a, b, &result) ? std::nullopt : std::optional(result);
    case Operator::Divide: return a == kLowestCell && b == -1 ? std::nullopt : std::optional(a / b);
    default: return b == -1 ? 0 : a % b;
    }
}

/// A range made by joining some values, small and extreme, and one of those.
std::pair<Range, Cell> drawRange(Random& random) {
    const std::array<Cell, 7> centres = {0, 0, 0, 60, -1000, kLowestCell + 200, kHighestCell - 200};
    const Cell stride = 1 + random.below(4);
    Range range;
    Cell value = 0;
    for (int count = 1 + random.below(4); count > 0; --count) {
        value = centres.at(random.below(random.chance(0.7) ? 3 : 7));
        value += stride * (random.below(101) - 50);
        range = range.joined(Range::of(value));
    }
    return {range, value};
}

} // namespace

class SoundnessTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void rangesHoldTheResultsOfTheirValues() {
        Random random(1);
        for (int i = 0; i < 20'000; ++i) {
            const auto [left, a] = drawRange(random);
            const auto [right, b] = drawRange(random);
            QVERIFY(left.holds(a) && left.joined(right).holds(a) && left.joined(right).holds(b));
            QVERIFY(left.stretched(right.low(), right.high()).holds(a));
            QVERIFY(!right.holds(a) || left.shared(right).holds(a));
            QVERIFY(left.where(a < b ? Operator::Less : Operator::GreaterEqual, right).holds(a));
            QVERIFY(left.where(a > b ? Operator::Greater : Operator::LessEqual, right).holds(a));
            QVERIFY(left.where(a == b ? Operator::Equal : Operator::NotEqual, right).holds(a));
            const auto op = static_cast<Operator>(static_cast<int>(Operator::Multiply) + random.below(5));
            if (b != 0) {
                const Results results = intResults(op, left, right);
                const std::optional<Cell> result = executed(op, a, b);
                QVERIFY(result ? results.values.holds(*result) : results.mayOverflow);
            }
        }
    }

    void rangesHoldAllThatIsExecuted() {
        checkProperty(300, [](std::uint64_t seed) {
            const std::string text =
                makeModel(seed, {.rich = seed % 2 == 0, .realSystems = seed % 3 == 0, .data = seed % 5 == 0});
            RC_LOG(text);
            const auto machine = machineOf(text);
            const ValueRanges ranges(*machine, {});
            walkAtRandom(
                machine, seed, 200, [&](const Configuration& before, const Stimulus&, const Executor& executor) {
                    RC_ASSERT(ranges.mayReach(before.state()));
                    for (int cell = 0; cell < machine->model().variableCells; ++cell) {
                        const Value value = cellValue(*machine, before.variables, cell);
                        const Range code = ranges.codes().rangesOf(value, typeOfCell(machine->model(), cell)).front();
                        RC_ASSERT(ranges.at(before.state(), cell).holds(code.low()));
                    }
                    RC_ASSERT(std::ranges::all_of(executor.fired(), [&](int fired) { return ranges.mayFire(fired); }));
                    if (const Fault& fault = executor.fault()) {
                        RC_ASSERT(std::ranges::count(ranges.possibleFaults(fault.transition), fault) == 1);
                    }
                });
        });
    }

    void encodingAgreesWithTheExecutor() {
        checkProperty(80, [](std::uint64_t seed) {
            const ModelShape shape{.rich = seed % 2 == 0, .finite = seed % 4 == 0, .realSystems = seed % 3 == 0};
            const std::string text = makeModel(seed, shape);
            RC_LOG(text);
            const auto machine = machineOf(text);
            const ValueRanges ranges(*machine, {});
            walkAtRandom(machine, seed, 20,
                         [&](const Configuration& before, const Stimulus& stimulus, const Executor& executor) {
                             if (executor.fault() ? executor.fault().kind == FaultKind::EndlessChain
                                                  : executor.fired().empty()) {
                                 return;
                             }
                             EncodedStep step(*machine, ranges, before, stimulus);
                             const Term outcome = step.outcomeOf(executor);
                             RC_ASSERT(step.check(outcome, true, Encoding::Linear) == Satisfier::Outcome::Satisfied);
                             RC_ASSERT(step.check(outcome, true, Encoding::Covering) != Satisfier::Outcome::Impossible);
                             // Without reals and strings the encoding is exact, so nothing else can happen.
                             RC_ASSERT(shape.rich ||
                                       step.check(outcome, false, Encoding::Covering) != Satisfier::Outcome::Satisfied);
                         });
        });
    }

    void noVerdictIsWrong() {
        int asked = 0;
        int unknown = 0;
        checkProperty(40, [&](std::uint64_t seed) {
            const std::string text = makeModel(
                seed, {.rich = seed % 2 == 0, .finite = true, .realSystems = seed % 4 == 1, .data = seed % 5 == 0});
            RC_LOG(text);
            const auto machine = watched(machineOf(text));
            const ReachableBehaviour truth(machine);
            const Prover prover(machine);
            const auto judge = [&](const Prover::Answer& answer, bool feasible) {
                RC_LOG(answer.infeasible.value_or("") + "\n");
                RC_ASSERT((feasible ? !answer.infeasible : !answer.witness));
                ++asked;
                unknown += answer.infeasible || answer.witness ? 0 : 1;
            };
            for (int index = 0; index < std::ssize(machine->model().transitions); ++index) {
                const ReachTarget reachTarget{ReachTarget::Kind::Transition, index};
                judge(prover.decide(reachTarget), truth.achieved.contains(reachTarget));
                for (const Fault& fault : prover.possibleFaults(index)) {
                    judge(prover.decideFault(fault), std::ranges::count(truth.faults, fault) > 0);
                }
            }
            for (int index = 0; index < std::ssize(machine->model().watches); ++index) {
                const ReachTarget reachTarget{ReachTarget::Kind::Watch, index};
                judge(prover.decide(reachTarget), truth.achieved.contains(reachTarget));
            }
        });
        qInfo("%d of %d unknown", unknown, asked);
        QVERIFY2(unknown * 20 <= asked, qPrintable(QString("%1 of %2 are unknown").arg(unknown).arg(asked)));
    }
};

PATHFRONT_SUITE(SoundnessTest)

} // namespace pathfront::testing

#include "soundness_test.moc"

#include "core/analysis/solver/induction.h"

#include "core/analysis/budgets.h"
#include "core/analysis/graph.h"
#include "core/analysis/solver/cell_types.h"
#include "core/analysis/solver/horn.h"
#include "core/analysis/solver/path_solver.h"
#include "core/analysis/solver/reasons.h"
#include "core/model/limits.h"

#include <algorithm>
#include <set>

namespace pathfront::inline analysis {
namespace {

constexpr std::size_t kMostGuards = 30'000;   ///< encoded, counting an earlier guard each time that it must fail
constexpr std::size_t kMostSliced = 64;       ///< cells
constexpr std::size_t kMostArguments = 6'000; ///< of predicates, in all clauses

constexpr int kFewStates = 16;
constexpr std::size_t kMostListedStrings = 12;

/// A predicate stands for a state before the goal's transition has fired, or for one in the rest of that step.
class Induction {
public:
    Induction(const MachineRef& machine, const ValueRanges& ranges, const SolverGoal& solverGoal, double share,
              bool followsWatch)
        : machine_(machine), model_(machine->model()), ranges_(ranges), solverGoal_(solverGoal),
          budget_(budgets::solverShare(budgets::kSolverOnInduction, share)), followsWatch_(followsWatch),
          states_(static_cast<int>(model_.states.size())) {}

    /// Spacer found a way that no inputs were found for.
    bool reachedInVain = false;

    Prover::Answer decide(const std::stop_token& stop) {
        if (!encodeApproach(stop)) {
            return {};
        }
        approach_ = moves_.size();
        encodeGoal();
        for (std::size_t i = approach_; i < moves_.size(); ++i) {
            need(moves_[i].condition);
        }
        closeSlice();
        if (states_ > kFewStates && unexamined_.empty()) {
            if (const HornAnswer answer = askOfAllStates(stop); answer.kind == HornAnswer::Kind::Unreachable) {
                return proof(answer);
            }
        }
        while (unexamined_.empty() && affordable(moves_.size()) && !stop.stop_requested()) {
            const HornAnswer answer = askStateByState(stop);
            if (answer.kind != HornAnswer::Kind::Reached) {
                return answer.kind == HornAnswer::Kind::Unreachable ? proof(answer) : Prover::Answer();
            }
            if (auto witness = solvePath(machine_, nullptr, pathOf(answer.derivation), solverGoal_, stop)) {
                return {.witness = std::move(witness)};
            }
            for (const StepClause& move : moves_) {
                need(move.condition);
            }
            if (unexamined_.empty()) {
                reachedInVain = true;
                break;
            }
            closeSlice();
        }
        return {};
    }

private:
    /// A clause before it is cut down to the slice.
    struct StepClause {
        int from;
        int to;
        int transition;
        Term condition;
        SymbolicRun run;
    };

    SymbolicRun runAt(int state) { return runFrom(terms_, *machine_, ranges_, state); }

    void addMove(int index, int phase) {
        const Transition& transition = model_.transitions[index];
        SymbolicRun run = runAt(transition.source);
        followPath(run, model_, transition.source, {&index, 1});
        if (run.condition() != Term::False) {
            moves_.push_back({transition.source + phase, transition.target + phase, index, run.condition(), run});
        }
    }

    /// The transitions that can come before the goal. False if they are too many.
    bool encodeApproach(const std::stop_token& stop) {
        const Graph graph = stateGraph(model_, [&](int index) { return ranges_.mayFire(index); });
        const std::vector<bool> leadsToGoal = reachable(reversed(graph), {solverGoal_.state});
        std::vector<int> approach;
        std::map<std::pair<int, int>, std::size_t> rivals;
        std::size_t guards = 0;
        for (int index = 0; index < std::ssize(model_.transitions); ++index) {
            const Transition& transition = model_.transitions[index];
            const std::size_t tried = ++rivals[{transition.source, transition.input}];
            if (ranges_.mayFire(index) && leadsToGoal[transition.target]) {
                approach.push_back(index);
                guards += tried;
            }
        }
        for (const int index : approach) {
            if (guards > kMostGuards || stop.stop_requested()) {
                return false;
            }
            addMove(index, 0);
        }
        return true;
    }

    /// A transition counts only if its step comes to rest without a fault.
    void encodeGoal() {
        SymbolicRun run = runAt(solverGoal_.state);
        run.approach(solverGoal_.state, solverGoal_.input, solverGoal_.timed);
        const Term condition = solverGoal_.attempt(run);
        std::set<int> seen;
        const auto goOnIn = [&](int state, const SymbolicRun& sofar) {
            const bool ends = machine_->reaction(state, kNoInput) == nullptr && model_.invariants.empty();
            moves_.push_back(
                {solverGoal_.state, ends ? HornSystem::kNone : states_ + state, -1, sofar.condition(), sofar});
            if (!ends) {
                seen.insert(state);
            }
        };
        if (solverGoal_.fault || (solverGoal_.watch != nullptr && !followsWatch_)) {
            moves_.push_back({solverGoal_.state, HornSystem::kNone, -1, condition, run});
        } else if (solverGoal_.watch == nullptr) {
            goOnIn(model_.transitions[solverGoal_.transition].target, run);
        } else {
            for (const int index : machine_->leaving(solverGoal_.state)) {
                if (solverGoal_.input != kNoInput && model_.transitions[index].input == solverGoal_.input) {
                    SymbolicRun firing = run;
                    firing.fire(index);
                    goOnIn(model_.transitions[index].target, firing);
                    run.requireGuard(index, false);
                }
            }
            goOnIn(solverGoal_.state, run);
        }
        encodeRestOfStep(std::move(seen));
    }

    /// The inputless transitions from some states on, until the machine rests.
    void encodeRestOfStep(std::set<int> seen) {
        for (std::vector<int> waiting(seen.begin(), seen.end()); !waiting.empty();) {
            const int state = waiting.back();
            waiting.pop_back();
            SymbolicRun resting = runAt(state);
            endPath(resting, state);
            moves_.push_back({states_ + state, HornSystem::kNone, -1, resting.condition(), resting});
            for (const int index : machine_->leaving(state)) {
                if (const Transition& next = model_.transitions[index];
                    next.input == kNoInput && ranges_.mayFire(index)) {
                    addMove(index, states_);
                    if (seen.insert(next.target).second) {
                        waiting.push_back(next.target);
                    }
                }
            }
        }
    }

    /// Whether a fault may come after the goal's guard has held.
    bool mayFault() const {
        const auto& needs = moves_[approach_].run.requirements();
        return (!needs.empty() && needs.back().kind == SymbolicRun::Requirement::Kind::Action) ||
               std::ranges::any_of(std::span(moves_).subspan(approach_), [&](const StepClause& move) {
                   return move.transition >= 0 ? !ranges_.possibleFaults(move.transition).empty()
                                               : move.from >= states_ && !move.run.hazards().empty();
               });
    }

    void need(Term term) {
        for (const Term part : terms_.partsOf({&term, 1})) {
            const Terms::Node& node = terms_[part];
            if (node.kind == Terms::Kind::Unknown && node.label < model_.variableCells &&
                slice_.insert(node.label).second) {
                unexamined_.push_back(node.label);
            }
        }
    }

    /// Adds what the values in the slice are made of, and what decides whether they are written.
    void closeSlice() {
        while (!unexamined_.empty() && slice_.size() <= kMostSliced) {
            const int cell = unexamined_.back();
            unexamined_.pop_back();
            for (const StepClause& move : moves_) {
                if (const auto written = move.run.written().find(cell); written != move.run.written().end()) {
                    need(written->second);
                    need(move.condition);
                }
            }
        }
    }

    bool affordable(std::size_t clauses) const { return clauses * (slice_.size() + 1) <= kMostArguments; }

    /// The cells of the slice that the ranges leave open in a predicate's state.
    std::vector<int> cellsOf(int predicate) {
        std::vector<int> cells;
        const SymbolicRun there = runAt(predicate % states_);
        std::ranges::copy_if(slice_, std::back_inserter(cells),
                             [&](int cell) { return !terms_.isConstant(there.variable(cell)); });
        return cells;
    }

    /// `placeOf` gives the predicate that stands for one of a move's ends, and the cells that are its arguments.
    template <typename PlaceOf>
    HornAnswer ask(const std::vector<const StepClause*>& moves, const PlaceOf& placeOf, const std::stop_token& stop) {
        const auto atomOf = [&](int end, const SymbolicRun& run) {
            HornSystem::Atom atom;
            if (end != HornSystem::kNone) {
                const auto [predicate, cells] = placeOf(end);
                atom.predicate = predicate;
                std::ranges::transform(cells, std::back_inserter(atom.arguments),
                                       [&](int cell) { return run.variable(cell); });
            }
            return atom;
        };
        HornSystem system;
        for (const StepClause* move : moves) {
            const SymbolicRun before = runAt(move->from % states_);
            system.clauses.push_back({atomOf(move->from, before), move->condition, atomOf(move->to, move->run)});
        }
        const SymbolicRun start(terms_, *machine_, machine_->initial().variables);
        system.clauses.push_back({.to = atomOf(model_.initial, start)});
        const auto [predicate, cells] = placeOf(solverGoal_.state);
        InvariantRequest request{predicate, {}};
        for (const int cell : cells) {
            const Type& type = typeOfCell(model_, cell);
            const bool plain = (type.kind == Type::Kind::Int || type.kind == Type::Kind::Bool) && !type.isToken();
            request.names.push_back(plain && !variableAt(model_, cell).hidden ? nameOfCell(model_, cell) : "");
        }
        return solveHorn(terms_, system, request, budget_, stop);
    }

    /// Clause i is move i.
    HornAnswer askStateByState(const std::stop_token& stop) {
        std::vector<const StepClause*> all;
        std::ranges::transform(moves_, std::back_inserter(all), [](const StepClause& move) { return &move; });
        return ask(all, [&](int end) { return std::pair(end, cellsOf(end)); }, stop);
    }

    /// With one predicate for all states, most moves change nothing and many are alike, so this proves a fact that
    /// holds everywhere however large the graph is.
    HornAnswer askOfAllStates(const std::stop_token& stop) {
        const std::vector<int> cells(slice_.begin(), slice_.end());
        std::vector<const StepClause*> kept;
        std::set<std::vector<Term>> seen;
        for (std::size_t i = 0; i < moves_.size(); ++i) {
            const StepClause& move = moves_[i];
            const SymbolicRun before = runAt(move.from % states_);
            std::vector<Term> meaning = {move.condition};
            bool changes = false;
            for (const int cell : cells) {
                meaning.insert(meaning.end(), {before.variable(cell), move.run.variable(cell)});
                changes = changes || before.variable(cell) != move.run.variable(cell);
            }
            if (i >= approach_ || (changes && seen.insert(meaning).second)) {
                kept.push_back(&move);
            }
        }
        const auto placeOf = [&](int end) { return std::pair(end / states_, cells); };
        return affordable(kept.size()) ? ask(kept, placeOf, stop) : HornAnswer();
    }

    Prover::Answer proof(const HornAnswer& answer) const {
        return {answer.invariant == "false" ? unreachableReason(model_, solverGoal_.state)
                                            : inductiveReason(model_, solverGoal_, answer.invariant, mayFault())};
    }

    std::vector<int> pathOf(const std::vector<int>& derivation) const {
        std::vector<int> path;
        for (const int clause : derivation) {
            if (static_cast<std::size_t>(clause) < approach_) {
                path.push_back(moves_[clause].transition);
            }
        }
        return path;
    }

    const MachineRef& machine_;
    const Model& model_;
    const ValueRanges& ranges_;
    const SolverGoal& solverGoal_;
    unsigned budget_;
    bool followsWatch_; ///< to the end of its step, which may fault
    int states_;
    Terms terms_;
    std::vector<StepClause> moves_;
    std::size_t approach_ = 0; ///< how many of the moves come before the goal's own
    std::set<int> slice_;
    std::vector<int> unexamined_;
};

} // namespace

SymbolicRun runFrom(Terms& terms, const Machine& machine, const ValueRanges& ranges, int state) {
    return {terms, machine, [&terms, &machine, &ranges, state](int cell) {
                const Type& type = typeOfCell(machine.model(), cell);
                const Range& range = ranges.at(state, cell);
                if (type.kind != Type::Kind::String) {
                    return terms.unknown(Terms::sortOf(type), range, cell);
                }
                std::vector<Term> texts;
                for (const Value& value : ranges.codes().valuesOf(range, type, kMostListedStrings)) {
                    texts.push_back(terms.text(*value.as<std::string>()));
                }
                return texts.empty()
                           ? terms.unknown(Terms::Sort::String, {0, limits::kFileBytes}, cell)
                           : terms.select(terms.unknown(Terms::Sort::Int, {0, std::ssize(texts) - 1}, cell), texts);
            }};
}

Prover::Answer decideByInduction(const MachineRef& machine, const ValueRanges& ranges, const SolverGoal& solverGoal,
                                 double share, const std::stop_token& stop) {
    Induction plain(machine, ranges, solverGoal, share, false);
    Prover::Answer answer = plain.decide(stop);
    // The rest of a watch's step seldom matters, so it is encoded only when it may have been what stood in the way.
    return plain.reachedInVain && solverGoal.watch != nullptr
               ? Induction(machine, ranges, solverGoal, share, true).decide(stop)
               : answer;
}

} // namespace pathfront::inline analysis

#include "core/solve/induction.h"

#include "core/analysis/graph.h"
#include "core/model/limits.h"
#include "core/solve/cell_types.h"
#include "core/solve/horn.h"
#include "core/solve/path_solver.h"
#include "core/solve/reasons.h"

#include <algorithm>
#include <set>

namespace pathfront {
namespace {

// For each unit of effort.
constexpr unsigned kWorkOfSpacer = 1'000'000;
constexpr std::size_t kMostGuards = 4'000;     ///< encoded, counting a rival each time that it must fail
constexpr std::size_t kMostArguments = 20'000; ///< of predicates, in all clauses

constexpr std::size_t kMostListedStrings = 12;

/// A predicate stands for a state before the quest's transition has fired, or for one in the rest of that step.
class Induction {
public:
    Induction(const MachineRef& machine, const ValueRanges& ranges, const Quest& quest, int effort)
        : machine_(machine), model_(machine->model()), ranges_(ranges), quest_(quest),
          effort_(static_cast<unsigned>(std::clamp(effort, 1, 1000))), states_(static_cast<int>(model_.states.size())) {
    }

    Prover::Answer decide(const std::stop_token& stop) {
        if (!encodeApproach(stop)) {
            return {};
        }
        const std::size_t approach = moves_.size();
        encodeQuest();
        for (std::size_t i = approach; i < moves_.size(); ++i) {
            need(moves_[i].condition);
        }
        for (bool whole = false; !stop.stop_requested(); whole = true) {
            const std::size_t before = slice_.size();
            for (std::size_t i = 0; whole && i < approach; ++i) {
                need(moves_[i].condition);
            }
            closeSlice();
            if ((whole && slice_.size() == before) || moves_.size() * slice_.size() > kMostArguments * effort_) {
                break;
            }
            const HornAnswer answer = ask(stop);
            if (answer.kind == HornAnswer::Kind::Unreachable) {
                return {answer.invariant == "false"
                            ? unreachableReason(model_, quest_.state)
                            : inductiveReason(model_, quest_, answer.invariant, mayFault(approach))};
            }
            if (answer.kind == HornAnswer::Kind::Undecided) {
                break;
            }
            if (auto witness = solveQuest(machine_, nullptr, pathOf(answer.derivation, approach), quest_, stop)) {
                return {.witness = std::move(witness)};
            }
        }
        return {};
    }

private:
    /// A clause before it is cut down to the slice.
    struct Move {
        int from;
        int to;
        int transition;
        Term condition;
        SymbolicRun run;
    };

    SymbolicRun runOn(int state, int input) {
        SymbolicRun run = runFrom(terms_, *machine_, ranges_, state);
        run.await(state, input);
        return run;
    }

    void addMove(int index, int phase) {
        const Transition& transition = model_.transitions[index];
        SymbolicRun run = runOn(transition.source, transition.input);
        run.reach(index);
        run.fire(index);
        if (run.condition() != Term::False) {
            moves_.push_back({transition.source + phase, transition.target + phase, index, run.condition(), run});
        }
    }

    /// The transitions that can come before the quest. False if they are too many.
    bool encodeApproach(const std::stop_token& stop) {
        Graph sources(model_.states.size());
        for (int index = 0; index < std::ssize(model_.transitions); ++index) {
            if (ranges_.mayFire(index)) {
                sources[model_.transitions[index].target].push_back(model_.transitions[index].source);
            }
        }
        const DepthFirst leading(sources, {quest_.state});
        std::vector<int> approach;
        std::map<std::pair<int, int>, std::size_t> rivals;
        std::size_t guards = 0;
        for (int index = 0; index < std::ssize(model_.transitions); ++index) {
            const Transition& transition = model_.transitions[index];
            const std::size_t tried = ++rivals[{transition.source, transition.input}];
            if (ranges_.mayFire(index) && leading.first[transition.target] >= 0) {
                approach.push_back(index);
                guards += tried;
            }
        }
        for (const int index : approach) {
            if (guards > kMostGuards * effort_ || stop.stop_requested()) {
                return false;
            }
            addMove(index, 0);
        }
        return true;
    }

    /// A transition counts only if its step comes to rest without a fault.
    void encodeQuest() {
        SymbolicRun run = runOn(quest_.state, quest_.input);
        const Term condition = quest_.attempt(run);
        const int target = quest_.watch != nullptr || quest_.fault ? -1 : model_.transitions[quest_.transition].target;
        if (target < 0 || machine_->reaction(target, kNoInput) == nullptr) {
            moves_.push_back({quest_.state, HornSystem::kNone, -1, condition, run});
            return;
        }
        moves_.push_back({quest_.state, states_ + target, -1, condition, run});
        std::set<int> seen = {target};
        for (std::vector<int> waiting = {target}; !waiting.empty();) {
            const int state = waiting.back();
            waiting.pop_back();
            SymbolicRun resting = runOn(state, kNoInput);
            resting.rest(state);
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

    /// Whether a fault may come after the quest's guard has held.
    bool mayFault(std::size_t approach) const {
        const auto& needs = moves_[approach].run.requirements();
        return (!needs.empty() && needs.back().kind == SymbolicRun::Requirement::Kind::Action) ||
               std::ranges::any_of(std::span(moves_).subspan(approach), [&](const Move& move) {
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
        while (!unexamined_.empty() && moves_.size() * slice_.size() <= kMostArguments * effort_) {
            const int cell = unexamined_.back();
            unexamined_.pop_back();
            for (const Move& move : moves_) {
                if (const auto written = move.run.written().find(cell); written != move.run.written().end()) {
                    need(written->second);
                    need(move.condition);
                }
            }
        }
    }

    /// The cells of the slice that the ranges leave open in a predicate's state.
    std::vector<int> cellsOf(int predicate) {
        std::vector<int> cells;
        if (predicate != HornSystem::kNone) {
            const SymbolicRun there = runOn(predicate % states_, kNoInput);
            std::ranges::copy_if(slice_, std::back_inserter(cells),
                                 [&](int cell) { return !terms_.isConstant(there.variable(cell)); });
        }
        return cells;
    }

    HornSystem::Atom atomOf(int predicate, const SymbolicRun& run) {
        HornSystem::Atom atom{predicate, {}};
        for (const int cell : cellsOf(predicate)) {
            atom.arguments.push_back(run.variable(cell));
        }
        return atom;
    }

    /// Clause i is move i, and the last is the start.
    HornAnswer ask(const std::stop_token& stop) {
        HornSystem system;
        for (const Move& move : moves_) {
            system.clauses.push_back(
                {atomOf(move.from, runOn(move.from % states_, kNoInput)), move.condition, atomOf(move.to, move.run)});
        }
        system.clauses.push_back(
            {.to = atomOf(model_.initial, SymbolicRun(terms_, *machine_, machine_->initial().variables))});
        InvariantRequest request{quest_.state, {}};
        for (const int cell : cellsOf(quest_.state)) {
            const Type::Kind kind = typeOfCell(model_, cell).kind;
            request.names.push_back(kind == Type::Kind::Int || kind == Type::Kind::Bool ? nameOfCell(model_, cell)
                                                                                        : "");
        }
        return solveHorn(terms_, system, request, kWorkOfSpacer * effort_, stop);
    }

    std::vector<int> pathOf(const std::vector<int>& derivation, std::size_t approach) const {
        std::vector<int> path;
        for (const int clause : derivation) {
            if (static_cast<std::size_t>(clause) < approach) {
                path.push_back(moves_[clause].transition);
            }
        }
        return path;
    }

    const MachineRef& machine_;
    const Model& model_;
    const ValueRanges& ranges_;
    const Quest& quest_;
    unsigned effort_;
    int states_;
    Terms terms_;
    std::vector<Move> moves_;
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

Prover::Answer decideByInduction(const MachineRef& machine, const ValueRanges& ranges, const Quest& quest, int effort,
                                 const std::stop_token& stop) {
    return Induction(machine, ranges, quest, effort).decide(stop);
}

} // namespace pathfront

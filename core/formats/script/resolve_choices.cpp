#include "core/formats/script/expression_writer.h"

#include "core/formats/import/scanning.h"
#include "core/model/syntax/lexer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

namespace pathfront::inline formats::importing {
namespace {

constexpr std::size_t kMostGuardsNegated = 32;
constexpr std::size_t kMostRivalsCompared = 24;

/// The moves from one state on one input, in order of priority.
using Rivals = std::vector<FlatTransition*>;

// Whether two conjuncts cannot both hold, by their form alone: `a` and `!a`, `x < y` and `x >= y`, `x == 1` and `x ==
// 2`.
bool contradict(const std::string& a, const std::string& b) {
    if (a == negationOf(b) || b == negationOf(a)) {
        return true;
    }
    const ScriptExpr first = readExpression(a);
    const ScriptExpr second = readExpression(b);
    const auto compares = [](const ScriptExpr& code) {
        return code.kind == ScriptExpr::Kind::Binary && isComparison(code.op);
    };
    if (!compares(first) || !compares(second) || first.parts[0].source != second.parts[0].source) {
        return false;
    }
    if (first.parts[1].source == second.parts[1].source) {
        const auto strict = [](Operator op) {
            return op == Operator::Less || op == Operator::Greater || op == Operator::Equal;
        };
        return first.op == opposite(second.op) || (first.op != second.op && strict(first.op) && strict(second.op));
    }
    return first.op == Operator::Equal && second.op == Operator::Equal &&
           first.parts[1].kind == ScriptExpr::Kind::Literal && second.parts[1].kind == ScriptExpr::Kind::Literal;
}

class ChoiceResolver {
public:
    ChoiceResolver(FlatProgram& program, bool walkerChooses)
        : program_(program), walkerChooses_(walkerChooses), from_(program.states.size()) {
        for (FlatTransition& move : program.moves) {
            if (move.isOfState()) {
                stateActions_.push_back(&move);
                continue;
            }
            from_[move.source][move.input].push_back(&move);
            inputNames_.take(move.input);
            ownsWait_ = ownsWait_ || (move.input == "wait" && move.after == 0);
        }
    }

    void run() {
        for (auto& byInput : from_) {
            adoptLoneElse(byInput);
            for (auto& [input, rivals] : byInput) {
                settleElse(rivals);
                if (walkerChooses_ && rivals.size() > 1 && needChoice(rivals)) {
                    addChoice(rivals);
                }
                settleDeadline(rivals);
            }
            if (const auto inputless = byInput.find(""); inputless != byInput.end()) {
                waitWhereNeeded(inputless->second, byInput.size() > 1);
            }
        }
        breakEndlessCycles();
    }

private:
    // `a [x]` beside `[else]` means `a [else]`.
    void adoptLoneElse(std::map<std::string, Rivals>& byInput) {
        const auto inputless = byInput.find("");
        if (inputless == byInput.end() || inputless->second.size() > 1 || !inputless->second[0]->otherwise) {
            return;
        }
        const auto guarded = [](const auto& entry) { return entry.second[0]->guard.has_value(); };
        if (std::ranges::count_if(byInput, guarded) == 1) {
            auto& [input, rivals] = *std::ranges::find_if(byInput, guarded);
            FlatTransition& move = *rivals.emplace_back(inputless->second[0]);
            move.input = input;
            move.after = rivals.front()->after;
            move.kind = rivals.front()->kind;
            program_.remarks.push_back(
                {move.line, fmt::format("this [else] is taken to wait for '{}' too", input), move.name});
            byInput.erase(inputless);
        }
    }

    // The moves keep their places in the file, and swap their contents so that `[else]` comes last.
    static void settleElse(Rivals& rivals) {
        if (std::ranges::none_of(rivals, &FlatTransition::otherwise)) {
            return;
        }
        std::ranges::sort(rivals);
        std::vector<FlatTransition> moves;
        for (FlatTransition* move : rivals) {
            moves.push_back(std::move(*move));
        }
        std::ranges::stable_partition(moves, [](const FlatTransition& move) { return !move.otherwise; });
        std::vector<std::string> noOther;
        for (std::size_t i = 0; i < moves.size(); ++i) {
            if (!moves[i].conjuncts.empty() && moves.size() <= kMostGuardsNegated) {
                noOther.push_back(negationOf(guardOf(moves[i])));
            } else if (moves[i].otherwise) {
                moves[i].conjuncts = noOther;
            }
            *rivals[i] = std::move(moves[i]);
        }
        rivals.back()->writesElse = rivals.size() > 1 && !rivals[rivals.size() - 2]->otherwise;
    }

    // A time-out has no parameters, so one about which the tester has a say is an input.
    void settleDeadline(const Rivals& rivals) {
        const auto asks = [](const FlatTransition* move) { return !move->parameters.empty(); };
        if (rivals[0]->after == 0 || (!ownsWait_ && std::ranges::none_of(rivals, asks))) {
            return;
        }
        for (FlatTransition* move : rivals) {
            move->after = 0;
        }
        program_.remarks.push_back(
            {rivals[0]->line,
             fmt::format("{}, so the time-out '{}' is an input, and its length is not kept",
                         ownsWait_ ? "the model has an event 'wait' of its own" : "the tester must decide it",
                         rivals[0]->input),
             rivals[0]->name});
    }

    // Whether the tester can take `later` whenever its guard holds, though `earlier` comes first.
    bool canPass(const FlatTransition& earlier, const FlatTransition& later) const {
        const auto mentions = [](const FlatTransition& move, int slot) {
            return std::ranges::count(move.parameters, slot) > 0;
        };
        return later.otherwise || std::ranges::any_of(earlier.conjuncts, [&](const std::string& own) {
                   const auto isFreeCondition = [&](int slot) {
                       const std::string& name = program_.slots[slot].identifier;
                       return (own == name || own == "!" + name) && !mentions(later, slot);
                   };
                   return std::ranges::any_of(earlier.parameters, isFreeCondition) ||
                          std::ranges::any_of(later.conjuncts,
                                              [&](const auto& other) { return contradict(own, other); });
               });
    }

    bool needChoice(const Rivals& rivals) const {
        if (rivals[0]->input.empty()) {
            const auto unguarded = [](const FlatTransition* move) { return move->conjuncts.empty(); };
            return std::any_of(rivals.begin(), rivals.end() - 1, unguarded);
        }
        if (rivals.size() > kMostRivalsCompared) {
            return true;
        }
        for (std::size_t later = 1; later < rivals.size(); ++later) {
            for (std::size_t earlier = 0; earlier < later; ++earlier) {
                if (!canPass(*rivals[earlier], *rivals[later])) {
                    return true;
                }
            }
        }
        return false;
    }

    void addChoice(const Rivals& rivals) {
        if (choiceName_.empty()) {
            choiceName_ = program_.identifiers.take("choice");
        }
        // Inputless rivals get an input of their own, and so a range of their own.
        const FlatTransition& first = *rivals[0];
        const auto [entry, fresh] = choices_.try_emplace({first.input, first.input.empty() ? first.source : -1});
        auto& [slot, most] = entry->second;
        if (fresh) {
            slot = program_.add(
                {.role = ScriptSymbol::Role::Choice, .shape = {InferredType::Kind::Int}, .identifier = choiceName_});
        }
        most = std::max(most, rivals.size());
        program_.slots[slot].domain = fmt::format(" in 1..{}", most);
        for (std::size_t i = 0; i < rivals.size(); ++i) {
            rivals[i]->conjuncts.push_back(fmt::format("{} == {}", choiceName_, i + 1));
            rivals[i]->parameters.push_back(slot);
            rivals[i]->writesElse = false;
        }
        program_.remarks.push_back(
            {first.line,
             fmt::format("{} transitions from '{}' may be open at once, so the parameter {} picks one", rivals.size(),
                         program_.states[first.source], choiceName_),
             first.name});
    }

    // Those after the first that waits must wait too, or they would overtake it.
    void waitFrom(Rivals& inputless, Rivals::iterator first, std::string_view reason) {
        const std::string& state = program_.states[(*first)->source];
        const std::string input = inputNames_.take((isIdentifier(state) ? "continue_" : "continue ") + state);
        program_.remarks.push_back(
            {(*first)->line, fmt::format("this has no event, and {}, so it waits for the input '{}'", reason, input),
             (*first)->name});
        std::for_each(first, inputless.end(), [&](FlatTransition* move) { move->input = input; });
        inputless.back()->writesElse = inputless.back()->writesElse && first + 1 != inputless.end();
        inputless.erase(first, inputless.end());
    }

    void waitWhereNeeded(Rivals& inputless, bool besideInputs) {
        const auto asks =
            std::ranges::find_if(inputless, [](const FlatTransition* move) { return !move->parameters.empty(); });
        if (asks != inputless.end()) {
            waitFrom(inputless, asks, "the tester must decide it");
        }
        const auto always = std::ranges::find_if(inputless, [](const FlatTransition* move) { return !move->guard; });
        if (walkerChooses_ && besideInputs && always != inputless.end()) {
            waitFrom(inputless, always, "would keep the state's other transitions from firing");
        }
    }

    // The inputless move that a state takes if no other fires, or a loop that takes it again and again.
    FlatTransition* fallbackOf(int state) {
        const auto inputless = from_[state].find("");
        if (inputless == from_[state].end()) {
            return nullptr;
        }
        const auto found = std::ranges::find_if(inputless->second, [&](const FlatTransition* move) {
            return !move->guard || move->conjuncts == std::vector<std::string>{"true"} ||
                   (move->target == state && writtenBy(std::span(&move, 1)).empty());
        });
        return found == inputless->second.end() ? nullptr : *found;
    }

    /// Any entry or exit action counts as run by a move that leaves its state.
    std::set<int> writtenBy(std::span<const FlatTransition* const> moves) const {
        std::vector<const FlatTransition*> run(moves.begin(), moves.end());
        if (!std::ranges::all_of(moves, &FlatTransition::stays)) {
            run.insert(run.end(), stateActions_.begin(), stateActions_.end());
        }
        std::set<int> written;
        for (const FlatTransition* move : run) {
            forEachNode(move->action, [&](const ScriptExpr& code) {
                if (code.kind == ScriptExpr::Kind::Assign) {
                    written.insert(code.parts[0].root().slot);
                }
            });
        }
        return written;
    }

    // A cycle can end only if it changes something that a way out of it looks at.
    bool canEnd(std::span<const FlatTransition* const> cycle) {
        const std::set<int> written = writtenBy(cycle);
        const auto isWritten = [&](const ScriptExpr& code) { return written.contains(code.slot); };
        const auto looks = [&](const FlatTransition* move) { return move->guard && hasNode(*move->guard, isWritten); };
        return std::ranges::any_of(
            cycle, [&](const FlatTransition* step) { return std::ranges::any_of(from_[step->source][""], looks); });
    }

    void breakEndlessCycles() {
        std::vector<bool> visited(from_.size());
        // From the initial state first, so that a cycle waits just before it closes.
        for (int offset = 0; offset < std::ssize(from_); ++offset) {
            std::vector<const FlatTransition*> path;
            int state = offset == 0 ? program_.moves[0].target : offset - 1;
            while (!visited[state]) {
                visited[state] = true;
                if (const FlatTransition* move = fallbackOf(state)) {
                    state = path.emplace_back(move)->target;
                }
            }
            const std::span cycle(std::ranges::find(path, state, &FlatTransition::source), path.end());
            if (!cycle.empty() && !canEnd(cycle)) {
                Rivals& inputless = from_[cycle.back()->source][""];
                waitFrom(inputless, std::ranges::find(inputless, cycle.back()), "would go round for ever");
            }
        }
    }

    FlatProgram& program_;
    bool walkerChooses_;
    bool ownsWait_ = false;
    std::vector<std::map<std::string, Rivals>> from_; ///< for each state, by input
    std::vector<const FlatTransition*> stateActions_;
    UniqueNames inputNames_;
    std::string choiceName_;
    std::map<std::pair<std::string, int>, std::pair<int, std::size_t>> choices_; ///< slots and their highest values
};

} // namespace

std::string guardOf(const FlatTransition& move) {
    const bool wrapped = move.conjuncts.size() == 1 && move.conjuncts[0].starts_with('(') &&
                         findOutside(move.conjuncts[0], ")", 1) == move.conjuncts[0].size() - 1;
    return wrapped ? move.conjuncts[0].substr(1, move.conjuncts[0].size() - 2)
                   : fmt::format("{}", fmt::join(move.conjuncts, " && "));
}

void resolveChoices(FlatProgram& program, bool walkerChooses) {
    ChoiceResolver(program, walkerChooses).run();
}

} // namespace pathfront::inline formats::importing

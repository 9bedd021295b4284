#include "core/generate/mutants/hard_mutants.h"

#include "core/analysis/firing_conditions.h"
#include "core/explore/portfolio.h"
#include "core/model/allowed_inputs.h"
#include "core/model/building.h"
#include "core/model/chart/chart_lowering.h"
#include "core/model/traversal.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

Expr withSelector(Expr expr, int selector, int number) {
    if (expr.kind == Expr::Kind::Variable && expr.index == selector) {
        return formulas::intLiteral(number);
    }
    for (Expr& operand : expr.operands) {
        operand = withSelector(std::move(operand), selector, number);
    }
    if (!expr.isLogical()) {
        const auto* a = expr.kind == Expr::Kind::Binary ? expr.operands[0].value.as<std::int64_t>() : nullptr;
        const auto* b = a != nullptr ? expr.operands[1].value.as<std::int64_t>() : nullptr;
        if (b != nullptr && (expr.op == Operator::Greater || expr.op == Operator::LessEqual)) {
            return formulas::truth((*a > *b) == (expr.op == Operator::Greater));
        }
    }
    // What the selector has decided is taken out, so that descent measures only the guard itself.
    const bool* known = expr.operands.empty() || expr.operands[0].kind != Expr::Kind::Literal
                            ? nullptr
                            : expr.operands[0].value.as<bool>();
    if (known != nullptr && (expr.isLogical() || expr.kind == Expr::Kind::Conditional)) {
        return expr.is(Operator::Not)                 ? formulas::truth(!*known)
               : expr.kind == Expr::Kind::Conditional ? std::move(expr.operands[*known ? 1 : 2])
               : *known == expr.is(Operator::And)     ? std::move(expr.operands[1])
                                                      : formulas::truth(*known);
    }
    return expr;
}

} // namespace

OtherGuards::OtherGuards(const MutantSchema& schema, std::span<const int> mutants) : schema_(schema) {
    const Model& withMutants = schema.machine()->model();
    const int selector =
        static_cast<int>(std::ranges::find(withMutants.variables, schema.selectorCell(), &Variable::offset) -
                         withMutants.variables.begin());
    Model model = schema.real()->model();
    // The last with a name is the one whose guard has the mutants.
    std::map<std::string_view, const Transition*> byName;
    for (const Transition& transition : withMutants.transitions) {
        byName[transition.name] = &transition;
    }
    for (const int index : mutants) {
        const Mutant& mutant = schema.mutants()[index];
        const Transition* real = mutant.transition == Mutant::kNone
                                     ? nullptr
                                     : &model.transitions[schema.real()->asTried(mutant.transition)];
        const std::optional<Expr> written = real == nullptr ? std::nullopt : real->written().guard;
        if (!written || mutant.span.begin < written->span.begin || mutant.span.end > written->span.end) {
            continue;
        }
        const Expr& whole = byName.at(real->name)->guard.value();
        // The variables that lowering adds have other numbers there, so only the user's part is taken from it.
        const bool hasTwoParts = model.isChart() || real->fromRest;
        const Expr& both = hasTwoParts ? whole.operands[1] : whole;
        bool readsAnEvent = false;
        forEachVariable(withMutants, both, [&](int variable) { readsAnEvent = readsAnEvent || variable > selector; });
        if (readsAnEvent) {
            continue;
        }
        const Expr wrong = withSelector(both, selector, index + 1);
        const Expr right = withSelector(both, selector, 0);
        owners_.push_back(index);
        Portfolio::Goal& goal = goals_.emplace_back();
        for (const bool isWrong : {true, false}) {
            Expr differs = formulas::binary(Operator::And, isWrong ? wrong : right,
                                            formulas::hasTruthValue(false, isWrong ? right : wrong));
            if (hasTwoParts) {
                differs = formulas::binary(Operator::And, whenOf(*real), std::move(differs));
            }
            std::vector<Expr> conditions = conditionsToBeTried(*schema.real(), mutant.transition);
            conditions.insert(conditions.begin(), std::move(differs));
            differs = whileAllowed(model, stateTriedIn(*real), real->input, formulas::allOf(conditions));
            model.numberConditions(differs);
            goal.push_back({ReachTarget::Kind::Watch, static_cast<int>(model.watches.size())});
            model.watches.push_back({stateTriedIn(*real), real->input, std::move(differs)});
        }
    }
    if (!goals_.empty()) {
        rules_ = std::make_shared<MoveRules>(std::make_shared<const Machine>(std::move(model)));
    }
}

void OtherGuards::aimAtTheEndOf(const std::map<int, Inputs>& ways, KillMatrix& killMatrix, int maxLength,
                                const std::function<bool()>& mayGoOn) const {
    if (!rules_) {
        return;
    }
    const Machine& machine = *rules_->machine();
    ArgumentFinder finder(rules_, withoutSolver());
    Executor executor(rules_->machine());
    Inputs lead;         // of the real machine; the executor is at its end
    bool isKept = false; // the kill matrix's present test is the lead
    int state = -1;
    for (std::size_t goal = 0; goal < goals_.size() && mayGoOn(); ++goal) {
        const auto way = ways.find(schema_.mutants()[owners_[goal]].transition);
        for (const ReachTarget target :
             way == ways.end() || way->second.empty() ? std::vector<ReachTarget>() : goals_[goal]) {
            const Watch& watch = machine.model().watches[target.index];
            if (killMatrix.seen(owners_[goal]) != Exposure::None || watch.input == kNoInput) {
                break;
            }
            if (!isKept || state != watch.state ||
                std::ssize(lead) >= std::min<std::ptrdiff_t>(maxLength, 2 * std::ssize(way->second) +
                                                                            budgets::kInputsOfShortTest / 2)) {
                lead.assign(way->second.begin(), way->second.end() - 1);
                isKept = false;
            }
            executor.start();
            for (const Stimulus& stimulus : translate(*schema_.real(), machine, lead)) {
                executor.send(stimulus.input, stimulus.arguments);
            }
            std::optional<Cells> arguments = executor.state() == watch.state && std::ssize(lead) < maxLength
                                                 ? finder.find(executor, target, watch.input)
                                                 : std::nullopt;
            if (!arguments) {
                continue;
            }
            const Stimulus last{watch.input, std::move(*arguments)};
            Inputs more = isKept ? Inputs() : lead;
            more.push_back(translate(machine, *schema_.real(), {last}).front());
            const std::size_t known = more.size() - 1;
            if (killMatrix.keep(!isKept, std::move(more), known)) {
                lead = killMatrix.present();
                isKept = executor.send(last.input, last.arguments);
                state = executor.state();
            }
        }
    }
}

std::map<int, Inputs> OtherGuards::aimAlong(const Inputs& test) const {
    std::map<int, Inputs> found;
    if (!rules_) {
        return found;
    }
    const Machine& machine = *rules_->machine();
    const Inputs inputs = translate(*schema_.real(), machine, test);
    ArgumentFinder finder(rules_, withoutSolver());
    Executor executor(rules_->machine());
    bool runs = executor.start();
    for (auto next = inputs.begin(); runs && next != inputs.end();) {
        runs = executor.send(next->input, next->arguments);
        ++next;
        for (std::size_t goal = 0; runs && goal < goals_.size(); ++goal) {
            for (const ReachTarget target : goals_[goal]) {
                const Watch& watch = machine.model().watches[target.index];
                if (watch.state != executor.state() || watch.input == kNoInput || found.contains(owners_[goal])) {
                    continue;
                }
                if (std::optional<Cells> arguments = finder.find(executor, target, watch.input)) {
                    Inputs aimed(inputs.begin(), next);
                    aimed.push_back({watch.input, std::move(*arguments)});
                    found[owners_[goal]] = translate(machine, *schema_.real(), aimed);
                }
            }
        }
    }
    return found;
}

std::map<int, Inputs> OtherGuards::search(int maxLength, Job& job) const {
    std::map<int, Inputs> found;
    if (!rules_) {
        return found;
    }
    const Prover prover(rules_->machine(), job.stopToken());
    const std::vector<Reached> all =
        Portfolio(rules_, prover, goals_, {maxLength}, job).decideAll(job.effort() * budgets::kShareOfTriedGoals);
    for (std::size_t goal = 0; goal < all.size(); ++goal) {
        if (all[goal].witness) {
            found[owners_[goal]] = translate(*rules_->machine(), *schema_.real(), *all[goal].witness);
        }
    }
    return found;
}

Inputs repeated(const std::shared_ptr<const MoveRules>& rules, Inputs way, int transition, int maxLength,
                const std::function<bool(const Inputs&)>& isEnough, const std::stop_token& stop) {
    constexpr unsigned kMostTimes = 1030;
    constexpr unsigned kTimesBetweenChecks = 16;
    MoveGraph graph(rules, stop);
    ReachTargetSet again(rules->machine()->model(), {});
    again.add({ReachTarget::Kind::Transition, transition});
    MoveGraph::NodeId node = graph.after(graph.start()->to, way);
    for (unsigned times = 1; times <= kMostTimes && graph.evaluations() < budgets::kStepsOfRepeating; ++times) {
        const PathResult found = findPath(graph, again,
                                          {.from = node,
                                           .taken = static_cast<int>(way.size()),
                                           .restartCost = std::nullopt,
                                           .maxLength = maxLength,
                                           .budget = budgets::kMovesOfChainingLeg},
                                          stop);
        if (!found.path || (times % kTimesBetweenChecks == 0 && isEnough(way))) {
            break;
        }
        std::ranges::move(graph.stimuli(found.path->moves), std::back_inserter(way));
        node = found.path->moves.back()->to;
    }
    return way;
}

Inputs variationOf(const Inputs& test, const Configuration& start, RandomWalker& walker,
                   const RandomWalker::WalkOptions& options) {
    constexpr int kMostInserted = 4;
    Random& random = walker.random;
    const int size = static_cast<int>(test.size());
    const int end = random.chance(0.3) ? 0 : random.below(size);
    RandomWalker::WalkOptions few = options;
    few.length = end + random.below(kMostInserted + 1);
    Inputs varied = walker.walk(start, std::span(test).first(end), few);
    const int resumed = random.chance(0.4) ? end : random.chance(0.5) ? 0 : random.below(size);
    varied.insert(varied.end(), test.begin() + resumed, test.end());
    varied.resize(std::min<std::size_t>(varied.size(), options.length));
    return varied;
}

} // namespace pathfront::inline generate

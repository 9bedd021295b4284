#include "core/generate/mutants/hard_mutants.h"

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
    const bool* known = expr.operands.empty() ? nullptr : expr.operands[0].value.as<bool>();
    if (known != nullptr && (expr.isLogical() || expr.kind == Expr::Kind::Conditional)) {
        return expr.is(Operator::Not)                 ? formulas::truth(!*known)
               : expr.kind == Expr::Kind::Conditional ? std::move(expr.operands[*known ? 1 : 2])
               : *known == expr.is(Operator::And)     ? std::move(expr.operands[1])
                                                      : formulas::truth(*known);
    }
    return expr;
}

} // namespace

std::vector<Inputs> inputsToOtherGuards(const MutantSchema& schema, std::span<const int> mutants, int maxLength,
                                        Job& job) {
    const Model& withMutants = schema.machine()->model();
    const int selector =
        static_cast<int>(std::ranges::find(withMutants.variables, schema.selectorCell(), &Variable::offset) -
                         withMutants.variables.begin());
    Model model = schema.real()->model();
    std::vector<Portfolio::Goal> goals;
    for (const int index : mutants) {
        const Mutant& mutant = schema.mutants()[index];
        const Transition* real = mutant.transition == Mutant::kNone
                                     ? nullptr
                                     : &model.transitions[schema.real()->asTried(mutant.transition)];
        const std::optional<Expr> written = real == nullptr ? std::nullopt : real->written().guard;
        if (!written || mutant.span.begin < written->span.begin || mutant.span.end > written->span.end) {
            continue;
        }
        // The last with its name is the one whose guard has the mutants.
        const Expr& whole =
            std::find_if(withMutants.transitions.rbegin(), withMutants.transitions.rend(), [&](const Transition& t) {
                return t.name == real->name;
            })->guard.value();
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
        Portfolio::Goal& goal = goals.emplace_back();
        for (const bool isWrong : {true, false}) {
            Expr differs = formulas::binary(Operator::And, isWrong ? wrong : right,
                                            formulas::hasTruthValue(false, isWrong ? right : wrong));
            if (hasTwoParts) {
                differs = formulas::binary(Operator::And, whenOf(*real), std::move(differs));
            }
            differs = whileAllowed(model, stateTriedIn(*real), real->input, std::move(differs));
            model.numberConditions(differs);
            goal.push_back({ReachTarget::Kind::Watch, static_cast<int>(model.watches.size())});
            model.watches.push_back({stateTriedIn(*real), real->input, std::move(differs)});
        }
    }
    std::vector<Inputs> found;
    if (goals.empty()) {
        return found;
    }
    const auto machine = std::make_shared<const Machine>(std::move(model));
    const Prover prover(machine, job.stopToken());
    Portfolio portfolio(std::make_shared<MoveRules>(machine), prover, std::move(goals), {maxLength}, job);
    for (const Reached& reached : portfolio.decideAll(job.effort())) {
        if (reached.witness) {
            found.push_back(translate(*machine, *schema.real(), *reached.witness));
        }
    }
    return found;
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

#include "core/generate/mutants/shared_deadlines.h"

#include "core/model/building.h"
#include "core/model/time_outs.h"
#include "core/model/traversal.h"

namespace pathfront::inline generate {
namespace {

bool storesAMomentIn(const Model& model, const Statement& whole, int variable) {
    bool writes = false;
    bool readsTheClock = false;
    forEachStatement({whole}, [&](const Statement& each) {
        if (each.kind == Statement::Kind::Assign) {
            writes = writes || each.operands[0].root().index == variable;
            readsTheClock = readsTheClock || readsNow(model, each.operands[1]);
        }
    });
    return writes && readsTheClock;
}

} // namespace

std::vector<Change<std::optional<Statement>>> sharedDeadlinesAfter(const Model& model, const ClockForms& forms,
                                                                   const Statement& statement) {
    using formulas::binary, formulas::compound;
    constexpr std::size_t kMostItems = 16;
    std::vector<Change<std::optional<Statement>>> changes;
    for (const ClockSlot& slot : forms.slots) {
        const int variable = slot.places.front().root().index;
        if (!slot.holdsMoments || slot.places.size() < 2 || slot.places.size() > kMostItems ||
            !storesAMomentIn(model, statement, variable)) {
            continue;
        }
        const Expr now = formulas::variable(model, model.now.value());
        const Expr latest = compound(Expr::Kind::Max, now.type, slot.places);
        // Deadlines count until they have passed, and moments in the past from when they are set.
        const Expr passed = compound(Expr::Kind::Conditional, now.type,
                                     {binary(Operator::Greater, latest, now), now, formulas::intLiteral(0)});
        std::vector<Statement> restarted{statement};
        std::vector<Statement> runOn{statement};
        for (const Expr& place : slot.places) {
            const Expr counts = binary(Operator::Greater, place, passed);
            restarted.push_back(formulas::onlyIf(counts, {formulas::assigning(place, latest)}));
            std::vector<Statement> lowered;
            lowered.reserve(slot.places.size());
            for (const Expr& other : slot.places) {
                lowered.push_back(formulas::assigning(other, compound(Expr::Kind::Min, now.type, {other, place})));
            }
            runOn.push_back(formulas::onlyIf(counts, std::move(lowered)));
        }
        const std::string words = "one timer for all of " + model.variables[variable].name;
        changes.push_back({MutantKind::Timing, words + ", which starts again", statement.span,
                           formulas::onlyIf(formulas::truth(true), std::move(restarted))});
        changes.push_back({MutantKind::Timing, words + ", which runs on", statement.span,
                           formulas::onlyIf(formulas::truth(true), std::move(runOn))});
    }
    return changes;
}

} // namespace pathfront::inline generate

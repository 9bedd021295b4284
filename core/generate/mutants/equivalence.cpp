#include "core/generate/mutants/equivalence.h"

#include "core/analysis/solver/satisfier.h"
#include "core/generate/mutants/product_induction.h"

namespace pathfront::inline generate {
namespace {

constexpr unsigned kWorkOfSteps = 200'000;
constexpr int kMostInfectedReactions = 2000;

/// That the change, met with the model's own values, has any effect that could ever be seen.
Term firstEffect(Infection& infection) {
    Terms& terms = infection.terms;
    Term effect = Term::False;
    for (const MutantSchema::Trigger& site : infection.sites()) {
        const JointReaction reaction = infection.reactionOn(site);
        effect = terms.either(effect, reaction.differs);
        for (const JointReaction::Way& way : reaction.ways) {
            effect = terms.either(effect, valuesDifferIn(terms, way, infection.infectedAfter(site.first, way)));
        }
    }
    return effect;
}

} // namespace

EquivalenceProver::EquivalenceProver(const MutantSchema& schema, const std::stop_token& stop)
    : schema_(schema), ranges_(std::make_unique<ValueRanges>(*schema.machine(), stop)) {}

EquivalenceProver::~EquivalenceProver() = default;

EquivalenceProver::Answer EquivalenceProver::decide(int mutant, Method method, const std::stop_token& stop) const {
    Infection infection(schema_, *ranges_, mutant);
    if (infection.sites().empty()) {
        return {"no input ever reaches it"};
    }
    if (method != Method::Induction) {
        const Term effect = firstEffect(infection);
        if (method == Method::Terms ? effect == Term::False
                                    : isImpossible(infection.terms, effect, kWorkOfSteps, stop)) {
            return {"with the values that can occur there, it changes nothing that can be seen"};
        }
    }
    const std::optional<Term> differs =
        method == Method::Terms ? std::nullopt : infection.spread(kMostInfectedReactions);
    if (differs && method == Method::Induction) {
        return decideOnProduct(infection, stop);
    }
    if (differs && !infection.infectedNames().empty() && isImpossible(infection.terms, *differs, kWorkOfSteps, stop)) {
        return {"it changes only " + infection.infectedNames() + ", and no output or state depends on that"};
    }
    return {};
}

} // namespace pathfront::inline generate

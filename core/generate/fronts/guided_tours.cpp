#include "core/generate/fronts/guided_tours.h"

#include "core/analysis/budgets.h"
#include "core/generate/fronts/targets.h"
#include "core/generate/suites/criteria.h"
#include "core/generate/suites/postman.h"
#include <ranges>

namespace pathfront::inline generate {

GuidedTours::GuidedTours(std::shared_ptr<const MoveRules> rules, std::vector<bool> closed, int maxLength)
    : transitions_(rules->machine(), instrumentTransitions(rules->machine()->model())),
      context_{.goals = &transitions_, .rules = std::move(rules), .closed = std::move(closed), .maxLength = maxLength} {
    context_.measureDepths();
}

Inputs GuidedTours::tourFor(const TargetGoal& goal, const Inputs& approach, int style, std::uint64_t seed,
                            const std::stop_token& stop) const {
    constexpr int kPostman = 2;
    constexpr int kTargetLast = 3;
    const Model& model = transitions_.real()->model();

    std::vector<bool> wanted(transitions_.goals().size());
    for (int t = 0; t < std::ssize(wanted); ++t) {
        wanted[t] = goal.member(t) < goal.affectingCount() && !context_.closed[t] &&
                    context_.depths[model.transitions[t].source] >= 0;
    }
    if (style == kTargetLast && isTransitionTarget(model, goal.target())) {
        wanted[goal.target()] = false;
    }
    TourContext context = context_;
    context.maxLength -= style == kTargetLast ? static_cast<int>(approach.size()) : 0;
    Tour tour(context, wanted,
              {.seed = seed, .levelFirst = style % 2 == 0, .shuffles = style % 2 == 1, .isOneTest = true}, stop);
    if (style < kPostman) {
        tour.adopt(approach);
    } else if (style == kPostman) {
        wanted.resize(model.transitions.size());
        int failures = 0;
        for (const int transition : postmanOrder(model, wanted, context.closed)) {
            // A few failures show that guards make the postman's order useless.
            if (tour.isOpen(transition) && failures < 3) {
                failures +=
                    tour.advanceTo({ReachTarget::Kind::Transition, transition}, budgets::kMovesOfFrontTourLeg) ? 0 : 1;
            }
        }
    }
    while (tour.openGoals() > 0 && tour.advance(budgets::kMovesOfFrontTourLeg)) {
    }
    if (style == kTargetLast) {
        context.maxLength = context_.maxLength;
        constexpr int kMostMarkersTried = 4;
        const std::vector<ReachTarget> ways = reachTargetsOf(model, goal.target());
        for (const ReachTarget target : std::views::take(ways, kMostMarkersTried)) {
            if (tour.advanceTo(target, budgets::kMovesOfFrontTourLeg)) {
                break;
            }
        }
    }
    return tour.tests().front();
}

} // namespace pathfront::inline generate
